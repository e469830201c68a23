"""One audit of a bot on the page, from its start to its findings."""

from engine.app.board.picture import picture_of
from engine.app.workers import WorkerError
from engine.bots.findings import Findings
from engine.bots.forfeit import PATIENT_SECONDS, Forfeit
from engine.features.bots.blame import cause_of, code_of
from engine.features.bots.printout import Printout
from engine.rules.match import Match
from engine.rules.notation import format_moves
from engine.text import _, number, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.features.bots import panels
    from engine.features.bots.sandboxes import Frames
    from engine.features.bots.store import SavedBot
    from engine.rules.game import Game

_TONES = {"proven": "win", "beaten": "loss", "broken": "loss", "not proven": "draw"}


class Auditing:
    def __init__(self, bot: "SavedBot", game: "Game") -> None:
        self.bot, self.game, self.printout = bot, game, Printout(keeps_start=True)
        self.findings: "Findings | None" = None
        self.problem, self._answers = "", 0

    @property
    def fault(self) -> "tuple[Forfeit, Match | None] | None":
        return self.findings.fault if self.findings else None

    async def run(self, app: "App", sandboxes: "Frames") -> None:
        player = sandboxes.player(self.bot, PATIENT_SECONDS, self.printout.add)
        try:
            self.findings = await player.audit(self.game, 0, self._progressed)
        except WorkerError as error:
            self.problem = _("Python could not start: {cause}. Try again.", cause=error)
        finally:
            player.close()
        panel = self.panel(is_stale=False)
        app.say(
            panel["verdict"],
            *[sentence(seat["text"]) for seat in panel["seats"]],
            sentence(self.fault[0].cause()) if self.fault else "",
            panel["basis"],
        )

    def panel(self, is_stale: bool) -> "panels.Findings":
        findings = self.findings
        return {
            "verdict": self._verdict(),
            "outcome": _TONES[findings.outcome] if findings else None,
            "seats": [_seat(findings, seat) for seat in "XO" if findings and not findings.fault],
            "basis": findings.basis() if findings else "",
            "game": self.game.title(),
            "is_stale": is_stale,
            "is_running": not (findings or self.problem),
        }

    def _verdict(self) -> str:
        if self.findings:
            return self.findings.verdict()
        if self.problem:
            return self.problem
        if not self._answers:
            return _("Starting…")
        return _("Auditing… {n} moves so far", n=number(self._answers))

    def _progressed(self, answers: int) -> None:
        self._answers = answers


def fault_panel(game: "Game", forfeit: Forfeit, match: "Match | None") -> "panels.Fault":
    """With no match, the position is not known."""
    where = ""
    if match and match.moves:
        moves = format_moves(match.game, match.moves, " ")
        if match.result:
            where = _("It was learning from the game {moves}.", moves=moves)
        else:
            where = _("It was {side}, after {moves}.", side=match.turn, moves=moves)
    elif match:
        where = _("It was X, on the empty board.")
    return {
        "picture": picture_of(match or Match(game)),
        "cause": sentence(cause_of(forfeit)),
        "code": code_of(forfeit),
        "where": where,
    }


def _seat(findings: Findings, seat: str) -> "panels.Seat":
    lines = findings.lines[seat]
    return {
        "picture": picture_of(lines[0] if lines else Match(findings.game)),
        "seat": seat,
        "text": _("As {side}: {count}", side=seat, count=findings.count(seat)),
        "has_line": bool(lines),
        "label": _("Watch a shortest as {side}", side=seat),
    }
