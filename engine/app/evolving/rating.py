"""The player's Glicko-2 rating against the networks, and the latest matches behind it."""

from engine.app.evolving.contender import Contender
from engine.app.saves import Saves
from engine.documents import is_number, is_whole
from engine.players import ALGORITHMS
from engine.players.champion import MAX_GENERATION
from engine.rating import glicko2
from engine.rating.anchors import as_opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.rating.glicko2 import Rating

SECTION = "rating"
MAX_MATCHES = 40
SCORES = {"won": 1.0, "drawn": 0.5, "lost": 0.0, "left": 0.0}
IMPORTED = "imported"
_RANGES = ((-10_000, 10_000), (1, 500), (0.001, 1))


class RatedMatch:
    def __init__(self, row: "list[Any]") -> None:
        self.source: str = row[0]  # an algorithm, or IMPORTED
        self.generation: int = row[1]
        self.opponent_rating: int = row[2]
        self.outcome: str = row[3]
        self.rating: int = row[4]  # the player's, afterwards
        self.deviation: int = row[5]


class PlayerRating:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def current(self) -> "Rating":
        saved = self._saves.section(SECTION).get("player", list(glicko2.UNRATED))
        is_triple = isinstance(saved, list) and len(saved) == 3
        if is_triple and all(is_number(n, *bounds) for n, bounds in zip(saved, _RANGES)):
            return saved[0], saved[1], saved[2]
        self._saves.report_damage()
        rows = self._rows()
        return (rows[-1][4], rows[-1][5], glicko2.UNRATED[2]) if rows else glicko2.UNRATED

    def matches(self) -> "list[RatedMatch]":
        """Oldest first."""
        return [RatedMatch(row) for row in self._rows()]

    def record(self, opponent: Contender, outcome: str) -> None:
        self._rate(_identity(opponent), outcome)

    def stake(self, opponent: "Contender | None") -> None:
        """Notes whom a rated game is under way against, until it is recorded or called off."""
        self._saves.put(SECTION, "staked", _identity(opponent) if opponent else None)

    def forfeit_stake(self) -> None:
        staked = self._saves.section(SECTION).get("staked")
        if isinstance(staked, list) and _is_match(staked + ["left", 0, 1]):
            self._rate(staked, "left")

    def reset(self) -> None:
        self._saves.update(SECTION, lambda section: section.clear())

    def _rate(self, opponent: "list[Any]", outcome: str) -> None:
        """Each game is a rating period of its own."""

        def change(section: "dict[str, Any]") -> None:
            game = (as_opponent(opponent[2]), SCORES[outcome])
            rating, deviation, volatility = glicko2.update(self.current(), [game])
            rows = self._rows() + [opponent + [outcome, round(rating), round(deviation)]]
            section["player"] = [rating, deviation, volatility]
            section["matches"] = rows[-MAX_MATCHES:]
            section.pop("staked", None)

        self._saves.update(SECTION, change)

    def _rows(self) -> "list[list[Any]]":
        saved = self._saves.section(SECTION).get("matches", [])
        rows = [row for row in saved if _is_match(row)] if isinstance(saved, list) else []
        if rows != saved:
            self._saves.report_damage()
        return rows[-MAX_MATCHES:]


def _identity(opponent: Contender) -> "list[Any]":
    source = IMPORTED if opponent.imported else opponent.champion.algorithm
    return [source, opponent.generation, round(opponent.rating)]


def _is_match(row: "Any") -> bool:
    return (
        isinstance(row, list)
        and len(row) == 6
        and (row[0] in ALGORITHMS or row[0] == IMPORTED)
        and is_whole(row[1], 0, MAX_GENERATION)
        and row[3] in list(SCORES)
        and is_whole(row[2], *_RANGES[0])
        and is_whole(row[4], *_RANGES[0])
        and is_whole(row[5], *_RANGES[1])
    )
