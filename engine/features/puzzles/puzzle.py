"""A position and every way to solve it."""

from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.rules.notation import parse_cell
from engine.text import N_

WIN = N_("Win within {turns} of your moves.")


class Puzzle:
    """Cheap to make: the moves are read only when it is opened."""

    id: str  # as in its address
    task: str  # untranslated

    def __init__(self, game_key: str, moves: str, solution: str) -> None:
        self._game_key, self._moves, self._solution = game_key, moves, solution
        self._start: "Match | None" = None

    def start(self) -> Match:
        self._start = self._start or Match(game_from_key(self._game_key), self._cells(self._moves))
        return self._start

    def lines(self) -> "list[tuple[int, ...]]":
        """Every way to solve it, as whole move lists. Each right move meets one best defence."""
        return [self.start().moves + self._cells(line) for line in self._solution.split("|")]

    def replies(self) -> "dict[str, str]":
        """To the wrong moves of a big game. By the moves made in it: the usual reply and any
        others, as in "c3 a1:b2". A + after a reply says that a slower win remains."""
        raise NotImplementedError

    def _cells(self, text: str) -> "tuple[int, ...]":
        game = game_from_key(self._game_key)
        return tuple([parse_cell(game, name) for name in text.split()])
