"""Tallies and unbeaten streaks, one for each slot, and between two players for each pair."""

from engine.app.saves.fields import Fields
from engine.app.saves.items import Saves
from engine.rules.game import DRAW

TYPE_CHECKING = False
if TYPE_CHECKING:
    Score = dict[str, int]

OUTCOMES = ("won", "drawn", "lost")
POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
PREFIX = "scores/"
RUN = "run"
_FIELDS = OUTCOMES + ("streak", "best")


def outcome_for(side: str, result: str) -> str:
    if result == DRAW:
        return "drawn"
    return "won" if result == side else "lost"


def score_in(item: Fields) -> "Score":
    score = {name: item.whole(name) for name in _FIELDS}
    score["best"] = max(score["best"], score["streak"])
    return score


def games_in(score: "Score") -> int:
    return sum([score[outcome] for outcome in OUTCOMES])


class Scores:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._visit: "dict[tuple[str, str], int]" = {}

    def this_visit(self, slot: str) -> "Score":
        return {outcome: self._visit.get((slot, outcome), 0) for outcome in OUTCOMES}

    def all_time(self, slot: str) -> "Score":
        return score_in(self._saves.read(PREFIX + slot))

    def record(self, slot: str, outcome: str, for_streak: bool) -> None:
        self._visit[slot, outcome] = self._visit.get((slot, outcome), 0) + 1
        score = self.all_time(slot)
        score[outcome] += 1
        if for_streak:
            score["streak"] = 0 if outcome == "lost" else score["streak"] + 1
            score["best"] = max(score["best"], score["streak"])
            count = self.run(slot, outcome) + 1
            self._saves.put(RUN, {"slot": slot, "outcome": outcome, "count": count})
        self._put(slot, score)

    def check_visit(self) -> None:
        """Starts the visit's tallies again if another tab has reset or replaced the scores."""
        if any(n > self.all_time(slot)[outcome] for (slot, outcome), n in self._visit.items()):
            self._visit = {}

    def run(self, slot: str, outcome: str) -> int:
        """How many games running have been lost; or won, or drawn, within the streak."""
        run, score = self._saves.read(RUN), self.all_time(slot)
        is_latest = (run.text("slot"), run.text("outcome")) == (slot, outcome)
        count = run.whole("count") if is_latest else 0
        if outcome == "lost":
            return count
        # Only the latest run is kept, but a streak with no other kind of ending is one too.
        is_pure = not score["drawn" if outcome == "won" else "won"]
        return score["streak"] if is_pure else min(count, score["streak"])

    def end_streak(self, slot: str) -> int:
        """Gives the length that it had."""
        score = self.all_time(slot)
        self._put(slot, dict(score, streak=0))
        return score["streak"]

    def reset(self) -> None:
        self._visit = {}
        for name in self._saves.names():
            if name.startswith(PREFIX) or name == RUN:
                self._saves.put(name, {})

    def _put(self, slot: str, score: "Score") -> None:
        if any(score.values()):
            self._saves.update(PREFIX + slot, score)
        else:
            self._saves.put(PREFIX + slot, {})
