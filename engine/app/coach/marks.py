"""Puts the coach's marks on squares, beside whatever is there already."""

from engine.app.coach.reasons import Reason
from engine.app.table import Note, View

_STAR = "★"


def add_note(view: View, cell: int, note: Note) -> None:
    old = view.notes.get(cell)
    if old:
        note.attributes.update(old.attributes)
        note.speech = ", ".join(speech for speech in (old.speech, note.speech) if speech)
        # A star outranks a value's shape, whose word is still there.
        note.text = _STAR + note.text[1:] if old.text == _STAR else note.text or old.text
    view.notes[cell] = note


def mark_reason(view: View, reason: Reason, speech: str) -> None:
    """A star on the move, and a dashed edge on the squares that its reason speaks of."""
    add_note(view, reason.cell, Note(_STAR, speech, {"data-hint": reason.kind}))
    for cell in reason.about:
        add_note(view, cell, Note("", "dashed", {"data-about": ""}))
