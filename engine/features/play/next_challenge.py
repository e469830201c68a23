"""The line under the result card that points to today's puzzle, or else to the ladder."""

from engine.app.effects import Sleep
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.app.view import Memo
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.ladder.feature import Ladder
    from engine.features.play import panels
    from engine.features.puzzles.feature import Puzzles

_WAIT_SECONDS = 1.2  # importing a feature would make the ending's animation stutter


class NextChallenge(Feature):
    _puzzles: "Puzzles | None" = None
    _ladder: "Ladder | None" = None

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._loading, self._panel = Job(app.start), Memo()

    @property
    def _is_wanted(self) -> bool:
        """The player's own game has ended, and nobody is waiting for the next."""
        home = self.app.home
        if self.app.navigation.top != "play" or not home.is_over:
            return False
        if home.pair:
            return not home.pair.goal or home.pair.is_decided
        return home.settings.opponent.is_machine

    def follow(self) -> None:
        is_lacking = self._is_wanted and not self._ladder
        self._loading.follow(self.app.home.match if is_lacking else None, self._load)

    def fill(self, view: "View") -> None:
        if self._is_wanted:
            app = self.app
            saved = (app.saves.text("puzzles"), app.saves.text("ladder"))
            inputs = (saved, app.device.today(), self._puzzles, self._ladder)
            challenge = self._panel.get(inputs, self._challenge)
            if challenge:
                view.panels["challenge"] = challenge

    async def _load(self) -> None:
        """Nobody asked for this, so a download that fails only leaves the line out."""
        if not self._puzzles:
            await Sleep(_WAIT_SECONDS)
            self._puzzles = await self.app.load("puzzles", quietly=True)
        if self._puzzles and self._puzzles.has_solved_today():
            self._ladder = await self.app.load("ladder", quietly=True)

    def _challenge(self) -> "panels.Challenge | None":
        if self._puzzles and not self._puzzles.has_solved_today():
            return {"text": _("Try today's puzzle"), "is_puzzle": True, "kind": ""}
        rival = self._ladder.next_character() if self._ladder else None
        if not rival:
            return None
        text = _("Next on the ladder: {name}", name=_(rival.name))
        return {"text": text, "is_puzzle": False, "kind": rival.kind}
