"""An audit's report in words."""

from engine.bots.forfeit import Forfeit, read_forfeit
from engine.rules.game import Game
from engine.rules.match import Match
from engine.text import N_, _, ngettext, number, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Line = tuple[Match, Forfeit | None]  # a game, and any forfeit that ended it

_DOUBTS = {
    "chance": N_("Its moves depend on chance."),
    "outside": N_("It uses {name}, so its moves may depend on more than the board."),
    "memory": N_("It changes {name} as it plays, so its moves may depend on earlier calls."),
    "order": N_("It gave different answers to the same moves."),
    "stale": N_(
        "It loses these only with what it remembers from other games. "
        "Run afresh for each game, as it is in play, it lost none."
    ),
    "unseen": N_("There is no telling what its moves depend on."),
}


class Findings:
    """The report comes from beside a bot's code. Raises ValueError if it is not sound."""

    def __init__(self, game: Game, report: "Any") -> None:
        def read(line: "Any") -> "Line":
            return Match(game, [int(cell) for cell in line[0]]), line[1] and read_forfeit(line[1])

        try:
            self.counts = {seat: int(report["counts"][seat]) for seat in "XO"}
            self.lines = {
                seat: [read(each) for each in report["shortest"][seat][:10]] for seat in "XO"
            }
            self.fault: "tuple[Forfeit, Match] | None" = None
            for match, forfeit in [read(each) for each in report["forfeits"][:1]]:
                self.fault = (forfeit, match) if forfeit else None
            doubt = report["doubt"] and _DOUBTS[report["doubt"]]
            self._doubt = _(doubt, name=str(report["name"])[:40])
            self._passes, self._answers = int(report["passes"]), int(report["answers"])
            self._is_stale = report["doubt"] == "stale"
            self._is_cut_short = report["is_cut_short"] is True
        except (KeyError, TypeError, AttributeError, IndexError, OverflowError):
            raise ValueError(_("it crashed")) from None
        self.is_beaten = any(self.counts.values())
        self.is_proven = not (self.is_beaten or self._doubt or self._is_cut_short)
        self.outcome = "proven" if self.is_proven else "not proven"
        if self.is_beaten and not self._is_stale:
            self.outcome = "broken" if self.fault else "beaten"

    def count(self, seat: str) -> str:
        count = self.counts[seat]
        if self._is_cut_short and not count:
            return _("not finished")
        return ngettext("{count} losing line", "{count} losing lines", count)

    def verdict(self) -> str:
        if self.is_proven:
            return _("Proven unbeatable.")
        if self._is_stale:
            return _("Not proven.")
        return _("It can be beaten.") if self.is_beaten else _("Not beaten, but not proven.")

    def basis(self) -> str:
        if self._is_cut_short:
            return _("The audit stopped at a forfeit, so there may be more.")
        if not self._doubt:
            return _("Every game that can be played against it was checked, as X and as O.")
        sample = ngettext(
            "So this is a sample of {n} of its moves, from trying every line once.",
            "So this is a sample of {n} of its moves, from trying every line up to {count} times.",
            self._passes,
            n=number(self._answers),
        )
        return paragraph(self._doubt, sample)
