"""What a learner has learnt, in words."""

from engine.features.lab.stage.curve import MARKED
from engine.features.lab.words import percent
from engine.learning.skills import SKILLS
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.panels import Milestone
    from engine.features.lab.stage.curve import Course
    from engine.learning.audit import Audit

_TITLES = {
    "win": N_("Takes wins"),
    "block": N_("Blocks"),
    "fork": N_("Stops forks"),
    "X": N_("Safe as X"),
    "unbeatable": N_("Cannot lose"),
}
_REVERSE_TITLES = dict(_TITLES, block=N_("Avoids lines"), fork=N_("Avoids traps"))
_LEARNT = {
    "win": N_("It has learned to take {win} of the wins that it is offered."),
    "block": N_("It has learned to block {block} of threats."),
    "fork": N_("It has learned to stop {fork} of forks, which are two threats at once."),
    "X": N_("It can no longer lose as X, and it blocks {block} of threats."),
    "": N_("It is still careless, and blocks only {block} of threats."),
}
_REVERSE_LEARNT = {
    "block": N_("It has learned to avoid making a line {block} of the time."),
    "fork": N_("It has learned to avoid {fork} of traps."),
    "X": N_("It can no longer lose as X, and it avoids {fork} of traps."),
    "": N_("It is still careless, and avoids making a line only {block} of the time."),
}


class Progress:
    def __init__(self, audit: "Audit", course: "Course") -> None:
        game, reached = audit.game, audit.milestones()
        self._shares = {skill: percent(share) for skill, share in audit.skills().items()}
        self._names = [name for name in MARKED if name in self._shares or name not in SKILLS]
        self._is_reverse, self._marked = game.misere, course.marked
        self._reached = [name for name in self._names if name in reached]
        self._once_had = [name for name in self._marked if course.marks[name][0] <= course.now]
        self.is_proven = not audit.losing_lines
        # The newest that it still has, and the step at which it first had that.
        by_age = [(course.marks.get(n, (0,))[0], self._names.index(n)) for n in self._reached]
        self._latest = self._names[max(by_age)[1]] if by_age else ""
        self.learnt_at = max(by_age)[0] if by_age else 0

    def sentence(self) -> str:
        if self.is_proven and "win" in self._names and "win" not in self._reached:
            return _("Proven unbeatable: it loses no possible game, though it passes up wins.")
        if self.is_proven:
            return _("Proven unbeatable: every possible game was checked, and it loses none.")
        if self._once_had and not self._latest:
            return _(
                "For now it has lost a milestone: {name}.", name=self._title(self._once_had[-1])
            )
        return _((_REVERSE_LEARNT if self._is_reverse else _LEARNT)[self._latest], **self._shares)

    def rows(self) -> "list[Milestone]":
        """Those with a pin come first, in its order."""
        return [
            {
                "number": self._marked.index(name) + 1 if name in self._marked else "",
                "title": self._title(name),
                "share": self._shares.get(name, ""),
                "is_reached": name in self._reached,
                "state": _("Learned") if name in self._reached else _("Not learned"),
            }
            for name in self._marked + [each for each in self._names if each not in self._marked]
        ]

    def _title(self, name: str) -> str:
        return _((_REVERSE_TITLES if self._is_reverse else _TITLES)[name])
