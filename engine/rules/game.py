"""The interface that every variant implements.

A cell is its index in reading order, 0 at top left. A position is a tuple of ints, seen from the
mover's side: the mover's cells as a bitboard, the other player's, then whatever a variant adds.
The sides take turns, X first.
"""

from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Position = tuple[int, ...]
    Line = tuple[int, ...]

DRAW = "draw"
BLIND = 1000  # as a mind's blur: every move looks as good as any other
# What is true only of the rules that it was made for. A subclass may change those, so it starts
# again from the values in Game, which suit any rules.
_NOT_INHERITED = (
    "symmetry can_be_set_up is_small tablebase search_tree solved_keys unbeatable best_openings"
    " openings favours_x lesson is_positional about_medium about_hard minds level_ratings"
    " example reasons threats playout questions"
)


class MoveError(ValueError):
    """A move that cannot be played. The message names the cause in a player's words."""


class MalformedMove(MoveError):
    """Text that names no square of the board."""


class IllegalMove(MoveError):
    """A square that the rules do not allow now."""


def other_side(side: str) -> str:
    return "O" if side == "X" else "X"


def count_bits(bits: int) -> int:
    return bin(bits).count("1")


def bits_of(cells: "Line | list[int]") -> int:
    return sum(1 << cell for cell in cells)


def imported(module: str) -> "Any":
    """One that a game names. The build does not follow this, and so can keep it apart."""
    return __import__(module, None, None, ["__name__"])


class Mind:
    """One of the ways in which Matched chooses a move."""

    def __init__(self, sight: int = 0, work: int = 0, blur: float = 0) -> None:
        self.sight = sight  # moves of both sides that it looks ahead, if it does not search
        self.work = work  # positions that it searches
        self.blur = blur  # how far it may overrate a move: in hunches, or in the search's scale


class SmallBoard:
    """One of the boards within a board. `result` is X, O, draw or empty."""

    def __init__(self, name: str, cells: "list[int]", result: str, playable: bool) -> None:
        self.name = name
        self.cells = cells
        self.result = result
        self.playable = playable


class Reason:
    """Why a move is good. In the untranslated `text`, {me} and {they} stand for the two sides,
    {board} for the move's small board, {square} for the first square of `about`, {squares} for
    them all, and {run} for the move and then those."""

    def __init__(self, kind: str, text: str, about: "Sequence[int]" = ()) -> None:
        self.kind = kind
        self.text = text
        self.about = about  # other squares that the text speaks of, such as a fork's two threats


