"""What the search needs from a game: a fast form of its rules, with a guess at each move's worth.

The module that a game names as its `search_tree` has a function `tree_for(game)`.

A value is for the side to move. It is known if it is 0 (a draw) or beyond ±DECIDED (a win or a
loss), and a guess otherwise; a guess is always odd. A win is worth more the fewer marks are on the
board when it comes, so a stored value is right from any root.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from engine.chance import Chance
    from engine.rules.game import Mind, Position
    from engine.search.alphabeta import Search

    # A key, the least and the most that the position can be worth, and the tree's own form of it.
    Node = tuple[int, int, int, Any]

DECIDED = 1_000_000
WIN = 30_000_000
_PER_MARK = 100_000
CELL_BITS, CELL_MASK = 8, 255  # enough for a board of 16×16
WIN_AT = list(range(WIN, DECIDED, -_PER_MARK))  # by the number of marks, up to 289


def marks_at_end(value: int) -> int:
    """How many marks are on the board when a won or lost game ends."""
    return (WIN - abs(value)) // _PER_MARK


def settled(value: int) -> "Node":
    return (0, value, value, None)


class Tree:
    scale: int  # a guess of this size means an expected result of tanh(1)
    proves_draws = False  # a draw can be proven within a move's time
    draws_fill_the_board = False
    drops_moves = False  # its search does, and so may not find the quickest win
    has_instinct = False  # Matched's weaker minds choose `by_instinct`, not by the plain rules

    def search(self, nodes_between_pauses: int = 24) -> "Search":
        """A new one, with an empty table."""
        from engine.search.alphabeta import Search

        return Search(self, nodes_between_pauses)

    def node(self, position: "Position") -> "Node":
        """The node for a position that is still in play."""
        raise NotImplementedError

    def options(self, state: "Any", enough: int) -> "list[int]":
        """The moves that could be best, each as its value at first sight, shifted by CELL_BITS,
        and its cell. May stop at the first one that is worth `enough`."""
        raise NotImplementedError

    def child(self, state: "Any", cell: int) -> "Node":
        """The node after a move whose value is a guess."""
        raise NotImplementedError

    def margin(self, node: "Node") -> int:
        """A move is searched one ply less deep for each margin that its guess falls short."""
        return 2 * WIN  # for guesses that are too rough to go by

    def shortlist(self, position: "Position") -> "Generator[None, None, list[int]]":
        """The moves that could be best, likeliest first, if it can tell them without a search."""
        yield from ()
        return []

    def lag(self, rank: int) -> int:
        """In an analysis, how much less deeply the move in that place is searched."""
        return 0

    def by_instinct(
        self, position: "Position", mind: "Mind", chance: "Chance"
    ) -> "Generator[None, None, int]":
        raise NotImplementedError

    def forget_order(self) -> None:
        """Drops whatever earlier searches taught it about which moves to try first."""

    def appeal(self, position: "Position", cell: int) -> int:
        """A small bonus, to choose among moves of about equal value."""
        return 0

    def variety(self, marks: int) -> int:
        """How much value may be given up for the sake of variety."""
        return 0
