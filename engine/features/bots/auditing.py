"""One audit of a bot on the page, from its start to its findings."""

from engine.app.board.picture import picture_of
from engine.app.workers import WorkerError
from engine.bots.findings import Findings
from engine.bots.forfeit import PATIENT_SECONDS, Forfeit
from engine.documents import is_whole
from engine.features.bots.printout import Printout
from engine.rules.match import Match
from engine.rules.notation import format_moves
from engine.text import _, number, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.features.bots import panels
    from engine.features.bots.sandboxes import Frames
    from engine.features.bots.store import Bot
    from engine.rules.game import Game


class Auditing:
    def __init__(self, bot: "Bot", game: "Game") -> None:
        self.bot, self.game, self.printout = bot, game, Printout(keeps_start=True)
        self.findings: "Findings | None" = None
        self.fault: "tuple[Forfeit, Match | None] | None" = None  # the first that it met
        self.problem, self._answers = "", 0

    @property
    def is_over(self) -> bool:
        return bool(self.findings or self.fault or self.problem)

    async def run(self, app: "App", sandboxes: "Frames") -> None:
        player = sandboxes.player(self.bot, PATIENT_SECONDS, self.printout.add)
        try:
            self.findings = await player.audit(self.game, 0, self._progressed)
            self.fault = self.findings.fault
        except Forfeit as forfeit:
            self.fault = (forfeit, None)
        except WorkerError as error:
            self.problem = _("Python could not start: {cause}. Try again.", cause=error)
        finally:
            player.close()
        findings = self.findings
        app.say(
            self._verdict(),
            *[sentence(_count(findings, seat)) for seat in "XO" if findings],
            sentence(self.fault[0].cause()) if self.fault else "",
            findings.basis() if findings else "",
        )

    def panel(self, is_stale: bool) -> "panels.Findings":
        findings = self.findings
        outcome = "win" if findings and findings.is_proven else "draw"
        return {
            "verdict": self._verdict(),
            "outcome": outcome if self.is_over else None,
            "seats": [self._seat(findings, seat) for seat in "XO"] if findings else [],
            "basis": findings.basis() if findings else "",
            "game": self.game.title(),
            "is_stale": is_stale,
        }

    def _seat(self, findings: Findings, seat: str) -> "panels.Seat":
        lines = findings.lines[seat]
        return {
            "picture": picture_of(lines[0][0] if lines else Match(self.game)),
            "seat": seat,
            "text": _count(findings, seat),
            "has_line": bool(lines and lines[0][0].moves),
            "label": _("Watch a shortest as {side}", side=seat),
        }

    def _verdict(self) -> str:
        if self.findings:
            return self.findings.verdict()
        if self.fault and not self.fault[0].is_grave:
            return _("It does not run yet.")
        if self.is_over:
            return self.problem or _("The audit could not be finished.")
        if not self._answers:
            return _("Starting…")
        return _("Auditing… {n} moves so far", n=number(self._answers))

    def _progressed(self, answers: object) -> None:
        self._answers = answers if is_whole(answers, 0, 10**9) else 0


def fault_panel(game: "Game", forfeit: Forfeit, match: "Match | None") -> "panels.Fault":
    """With no match, the position is not known."""
    where = ""
    if match and match.moves:
        moves = format_moves(match.game, match.moves, " ")
        where = _("It was {side}, after {moves}.", side=match.turn, moves=moves)
    elif match:
        where = _("It was X, on the empty board.")
    return {
        "picture": picture_of(match or Match(game)),
        "cause": sentence(forfeit.cause()),
        "code": forfeit.code,
        "where": where,
    }


def _count(findings: Findings, seat: str) -> str:
    return _("As {side}: {count}", side=seat, count=findings.count(seat))
