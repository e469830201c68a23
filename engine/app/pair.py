"""What is saved of two people at one device: their names, who starts next, and their match."""

from engine.app.saves import Saves
from engine.documents import is_whole
from engine.names import clean_name
from engine.rules.game import other_side
from engine.text import _

ITEM = "players"
GOALS = (3, 5)
_SEATS = ("first", "second")
_WINS = ("won", "lost")  # as in the tally: the first player's wins, and the second one's


class Pair:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._cleaned: "tuple[object, list[str]]" = (None, [])

    def typed_names(self) -> "list[str]":
        item = self._saves.get(ITEM)
        if item is not self._cleaned[0]:  # a paint asks several times
            names = [item.get(seat) for seat in _SEATS]
            self._cleaned = (item, [clean_name(n) if isinstance(n, str) else "" for n in names])
        return self._cleaned[1]

    def names(self) -> "tuple[str, str]":
        first, second = self.typed_names()
        first, second = first or _("Player 1"), second or _("Player 2")
        return (first + " 1", second + " 2") if first.lower() == second.lower() else (first, second)

    def by_side(self, first_players_side: str) -> "dict[str, str]":
        """Empty if neither has given a name."""
        if not any(self.typed_names()):
            return {}
        return dict(zip((first_players_side, other_side(first_players_side)), self.names()))

    def rename(self, *texts: str) -> None:
        self._saves.update(ITEM, {seat: clean_name(t) or None for seat, t in zip(_SEATS, texts)})

    @property
    def next_side(self) -> str:
        """The first player's."""
        return "O" if self._saves.get(ITEM).get("side") == "O" else "X"

    @property
    def goal(self) -> int:
        """The wins that take the match, or 0 if there is none."""
        goal = self._saves.get(ITEM).get("goal")
        return goal if is_whole(goal, 1, max(GOALS)) else 0

    @property
    def wins(self) -> "list[int]":
        wins = [self._saves.get(ITEM).get(name) for name in _WINS]
        return [count if is_whole(count, 0, max(GOALS)) else 0 for count in wins]

    @property
    def is_decided(self) -> bool:
        return max(self.wins) >= self.goal > 0

    def aim_for(self, goal: int) -> None:
        """The wins so far carry over, unless they have already reached either goal."""
        if self.is_decided or 0 < goal <= max(self.wins):
            self.restart()
        self._saves.update(ITEM, {"goal": goal or None})

    def restart(self) -> None:
        self._saves.update(ITEM, dict.fromkeys(_WINS))

    def record(self, outcome: str, first_players_side: str) -> None:
        if self.is_decided:
            self.restart()
        self._saves.update(ITEM, {"side": other_side(first_players_side)})
        if self.goal and outcome in _WINS:
            self._saves.update(ITEM, {outcome: self.wins[_WINS.index(outcome)] + 1})
