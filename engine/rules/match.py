"""A match is a game and a move list. Everything else about it is derived."""

from engine.rules.game import Game
from engine.rules.notation import replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.rules.game import Position


class Match:
    """Immutable, and legal by construction: an illegal move list raises IllegalMove."""

    def __init__(
        self, game: Game, moves: "Sequence[int]" = (), _position: "Position | None" = None
    ) -> None:
        self.game = game
        self.moves = tuple(moves)
        self.key = (game.key, self.moves)  # equal for two matches that are the same
        self.position = _position or replay(game, moves)
        self.turn = game.turn(self.position)
        self.result = game.result(self.position)

    def legal_moves(self) -> "list[int]":
        return self.game.legal_moves(self.position)

    def marks(self) -> "list[str]":
        return self.game.marks(self.position)

    def lifetimes(self) -> "dict[int, int]":
        """Nothing vanishes once the game is over."""
        return {} if self.result else self.game.lifetimes(self.position)

    def played(self, cell: int) -> "Match":
        """The match one move on. Raises IllegalMove with the cause."""
        return Match(self.game, self.moves + (cell,), self.game.play(self.position, cell))

    def first(self, count: int) -> "Match":
        """The match as it stood after `count` moves."""
        return Match(self.game, self.moves[:count])

    def has_moved(self, side: str) -> bool:
        return len(self.moves) > "XO".index(side)


def side_to_move(moves_made: int) -> str:
    return "XO"[moves_made % 2]
