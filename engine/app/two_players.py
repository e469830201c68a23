"""Two people at one device. X always moves first, so they change sides after every game, and
their names, pieces and scores go with them."""

from engine.app.play import Play
from engine.documents import is_whole
from engine.names import clean_name
from engine.rules.game import other_side
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel, View
    from engine.documents import Document
    from engine.rules.match import Match

ITEM = "players"
GOALS = (3, 5)
_SEATS = ("first", "second")
_WINS = ("won", "lost")  # as in the tally: the first player's wins, and the second one's


class TwoPlayers(Play):
    _first_players_side = "X"

    @property
    def own_side(self) -> str:
        if self.match.moves or self.is_practice:
            return self._first_players_side
        return "O" if self._item.get("side") == "O" else "X"

    @property
    def goal(self) -> int:
        """The wins that take the match, or 0 if there is none."""
        goal = self._item.get("goal")
        return goal if is_whole(goal, 1, max(GOALS)) else 0

    def wins(self) -> "list[int]":
        """In the match. One that is decided stays on show until the next game."""
        wins = self._saved_wins()
        return [0, 0] if max(wins) >= self.goal > 0 and not self.is_over else wins

    def names(self) -> "dict[str, str]":
        if not any(self._typed()):
            return self.pieces()
        first, _draws, second = self.tally_names()
        return {self.own_side: first, other_side(self.own_side): second}

    def tally_names(self) -> "tuple[str, str, str]":
        (first, second), usual = self._typed(), super().tally_names()
        first, second = first or usual[0], second or usual[2]
        if first.lower() == second.lower():
            first, second = first + " 1", second + " 2"
        return first, usual[1], second

    def verdict(self) -> str:
        if self.outcome != "win":
            return self.status()
        first, _draws, second = self.tally_names()
        people, wins = (first, second), self.wins()
        if self._is_match_over():
            return _("{name} wins the match!", name=people[wins.index(max(wins))])
        return _("{winner} wins!", winner=people[self.result != self.own_side])

    def standing(self) -> str:
        first, second = self.wins()
        return f"{first}–{second}" if self.goal else ""

    def again(self) -> str:
        if self._is_match_over():
            return _("New match")
        return _("Next game") if self.goal else super().again()

    def fill(self, view: "View") -> None:
        super().fill(view)
        view.status_names_piece = view.status_names_piece and not any(self._typed())
        view.panels["players"] = self._form()
        if self.goal:
            goal = _("First to {goal}", goal=self.goal)
            view.panels["match"] = {"goal": goal, "score": self.standing()}

    def go_to(self, match: "Match") -> None:
        self._first_players_side = self.own_side
        super().go_to(match)

    def take_help(self) -> str:
        self._first_players_side = self.own_side
        return super().take_help()

    def on_name(self, *texts: str) -> None:
        names = {seat: clean_name(text) or None for seat, text in zip(_SEATS, texts)}
        self.app.saves.update(ITEM, names)

    def on_goal(self, name: str, goal: str) -> None:
        """The wins so far carry over, unless they have already reached either goal."""
        wins = self._saved_wins()
        is_spent = any(0 < each <= max(wins) for each in (self.goal, int(goal)))
        self._keep_wins([0, 0] if is_spent else wins)
        self.app.saves.update(ITEM, {"goal": int(goal) or None})

    def on_restart_match(self) -> None:
        self._keep_wins([0, 0])
        self.app.say(_("The match starts again."))

    @property
    def _item(self) -> "Document":
        return self.app.saves.get(ITEM)

    def _typed(self) -> "list[str]":
        names = [self._item.get(seat) for seat in _SEATS]
        return [clean_name(name) if isinstance(name, str) and name else "" for name in names]

    def _saved_wins(self) -> "list[int]":
        wins = [self._item.get(name) for name in _WINS]
        return [count if is_whole(count, 0, max(GOALS)) else 0 for count in wins]

    def _keep_wins(self, wins: "list[int]") -> None:
        self.app.saves.update(ITEM, {name: count or None for name, count in zip(_WINS, wins)})

    def _is_match_over(self) -> bool:
        return max(self.wins()) >= self.goal > 0

    def _form(self) -> "Panel":
        first, second = self._typed()
        goals = [(0, _("Single games"))] + [(n, _("First to {goal}", goal=n)) for n in GOALS]
        return {
            "first": first,
            "second": second,
            "goals": [
                {"name": "goal", "value": n, "label": label, "chosen": n == self.goal}
                for n, label in goals
            ],
            "can_restart": bool(self.goal) and any(self.wins()),
        }

    def _resume(self, saved: "Document") -> bool:
        # In version 1, which has no ids, the side was only the one for games against a machine.
        self._first_players_side = "O" if saved.get("id") and saved.get("side") == "O" else "X"
        return super()._resume(saved)

    def _count(self, outcome: str) -> None:
        super()._count(outcome)
        self.app.saves.update(ITEM, {"side": other_side(self.own_side)})
        if self.goal:
            wins = [0, 0] if self._is_match_over() else self.wins()
            self._keep_wins([count + (name == outcome) for name, count in zip(_WINS, wins)])
