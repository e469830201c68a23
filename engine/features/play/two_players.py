"""Two people at one device. X always moves first, so they change sides after every game, and
their names, pieces and scores go with them. Help is their own affair: every game is scored."""

from engine.app.effects import Confirm
from engine.app.saves.pair import GOALS, Pair, are_crossed, names_in
from engine.app.saves.scores import outcome_for
from engine.app.view import choices
from engine.features.play.own_game import Play
from engine.names import shortening
from engine.rules.game import other_side
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.app.view import View
    from engine.documents import Document
    from engine.rules.match import Match


class TwoPlayers(Play):
    pair: Pair
    _first_players_side = "X"
    _counted_match: "Match | None" = None
    _last_pair: "Document" = {}  # whose names were just changed, perhaps only to correct one
    _typed = ("", "")
    _seated: "list[str]" = []  # the names at the latest move, once they are being changed

    def __init__(self, app: "App", settings: "Settings") -> None:
        self.pair = Pair(app.saves)
        super().__init__(app, settings)

    @property
    def own_side(self) -> str:
        """Until the game begins it follows the saves, since another may end meanwhile."""
        has_begun = self.match.has_moved() or self.is_practice
        return self._first_players_side if has_begun else self.pair.next_side

    def verdict(self) -> str:
        if self.outcome != "win":
            return self.status()
        names, wins = self.pair.names(), self.pair.wins
        if self._has_decided_match and not self._is_replayed:
            return _("{name} wins the match!", name=names[wins.index(max(wins))])
        return _("{winner} wins!", winner=names[0 if self.result == self.own_side else 1])

    def why_over(self) -> str:
        if self._is_replayed:
            return _("This game's first result is the one that counts.")
        return super().why_over()

    def standing(self) -> str:
        """A match that is decided stays on show until the next game."""
        is_past = self.pair.is_decided and not self.is_counted
        first, second = (0, 0) if is_past else self.pair.wins
        return f"{first}–{second}" if self.pair.goal else ""

    def badge(self) -> str:
        return ""

    def again(self) -> str:
        if self._has_decided_match:
            return _("New match")
        return _("Next game") if self.pair.goal else super().again()

    def fill(self, view: "View") -> None:
        super().fill(view)
        pair = self.pair
        # A space that has just been typed stays in its field.
        first, second = [
            typed if typed.strip() == name else name
            for typed, name in zip(self._typed, pair.fields())
        ]
        goals = [("0", _("Single games"))] + [(str(n), _first_to(n)) for n in GOALS]
        view.panels["players"] = {
            "first": first,
            "second": second,
            "goals": choices("goal", goals, str(pair.goal)),
            "can_restart": bool(pair.goal) and any(pair.wins) and not pair.is_decided,
            "carry_over": self._carry_over_label(),
        }
        if pair.goal:
            view.panels["match"] = {"goal": _first_to(pair.goal), "score": self.standing()}

    def go_to(self, match: "Match") -> None:
        self._first_players_side, self._seated = self.own_side, []
        super().go_to(match)

    def take_help(self) -> str:
        self._first_players_side = self.own_side
        super().take_help()
        return _("This game's first result is the one that counts.") if self.is_over else ""

    def on_name(self, first: str, second: str) -> None:
        self._typed, tally = (first, second), self.pair.tally("")
        pair, before = self.pair, self.pair.typed_names()
        self._seated = (self._seated or list(before)) if self.match.has_moved() else []
        left = pair.rename(first, second, self._seated)
        # Clearing both fields, on the way to other names, passes through the pair with none.
        if left and (any(before) or not self._last_pair):
            self._last_pair = left
        if pair.has_score() and any(pair.typed_names()):
            self._last_pair = {}
        if are_crossed(self._seated, pair.typed_names()) and not self.is_over:
            # A pair that has played before has its own order, so the marks follow the person.
            self._seated.reverse()
            self._first_players_side = other_side(self._first_players_side)
            self._save()
        if self.is_over and self.pair.tally("") != tally:  # that result was other people's
            self.restart()
        self.app.notify(shortening(first), shortening(second))

    def on_carry_over(self) -> None:
        self.pair.take_over(self._last_pair)
        self._last_pair = {}
        self.app.say(_("The score is carried over."))

    async def on_goal(self, name: str, goal: str) -> None:
        if not self.pair.is_past(int(goal)) or await self._agrees_to_restart():
            self.pair.aim_for(int(goal), self._has_decided_match and int(goal) > 0)

    async def on_restart_match(self) -> None:
        if await self._agrees_to_restart():
            self.pair.restart()
            self.app.say(_("The match starts again."))

    async def _agrees_to_restart(self) -> bool:
        score = "{}–{}".format(*self.pair.wins)
        text = _("It stands at {score}, and would start from 0–0.", score=score)
        return bool(await Confirm(_("Start the match again?"), text, _("Start again")))

    def _carry_over_label(self) -> str:
        if not self._last_pair or not any(self.pair.typed_names()):
            return ""
        first, second = names_in(self._last_pair)
        return _(
            "Same people? Keep the score of {first} and {second}",
            first=first or _("Player 1"),
            second=second or _("Player 2"),
        )

    @property
    def _has_decided_match(self) -> bool:
        return self.pair.is_decided and self.is_counted

    @property
    def _is_replayed(self) -> bool:
        """Its ending was undone, and it may have ended otherwise this time."""
        counted = self._counted_match
        return self.is_over and not (counted and counted.result == self.result)

    def _resume(self, saved: "Document") -> bool:
        # In version 1, which has no ids, the side was only the one for games against a machine.
        self._first_players_side = "O" if saved.get("id") and saved.get("side") == "O" else "X"
        is_resumed = super()._resume(saved)
        self._counted_match = self.match
        return is_resumed

    def _count(self, result: str) -> None:
        super()._count(result)
        self._counted_match, self._last_pair = self.match, {}
        self.pair.record(outcome_for(self.own_side, result), self.own_side)


def _first_to(goal: int) -> str:
    return _("First to {goal}", goal=goal)
