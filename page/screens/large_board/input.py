"""Reports what a finger does on a large board, and the keys that name its squares."""

from pyscript import document

from engine.app.events import Action, Signal
from engine.features.large_board.feature import SHORTCUTS
from engine.features.play.keys import key_meaning
from page.board.input import KEEPS_ITS_KEYS, is_finger
from page.browser.dom import by_id, has_modifier, on, options, root, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.browser.dom import Event
    from page.shell import Shell

_SLIDE_PIXELS = 10  # a finger that taps may wobble by less


def _is_large() -> bool:
    return not by_id("typing").hidden


class _Gesture:
    """One finger slides the aim, unless the player may want to scroll. Then it does so only from
    beside the aim."""

    def __init__(self, shell: "Shell") -> None:
        self._shell, self._board = shell, by_id("board")
        self._pointer: "int | None" = None
        self._x = self._y = 0.0
        self._slid_to: "int | None" = None
        self._can_slide = False
        on(document, "pointerdown", self._landed)
        on(self._board, "pointermove", self._moved)
        on(self._board, "contextmenu", self._keep)
        on(document, "pointerup", lambda event: self._end(event, "large_board.lift"))
        on(document, "pointercancel", lambda event: self._end(event, "large_board.stray"))
        self._board.addEventListener("touchmove", self._keep, options(passive=False))

    def _landed(self, event: "Event") -> None:
        if not (is_finger(event) and _is_large()):
            return
        cell = self._shell.board.cell_of(event.target)
        if not event.isPrimary:
            self._pointer = None
            self._shell.send(Signal("large_board.stray", event.timeStamp / 1000))
        elif cell is not None:
            self._pointer, self._slid_to = event.pointerId, None
            self._x, self._y = event.clientX, event.clientY
            self._can_slide = not _can_scroll() or self._is_beside_aim()
            self._shell.send(Signal("large_board.land", cell, event.timeStamp / 1000))

    def _moved(self, event: "Event") -> None:
        if event.pointerId != self._pointer or not self._can_slide:
            return
        x, y = event.clientX, event.clientY
        if self._slid_to is not None or max(abs(x - self._x), abs(y - self._y)) > _SLIDE_PIXELS:
            box, size = self._board.getBoundingClientRect(), self._shell.board.size
            shares = (y - box.top) / box.height, (x - box.left) / box.width
            row, column = [min(max(int(share * size), 0), size - 1) for share in shares]
            if row * size + column != self._slid_to:
                self._slid_to = row * size + column
                self._shell.send(Signal("large_board.slide", self._slid_to))

    def _keep(self, event: "Event") -> None:
        """From the browser, which would scroll or open a menu."""
        if self._pointer is not None and self._can_slide and event.cancelable:
            event.preventDefault()

    def _end(self, event: "Event", name: str) -> None:
        if event.pointerId == self._pointer:
            self._pointer = None
            self._shell.send(Signal(name, event.timeStamp / 1000))

    def _is_beside_aim(self) -> bool:
        box = by_id("aimed-square").getBoundingClientRect()
        across, down = self._x - box.left - box.width / 2, self._y - box.top - box.height / 2
        return bool(max(abs(across), abs(down)) < 1.5 * box.width)


def _can_scroll() -> bool:
    return bool(root.scrollHeight > window.innerHeight + 1 or window.visualViewport.scale > 1.01)


def listen(shell: "Shell") -> None:
    _Gesture(shell)
    bar, field = by_id("typing"), by_id("typed-square")
    by_id("dock").prepend(bar)  # so that it is the next thing after the board

    def pressed(event: "Event") -> None:
        if has_modifier(event) or not _is_large():
            return
        key = getattr(event, "key", "")  # autofill sends none
        meaning = key_meaning(key, getattr(event, "code", ""), event.shiftKey)
        if len(meaning) != 1 or not (meaning.isalpha() or meaning.isdigit()):
            return
        is_in_field = event.target.id == "typed-square"
        if is_in_field and meaning not in SHORTCUTS:
            if meaning != key.lower():  # as on a Russian keyboard, or a French one's digits
                event.preventDefault()
                field.setRangeText(meaning, field.selectionStart, field.selectionEnd, "end")
                shell.send(Action("large_board.type", field.value))
        elif is_in_field or not event.target.closest(KEEPS_ITS_KEYS):
            event.preventDefault()
            event.stopPropagation()
            if not event.repeat:
                shell.send(Action("large_board.key", meaning))

    def left(event: "Event") -> None:
        if document.hasFocus() and not bar.contains(event.relatedTarget):
            shell.send(Signal("large_board.leave"))

    def clicking(event: "Event") -> None:
        """Safari gives a button no focus, so the bar would close under the click."""
        if event.target.id != "typed-square":
            event.preventDefault()

    document.addEventListener("keydown", pressed, True)
    on(bar, "focusout", left)
    on(bar, "mousedown", clicking)
