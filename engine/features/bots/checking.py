"""One run of a bot's checks on the page, from its start to its marks."""

from engine.app.board.picture import picture_of
from engine.app.effects import Sleep
from engine.app.view import Memo
from engine.app.workers import WorkerError
from engine.bots.forfeit import PATIENT_SECONDS, Forfeit
from engine.bots.marking import mark
from engine.features.bots.checklist import checklist, lost_game
from engine.features.bots.levels import PageLevel
from engine.features.bots.printout import Printout
from engine.rules.match import Match
from engine.text import _, ngettext, number, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.bots.client import Bot
    from engine.bots.findings import Findings
    from engine.bots.marks import Failure, Marks
    from engine.features.bots import panels
    from engine.features.bots.sandboxes import Frames
    from engine.features.bots.store import SavedBot
    from engine.rules.game import Game

_TONES = {"proven": "win", "beaten": "loss", "not proven": "draw"}
# For having a bot that uses chance make the same mistake again.
_MOST_TRIES, _SECONDS_OF_TRIES = 20, 2


class Checking:
    """`counted` is always the keys of the checks that count."""

    def __init__(self, bot: "SavedBot", game: "Game") -> None:
        self.bot, self.game, self.source = bot, game, bot.source
        self.marks: "Marks | None" = None
        self._printout = Printout(keeps_start=True)
        self._printed: "dict[str, str]" = {}  # on the failing board of each check
        self._rows_so_far: "list[panels.CheckRow]" = []
        self._problem, self._answers, self._rows = "", 0, Memo()

    async def run(self, app: "App", sandboxes: "Frames", counted: "list[str]") -> None:
        player = sandboxes.player(self.bot, PATIENT_SECONDS, lambda text: self._printout.add(text))
        try:
            marks = await mark(
                player,
                self.game,
                lambda level, seconds: PageLevel(app, level, seconds),
                self._progressed,
                _rest,
                with_whole_audit="unbeatable" in counted,
                so_far=lambda marks: self._show_so_far(marks, counted),
            )
            await self._gather_printing(app, player, marks)
            self.marks = marks
        except WorkerError as error:
            self._problem = _("Python could not start: {cause}. Try again.", cause=error)
        finally:
            player.close()

    def blamed_line(self, counted: "list[str]") -> int:
        check = self.marks.next_check(counted) if self.marks else None
        return (
            check.failure.forfeit.line if check and check.failure and check.failure.forfeit else 0
        )

    def lost_game(self, key: str) -> "tuple[Match, str] | None":
        return lost_game(self.marks, key) if self.marks else None

    def findings(self, counted: "list[str]") -> "Findings | None":
        """The losing lines, if they were counted and they matter."""
        findings = self.marks.findings if self.marks else None
        return findings if findings and not findings.fault and "unbeatable" in counted else None

    def panel(self, counted: "list[str]", is_scored: bool, is_stale: bool) -> "panels.Checks":
        marks, check = self.marks, self.marks.next_check(counted) if self.marks else None
        is_shown_above = check and self._printed.get(check.key)
        rows = self._rows_so_far
        if marks:
            rows = self._rows.get(
                (marks, counted), lambda: checklist(marks, counted, self._printed)
            )
        return {
            "summary": self._summary(counted),
            "outcome": "win" if marks and not check else None,
            "score": _score(marks, counted) if marks and is_scored else "",
            "rows": rows,
            "basis": marks.basis() if marks else "",
            "is_stale": is_stale,
            "is_running": not (marks or self._problem),
            "output": self._printout.shown() if marks and not is_shown_above else "",
        }

    def spoken(self, counted: "list[str]") -> "list[str]":
        marks, findings = self.marks, self.findings(counted)
        summary = sentence(self._summary(counted))
        if not marks:
            return [summary]
        check = marks.next_check(counted)
        return [
            summary,
            sentence(_score(marks, counted)) if self.bot.assignment else "",
            marks.note(counted),
            check.advice() if check else findings.verdict() if findings else "",
        ]

    def _summary(self, counted: "list[str]") -> str:
        if self.marks:
            passed = [each for each in self.marks.checks if each.key in counted and each.is_passed]
            return ngettext(
                "{passed} of {count} check passed",
                "{passed} of {count} checks passed",
                len(counted),
                passed=len(passed),
            )
        if self._problem:
            return self._problem
        if not self._answers:
            return _("Starting…")
        return _("Checking… {n} moves so far", n=number(self._answers))

    def _progressed(self, answers: int) -> None:
        self._answers = answers

    def _show_so_far(self, marks: "Marks", counted: "list[str]") -> None:
        """A lost game is watched only once the checks have ended."""
        rows = [row for row in checklist(marks, counted) if row["state"] != "untried"]
        for row in rows:
            row["can_watch"] = False
        self._rows_so_far = rows

    async def _gather_printing(self, app: "App", player: "Bot", marks: "Marks") -> None:
        """What it prints on one board is lost among thousands, so it is given that board again."""
        whole, end = self._printout, app.device.clock() + _SECONDS_OF_TRIES
        for check in marks.checks if whole.shown() else []:
            failure = check.failure
            if not failure or not failure.match or failure.match.result:
                continue
            for seed in range(_MOST_TRIES):
                if app.device.clock() > end or (failure.forfeit and failure.forfeit.is_grave):
                    break
                self._printout = Printout(keeps_start=True)
                if await _fails_again(player, failure.match, failure, seed):
                    self._printed[check.key] = self._printout.shown()
                    break
        self._printout = whole


async def _fails_again(player: "Bot", match: Match, failure: "Failure", seed: int) -> bool:
    try:
        return await player.move(match, seed) == failure.played
    except Forfeit as forfeit:
        return bool(failure.forfeit and failure.forfeit.data() == forfeit.data())
    finally:
        player.close()  # so that its file is run afresh


async def _rest() -> None:
    await Sleep(0)


def _score(marks: "Marks", counted: "list[str]") -> str:
    return _("Score: {n} of 100", n=marks.score(counted))


def findings_panel(findings: "Findings") -> "panels.Findings":
    return {
        "verdict": findings.verdict(),
        "outcome": _TONES[findings.outcome],
        "seats": [_seat(findings, seat) for seat in "XO"],
        "basis": findings.basis(),
    }


def _seat(findings: "Findings", seat: str) -> "panels.Seat":
    lines = findings.lines[seat]
    return {
        "picture": picture_of(lines[0] if lines else Match(findings.game)),
        "seat": seat,
        "text": _("As {side}: {count}", side=seat, count=findings.count(seat)),
        "has_line": bool(lines),
        "label": _("Watch a shortest as {side}", side=seat),
    }
