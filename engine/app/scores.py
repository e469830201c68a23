"""Tallies and unbeaten streaks, one for each game and level.

Between friends, `won` counts X's wins and `lost` counts O's.
"""

from engine.app.saves import Saves
from engine.documents import is_whole
from engine.rules.game import DRAW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Score = dict[str, int]

OUTCOMES = ("won", "drawn", "lost")
_FIELDS = OUTCOMES + ("streak", "best")
_MAX_COUNT = 10**9


def outcome_for(side: str, result: str) -> str:
    return "drawn" if result == DRAW else "won" if result == side else "lost"


class Scores:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._visit: "dict[tuple[str, str], int]" = {}

    def this_visit(self, slot: str) -> "Score":
        return {outcome: self._visit.get((slot, outcome), 0) for outcome in OUTCOMES}

    def all_time(self, slot: str) -> "Score":
        """The saved score, with zero in place of any value that is not a count."""
        saved = self._saves.section("scores").get(slot, {})
        values = saved if isinstance(saved, dict) else {}
        sound = {
            name: values[name] for name in _FIELDS if is_whole(values.get(name), 0, _MAX_COUNT)
        }
        if sound != saved:
            self._saves.report_damage()
        score = {name: sound.get(name, 0) for name in _FIELDS}
        score["best"] = max(score["best"], score["streak"])
        return score

    def record(self, slot: str, outcome: str, for_streak: bool) -> None:
        self._visit[slot, outcome] = self._visit.get((slot, outcome), 0) + 1

        def count(score: "Score") -> None:
            score[outcome] += 1
            if for_streak:
                score["streak"] = 0 if outcome == "lost" else score["streak"] + 1
                score["best"] = max(score["best"], score["streak"])

        self._update(slot, count)

    def end_streak(self, slot: str) -> None:
        self._update(slot, lambda score: score.update({"streak": 0}))

    def reset(self) -> None:
        self._visit = {}
        self._saves.put_section("scores", {})

    def _update(self, slot: str, change: "Callable[[Score], None]") -> None:
        def apply(section: "dict[str, Any]") -> None:
            score = self.all_time(slot)
            change(score)
            section[slot] = score

        self._saves.update("scores", apply)
