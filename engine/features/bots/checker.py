"""Check it: runs the open bot's checks, and keeps the last marks of each bot."""

from engine.app.effects import ScrollTo
from engine.app.tasks import Job
from engine.features.bots.checking import Checking, findings_panel
from engine.features.bots.on_board import Loss
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.bots.marks import Marks
    from engine.features.bots.sandboxes import Frames
    from engine.features.bots.workbench import Workbench


class Checker:
    def __init__(self, workbench: "Workbench", sandboxes: "Frames") -> None:
        self._workbench, self._sandboxes, self._app = workbench, sandboxes, workbench.app
        self.job = Job(self._app.start)  # which goes on while the player is elsewhere
        self.latest: "Checking | None" = None  # to be begun
        self._ended: "dict[str, Checking]" = {}  # by the bot's key

    @property
    def marks(self) -> "Marks | None":
        """Of the code in the editor, at the game that is chosen."""
        checking = self._shown
        return checking.marks if checking and not self._is_stale(checking) else None

    @property
    def blamed_line(self) -> int:
        return self._shown.blamed_line(self._workbench.counted) if self._shown and self.marks else 0

    @property
    def _shown(self) -> "Checking | None":
        checking = self.latest if self.job.is_running else self._ended.get(self._workbench.key)
        return checking if checking and checking.game.key == self._workbench.game.key else None

    def fill(self, view: "View") -> None:
        checking, counted = self._shown, self._workbench.counted
        if checking:
            is_scored = bool(self._workbench.bot.assignment)
            view.panels["checks"] = checking.panel(counted, is_scored, self._is_stale(checking))
            findings = checking.findings(counted)
            if findings:
                view.panels["findings"] = findings_panel(findings)

    def carry_over(self, source: str) -> None:
        """To code that differs only in its comments, unless the marks name a line."""
        checking, marks = self._shown, self.marks
        failures = [check.failure for check in marks.checks] if marks else []
        if checking and marks and not any(f and f.forfeit and f.forfeit.line for f in failures):
            checking.source = source

    def on_audit(self) -> None:
        if self.job.is_running:
            self.job.cancel()
            self._app.say(_("Stopped."))
            return
        checking = self.latest = Checking(self._workbench.bot, self._workbench.game)
        self.job.follow(checking, lambda: self._run(checking))

    def on_watch(self, seat: str) -> None:
        findings = self._shown.findings(self._workbench.counted) if self._shown else None
        if findings:
            Loss(self._workbench, findings.lines[seat][0], seat).open()

    def on_watch_check(self, key: str) -> None:
        lost = self._shown.lost_game(key) if self._shown else None
        if lost:
            Loss(self._workbench, *lost).open()

    def _is_stale(self, checking: Checking) -> bool:
        return checking.source != self._workbench.bot.source

    async def _run(self, checking: Checking) -> None:
        app = self._app
        app.say(_("Checking…"))
        app.emit(ScrollTo("checks"))
        await checking.run(app, self._sandboxes, self._workbench.counted)
        self._ended[checking.bot.key] = checking
        step = self._workbench.tutorial.progress(checking.marks)
        app.say(*checking.spoken(self._workbench.counted), step)
        if app.screen is self._workbench:
            app.emit(ScrollTo("checks-lead"))
