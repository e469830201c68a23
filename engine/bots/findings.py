"""An audit's report in words."""

from engine.bots.forfeit import Forfeit, read_forfeit
from engine.rules.game import Game
from engine.rules.match import Match
from engine.text import N_, _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_VERDICTS = {
    "proven": N_("Proven unbeatable."),
    "beaten": N_("It can be beaten."),
    "broken": N_("It does not run yet."),
    "not proven": N_("Not beaten, but not proven."),
}
_DOUBTS = {
    "chance": N_("It uses chance of a kind that cannot be followed to every outcome."),
    "size": N_("Its random choices have too many outcomes to follow."),
    "history": N_(
        "It reads “{name}”, so every order of moves has to be tried, and they are too many."
    ),
    "outside": N_("It uses “{name}”, so its moves may depend on more than the board."),
    "memory": N_("It changes “{name}” as it plays, so its moves may depend on earlier calls."),
    "order": N_("It gave different answers to the same moves."),
    "unseen": N_("There is no telling what its moves depend on."),
}


def report_of_fault(forfeit: Forfeit, match: "Match | None" = None) -> "dict[str, Any]":
    """Of an audit that a forfeit ended. With no match, it came in loading or it is not known."""
    return {"fault": forfeit.data(), "moves": match.moves if match else None}


class Findings:
    """The report comes from beside a bot's code. Raises ValueError if it is not sound.

    With a `fault` nothing was counted. Its match is over if the fault was in `learn`.
    """

    def __init__(self, game: Game, report: "Any") -> None:
        def read(moves: "Any") -> Match:
            return Match(game, [int(cell) for cell in moves])

        self.game = game
        self.counts: "dict[str, int]" = {}
        self.lines: "dict[str, list[Match]]" = {}  # the shortest that it loses, by its side
        self.fault: "tuple[Forfeit, Match | None] | None" = None
        self._doubt, self._learns = "", False
        try:
            if "fault" in report:
                match = None if report["moves"] is None else read(report["moves"])
                self.fault, self.outcome = (read_forfeit(report["fault"]), match), "broken"
                return
            for seat in "XO":
                count, lines = report["losses"][seat]
                self.counts[seat] = int(count)
                self.lines[seat] = [read(moves) for moves in lines[:10]]
            if report["doubt"]:
                self._doubt = _(_DOUBTS[report["doubt"]], name=str(report["name"])[:40])
            self._learns = report["learns"] is True
        except (KeyError, TypeError, AttributeError, IndexError, OverflowError):
            raise ValueError(_("it crashed")) from None
        if any(self.counts.values()):
            self.outcome = "beaten"
        else:
            self.outcome = "not proven" if self._doubt or self._learns else "proven"

    def count(self, seat: str) -> str:
        count = self.counts[seat]
        if not self._doubt:
            return ngettext("{count} losing line", "{count} losing lines", count)
        if not count:
            return _("no losing line found")
        return ngettext("at least {count} losing line", "at least {count} losing lines", count)

    def verdict(self) -> str:
        return _(_VERDICTS[self.outcome])

    def basis(self) -> str:
        if self.fault:
            return ""
        if self._doubt:
            basis = paragraph(self._doubt, _("So this is only a sample of its games."))
        else:
            basis = _("Every game that can be played against it was checked, as X and as O.")
        if not self._learns:
            return basis
        untaught = _("It was audited untaught, which proves nothing of it once it has learnt.")
        return paragraph(basis, untaught)
