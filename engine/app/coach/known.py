"""The values of the position on the board: solved on the spot on 3×3, else asked of the search."""

from engine.app.coach.values import Value, solved_values
from engine.app.match import Match
from engine.players.perfect import is_small

_KEPT_POSITIONS = 32


def same_match(first: "Match | None", second: "Match | None") -> bool:
    if first is None or second is None:
        return first is second
    return first.game is second.game and first.moves == second.moves


class KnownValues:
    """Keeps recent answers, so that a hint and the squares agree, and undo shows them at once."""

    def __init__(self) -> None:
        self._values: "dict[tuple[str, tuple[int, ...]], list[Value]]" = {}

    def of(self, match: Match) -> "list[Value] | None":
        key = (match.game.key, match.moves)
        if key not in self._values and is_small(match.game):
            self.keep(match, solved_values(match))
        return self._values.get(key)

    def keep(self, match: Match, values: "list[Value]") -> None:
        if len(self._values) >= _KEPT_POSITIONS:
            self._values = {}
        self._values[match.game.key, match.moves] = values
