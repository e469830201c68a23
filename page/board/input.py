"""Turns clicks, taps and keys on the board into events."""

from pyscript import document

from engine.app.events import Action, Place, Signal, Touch
from page.browser.dom import by_id, has_modifier, on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.browser.dom import Event
    from page.shell import Shell

KEEPS_ITS_KEYS = (
    "input:not([type=radio],[type=checkbox],[type=range]),textarea,select,code-editor,dialog"
)
_ARROWS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End")
_DIGITS = tuple("123456789")


def is_finger(event: "Event") -> bool:
    """VoiceOver's double tap is a touch with no width."""
    return bool(event.pointerType == "touch" and event.width)


def listen(shell: "Shell") -> None:
    board, element = shell.board, by_id("board")

    was_finger = False

    def pointed(event: "Event") -> None:
        """A click does not say truly, in Safari, what made it."""
        nonlocal was_finger
        was_finger = is_finger(event)

    def clicked(event: "Event") -> None:
        cell = board.cell_of(event.target)
        if cell is not None:  # from a key or a screen reader, it has no count of clicks
            shell.send(Touch(cell) if was_finger and event.detail else Place(cell))

    def hovered(event: "Event") -> None:
        cell = board.cell_of(event.target)
        event.target.classList.toggle("hovered", cell is not None)
        board.preview_target(cell)

    def focused(event: "Event") -> None:
        cell = board.cell_of(event.target)
        board.move_tab_stop(cell or 0)
        board.preview_target(cell)

    def pressed(event: "Event") -> None:
        if has_modifier(event) or event.target.closest(KEEPS_ITS_KEYS):
            return
        from engine.features.play.keys import (
            key_meaning,  # which a first move by touch does without
        )

        key, cell = getattr(event, "key", ""), board.cell_of(event.target)  # autofill sends no key
        letter = key_meaning(key, getattr(event, "code", ""), event.shiftKey)
        if cell is not None and key in _ARROWS:
            event.preventDefault()
            shell.send(Signal("keys.arrow", key, cell))
        elif event.repeat:
            if key == "Enter":  # a held Enter would press a button again and again
                event.preventDefault()
        elif letter in _DIGITS:
            event.preventDefault()
            shell.send(Action("keys.digit", int(letter)))
        elif letter == "r":
            shell.send(Signal("keys.read"))
        elif key == "Escape":
            shell.send(Action("keys.escape"))

    on(element, "pointerdown", pointed)
    on(element, "click", clicked)
    on(element, "focusin", focused)
    on(element, "pointerover", hovered)
    on(element, "pointerout", lambda event: event.target.classList.remove("hovered"))
    on(element, "pointerleave", lambda event: board.preview_target(None))
    on(element, "focusout", lambda event: board.preview_target(None))
    on(document, "keydown", pressed)
