"""The player's Glicko-2 rating against the networks, and the latest matches behind it."""

from engine.app.saves.fields import is_row
from engine.app.saves.items import Saves
from engine.app.saves.scores import POINTS
from engine.documents import is_whole
from engine.players import ALGORITHMS, CLASSIC, REVERSE
from engine.players.audited import AuditedChampion
from engine.players.champion import MAX_GENERATION
from engine.rating import glicko2
from engine.rating.anchors import as_opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.rating.glicko2 import Rating

ITEMS = {CLASSIC: "rating", REVERSE: "rating-misere"}
MAX_MATCHES = 40
SCORES = dict(POINTS, left=0.0)
IMPORTED = "imported"


class RatedMatch:
    def __init__(self, row: "list[Any]") -> None:
        self.source: str = row[0]  # an algorithm, or IMPORTED
        self.generation: int = row[1]
        self.opponent_rating: int = row[2]
        self.outcome: str = row[3]
        self.rating: int = row[4]  # the player's, afterwards
        self.deviation: int = row[5]


class PlayerRating:
    def __init__(self, saves: Saves, game: str = CLASSIC) -> None:
        self._saves, self._item = saves, ITEMS[game]

    def current(self) -> "Rating":
        saved: "list[float]" = self._saves.read(self._item).value("player", glicko2.is_rating, [])
        if saved:
            return saved[0], saved[1], saved[2]
        rows = self._rows()
        return (rows[-1][4], rows[-1][5], glicko2.UNRATED[2]) if rows else glicko2.UNRATED

    def matches(self) -> "list[RatedMatch]":
        """Oldest first."""
        return [RatedMatch(row) for row in self._rows()]

    def record(self, opponent: AuditedChampion, outcome: str) -> None:
        """Each game is a rating period of its own."""
        source = IMPORTED if opponent.imported else opponent.champion.algorithm
        theirs = round(opponent.rating)
        player = glicko2.update(self.current(), [(as_opponent(theirs), SCORES[outcome])])
        row = [source, opponent.generation, theirs, outcome, round(player[0]), round(player[1])]
        rows = (self._rows() + [row])[-MAX_MATCHES:]
        self._saves.update(self._item, {"player": list(player), "matches": rows})

    def reset(self) -> None:
        self._saves.put(self._item, {})

    def _rows(self) -> "list[list[Any]]":
        return self._saves.read(self._item).rows("matches", _is_match)[-MAX_MATCHES:]


def _is_match(row: "Any") -> bool:
    return (
        is_row(row, 6)
        and (row[0] in ALGORITHMS or row[0] == IMPORTED)
        and is_whole(row[1], 0, MAX_GENERATION)
        and row[3] in list(SCORES)
        and is_whole(row[2], *glicko2.RANGES[0])
        and is_whole(row[4], *glicko2.RANGES[0])
        and is_whole(row[5], *glicko2.RANGES[1])
    )
