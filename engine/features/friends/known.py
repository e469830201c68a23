"""The remote games that this browser knows. They live in the saves, so every tab shares them."""

from engine.app.saves import Saves
from engine.app.scores import Scores, outcome_for
from engine.documents import is_whole
from engine.remote import Refused
from engine.remote.report import MAX_ROUND, Report, read_report
from engine.remote.series import Series

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ITEM = "remote-games"
MAX_GAMES = 20
_MAX_ORDER = 10**9


def read_series(key: str, entry: "Any") -> Series:
    """An entry is shaped like a report, with the friend's name. Raises Refused."""
    kept = read_report(entry)
    earlier = entry.get("earlier")
    if not (isinstance(earlier, list) and len(earlier) == 3):
        earlier = [0, 0, 0]
    tally = tuple(count if is_whole(count, 0, MAX_ROUND) else 0 for count in earlier)
    series = Series(
        kept.series_id, kept.seat, kept.current, kept.number, kept.previous, kept.name, tally
    )
    if series.key != key:
        raise Refused("it is kept under another game's name")
    return series


class KnownGames:
    def __init__(self, saves: Saves, scores: Scores) -> None:
        self._saves = saves
        self._scores = scores
        # Reading replays every move, which is too slow to repeat at each paint.
        self._read: "dict[str, tuple[Any, Series | None]]" = {}

    def get(self, key: str) -> "Series | None":
        entry = self._saves.get(ITEM).get(key)
        if entry is None:
            return None
        if key not in self._read or self._read[key][0] != entry:
            try:
                self._read[key] = (entry, read_series(key, entry))
            except Refused:
                self._read[key] = (entry, None)
                self._saves.report_damage()
        return self._read[key][1]

    def all(self) -> "list[Series]":
        """The most recently played first."""
        keys = list(self._saves.get(ITEM))
        self._read = {key: self._read[key] for key in keys if key in self._read}
        keys.sort(key=lambda key: (-self._number(key, "order"), key))
        return [series for series in map(self.get, keys[:MAX_GAMES]) if series]

    def keep(self, series: Series, count: bool = True) -> None:
        """Saves a series, and adds its result to the scores unless some tab already has."""
        result, counted = series.current.result, self._number(series.key, "counted")
        is_new_result = result is not None and series.number >= counted
        others = [other for other in self.all() if other.key != series.key]
        rounds = (series.current, series.previous)
        entry = Report(
            series.series_id, series.seat, series.number, *rounds, name=series.friend
        ).data()
        entry["earlier"] = list(series.earlier)
        entry["counted"] = series.number + 1 if is_new_result else counted
        entry["order"] = min(self._number(others[0].key, "order") + 1, _MAX_ORDER) if others else 1
        # Finished games make room first, and then those left alone the longest.
        wanted = [other.key for other in others if not other.current.result]
        wanted = (wanted + [other.key for other in others if other.current.result])[: MAX_GAMES - 1]
        games = {key: self._saves.get(ITEM)[key] for key in wanted}
        games[series.key] = entry
        self._saves.put(ITEM, games)
        self._read[series.key] = (entry, series)
        if result and is_new_result and count:
            slot = series.current.game.key + "/remote"
            self._scores.record(slot, outcome_for(series.side, result), False)

    def forget(self, key: str) -> None:
        self._saves.update(ITEM, {key: None})

    def _number(self, key: str, name: str) -> int:
        entry = self._saves.get(ITEM).get(key)
        number = entry.get(name) if isinstance(entry, dict) else 0
        return number if is_whole(number, 0, _MAX_ORDER) else 0