class Game:
    """A game's rules, and all that the rest of the program may know about it.

    It holds no position of its own, so one instance serves every match. A new game gives a name,
    a label, a size and the methods that have no body here. The others suit any game.
    """

    name: str  # as in the page address
    label: str  # as on the page, untranslated
    size: int  # squares along one side
    start: "Position" = (0, 0)
    line = 3  # marks in a row that end the game
    misere = False  # making a line loses
    line_lengths: "Sequence[int]" = ()  # given if `line` and `misere` can be chosen
    move_limit = 0  # where marks leave the board: a game with no winner by then is a draw
    marks_each = 0  # and how many a side may have
    is_seldom_drawn = False  # so it is suggested after a run of draws
    horizon = 4  # moves of both sides that Hard looks ahead

    # These hold only for the class that gives them, and not for its subclasses.
    example = ""  # moves that make a telling picture of it
    symmetry = ""  # of the rules: "square" for all eight, or "mirror" for left and right
    can_be_set_up = False  # the marks on the board are the whole of a position
    is_small = False  # it is 3×3, and the page solves it at once, by minimax or its `tablebase`
    is_positional = False  # lines come so late that Medium needs hunches, and Hard the search
    about_medium = about_hard = ""  # how they then play, untranslated
    solved_keys: "Sequence[str]" = ()  # of its forms that its tree solves within a move's time
    unbeatable: "dict[str, str]" = {}  # by key: the sides that a test proves never to lose
    favours_x = False  # by so much that players are offered its `openings`, and arenas use them
    lesson = ("", "")  # the name of its guided game, and the untranslated offer of it
    best_openings = ""  # first moves that the top level need not search for
    minds: "Sequence[Mind]" = ()  # Matched's, weakest first; tools/tuning/scale.py rates them
    level_ratings: "dict[str, int]" = {}  # of levels that are played by those minds
    # So do these modules, each of which has the function named here.
    tablebase = ""  # plies_left(game, position), for engine/players/perfect.py
    openings = ""  # listed(game): move lists that leave the sides level, as "b2,a1"
    search_tree = ""  # tree_for(game); with none, a search by the plain rules
    reasons = ""  # reason(game, position, cell, proven, plies), for the coach
    threats = ""  # listed(game, position), for a board too large to take in at once
    playout = ""  # winner(game, position, random), for bots; with none, by the plain rules
    questions = ""  # casual_move(game, position, chance) and right_moves(game, position)

    def __init__(self, line: "int | None" = None, misere: bool = False) -> None:
        usual, own = type(self).line, type(self).__dict__
        if "name" not in own:  # saves and tables go by it
            raise TypeError(type(self).__name__ + " needs a name of its own")
        for fact in _NOT_INHERITED.split():
            setattr(self, fact, own.get(fact, getattr(Game, fact)))
        self.line = line or usual
        self.misere = misere or type(self).misere
        self.key = self.name if self.line == usual else f"{self.name}-line{line}"
        if misere:
            self.key += "-misere"
        if self.key != self.name:  # these are for its usual form
            self.best_openings, self.minds = "", ()
        self.unbeatable_sides = self.unbeatable.get(self.key, "")

    def title(self) -> str:
        """The label, with any options."""
        return _(self.label)

    def rule_card(self) -> "tuple[str, str]":
        """The aim of the game, and one more sentence."""
        raise NotImplementedError

    def why_over(self, position: "Position", last_mover: str) -> str:
        """A sentence on how the game ended. `last_mover` is what to call that side."""
        if self.outcome(position) == 0:
            return _("Nobody made a line.")
        return _("{player} made a line.", player=last_mover)

    def legal_moves(self, position: "Position") -> "list[int]":
        """The playable cells in ascending order; none once the game is over.

        This alone decides what is legal. A game that leaves it as it is replays more quickly.
        """
        if self.outcome(position) is not None:
            return []
        taken = position[0] | position[1]
        return [cell for cell in range(self.size * self.size) if not taken >> cell & 1]

    def after(self, position: "Position", cell: int) -> "Position":
        """The position after a move that the caller knows to be legal."""
        raise NotImplementedError

    def outcome(self, position: "Position") -> "int | None":
        """1, 0 or -1 if the side to move has won, drawn or lost; None while play goes on."""
        raise NotImplementedError

    def winning_lines(self, position: "Position") -> "list[Line]":
        """Every line that ended the game, each as its cells from one end to the other."""
        raise NotImplementedError

    def winning_cells(self, position: "Position") -> "list[int]":
        return sorted({cell for line in self.winning_lines(position) for cell in line})

    def objection(self, position: "Position", cell: int) -> "str | None":
        """Why `cell` cannot be played, or None if it can."""
        if not 0 <= cell < self.size * self.size:
            return _("that square is not on the board")
        if self.outcome(position) is not None:
            return _("the game is over")
        if type(self).legal_moves is Game.legal_moves:  # a replay then need not list them all
            is_legal = not (position[0] | position[1]) >> cell & 1
        else:
            is_legal = cell in self.legal_moves(position)
        return None if is_legal else self.why_illegal(position, cell)

    def why_illegal(self, position: "Position", cell: int) -> str:
        """Of a square that is not among the legal moves, in a game that goes on."""
        if (position[0] | position[1]) >> cell & 1:
            return _("that square is taken")
        return _("the rules do not allow that square now")

    def play(self, position: "Position", cell: int) -> "Position":
        """The position after `cell`. Raises IllegalMove if the rules forbid it."""
        objection = self.objection(position, cell)
        if objection:
            raise IllegalMove(objection)
        return self.after(position, cell)

    def moves_made(self, position: "Position") -> int:
        """By the number of marks. A game in which marks leave keeps the count in its position."""
        return count_bits(position[0] | position[1])

    def turn(self, position: "Position") -> str:
        return "XO"[self.moves_made(position) % 2]

    def lifetimes(self, position: "Position") -> "dict[int, int]":
        """Of each mark that will leave the board: on which of its side's next moves, from 1."""
        return {}

    def result(self, position: "Position") -> "str | None":
        """X, O or draw once the game is over; None until then."""
        outcome = self.outcome(position)
        if outcome is None:
            return None
        if outcome == 0:
            return DRAW
        mover = self.turn(position)
        return mover if outcome > 0 else other_side(mover)

    def marks(self, position: "Position") -> "list[str]":
        """X, O or an empty string for each cell."""
        mover = self.turn(position)
        other = other_side(mover)
        return [
            mover if position[0] >> cell & 1 else other if position[1] >> cell & 1 else ""
            for cell in range(self.size * self.size)
        ]

    def small_boards(self, position: "Position") -> "list[SmallBoard]":
        """In reading order, for a game that is played on several."""
        return []

    def ending_moves(self, position: "Position", moves: "list[int]") -> "list[int]":
        """Those of `moves` that win or lose at once."""
        return [cell for cell in moves if self.outcome(self.after(position, cell))]

    def natural_moves(self, position: "Position") -> "list[int]":
        """What a player who does not think at all chooses among."""
        return self.legal_moves(position)

    def sensible_moves(self, position: "Position") -> "list[int]":
        """What a player who looks one move ahead chooses among: a win, or else no quick loss."""

        def wins(position: "Position") -> "list[int]":
            moves = self.legal_moves(position)
            return [cell for cell in moves if self.outcome(self.after(position, cell)) == -1]

        def is_safe(after: "Position") -> bool:
            return self.outcome(after) != 1 and not wins(after)

        moves = self.legal_moves(position)
        return wins(position) or [c for c in moves if is_safe(self.after(position, c))] or moves

    def hunch(self, position: "Position", cell: int) -> float:
        """How good a move looks to a person who has not worked it out. A lead of one is clear."""
        return 0
