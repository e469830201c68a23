"""A match is a game and a move list. Everything else about it is derived."""

from engine.rules.game import Game
from engine.rules.notation import replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.rules.game import Position


class Match:
    """Immutable, and legal by construction: an illegal move list raises IllegalMove.

    The first `set_up` moves were never played. They only lead to a position that was set up.
    """

    def __init__(
        self,
        game: Game,
        moves: "Sequence[int]" = (),
        set_up: int = 0,
        _position: "Position | None" = None,
    ) -> None:
        self.game = game
        self.moves = tuple(moves)
        self.set_up = min(set_up, len(moves))
        self.played_count = len(moves) - self.set_up
        self.key = (game.key, self.moves)  # equal for two matches that are the same
        self.position = _position or replay(game, moves)
        self.turn = side_to_move(len(moves))
        self.result = game.result(self.position)

    @property
    def last_move(self) -> "int | None":
        return self.moves[-1] if self.played_count else None

    def legal_moves(self) -> "list[int]":
        return self.game.legal_moves(self.position)

    def marks(self) -> "list[str]":
        return self.game.marks(self.position)

    def lifetimes(self) -> "dict[int, int]":
        """Nothing vanishes once the game is over."""
        return {} if self.result else self.game.lifetimes(self.position)

    def played(self, cell: int) -> "Match":
        """The match one move on. Raises IllegalMove with the cause."""
        position = self.game.play(self.position, cell)
        return Match(self.game, self.moves + (cell,), self.set_up, position)

    def first(self, count: int) -> "Match":
        """The match as it stood after `count` moves."""
        moves = self.moves[: max(count, self.set_up)]
        return Match(self.game, moves, self.set_up, replay(self.game, moves, checked=len(moves)))

    def has_moved(self, side: str = "") -> bool:
        """That side, or either. The moves that set the position up are nobody's."""
        return self.played_count > int(side not in ("", side_to_move(self.set_up)))


def side_to_move(moves_made: int) -> str:
    return "XO"[moves_made % 2]
