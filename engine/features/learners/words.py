"""What a game taught a learner, in words."""

from engine.learning.menace import Menace
from engine.text import N_, _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.learning.learner import Lesson

_RESULTS = {1: N_("It won."), 0: N_("It drew."), -1: N_("It lost.")}


def lesson_words(name: str, lesson: "Lesson", seat: str) -> str:
    """Of the side that played that seat."""
    first = "XO".index(seat)
    outcome = lesson.outcome(first)
    if name != Menace.name:
        return paragraph(_(_RESULTS[outcome]), _values_words(len(lesson.changes)))
    boxes = len([step for step in lesson.changes if step % 2 == first])
    refilled = len([step for step in lesson.refilled if step % 2 == first])
    refills = ngettext(
        "{count} box ran out, and was refilled.",
        "{count} boxes ran out, and were refilled.",
        refilled,
    )
    return paragraph(
        _(_RESULTS[outcome]), _beads_words(outcome, boxes), refills if refilled else ""
    )


def _beads_words(outcome: int, boxes: int) -> str:
    if outcome > 0:
        return ngettext(
            "{count} box gains three beads.", "{count} boxes gain three beads each.", boxes
        )
    if outcome < 0:
        return ngettext("{count} box loses a bead.", "{count} boxes lose a bead each.", boxes)
    return ngettext("{count} box gains a bead.", "{count} boxes gain a bead each.", boxes)


def _values_words(moves: int) -> str:
    if not moves:
        return _("That is what it expected, so no value changes.")
    return ngettext("{count} move gets a new value.", "{count} moves get new values.", moves)
