"""Keeps the second half of a double tap from landing on whatever the first put in its place.

A button with `data-once` does not take the second half itself, either.
"""

from pyscript import document

from page.browser.dom import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.browser.dom import Element, Event

_CONTROLS = "button, a, label, summary, dialog"
_MILLISECONDS = 400
_FINGER_PIXELS, _MOUSE_PIXELS = 36, 4


class DoubleTapGuard:
    def __init__(self) -> None:
        self._control: "Element" = None  # of the last tap, with its time and place
        self._time = self._x = self._y = self._scroll = 0.0
        self._is_stray = False
        document.addEventListener("mousedown", lambda event: self._pressed(event), True)
        document.addEventListener("click", lambda event: self._clicked(event), True)

    def _pressed(self, event: "Event") -> None:
        """A touch sends this too, and it is what would move the focus."""
        self._is_stray = bool(self._control) and self._is_second(event) and self._is_unwanted(event)
        if self._is_stray:
            event.preventDefault()

    def _clicked(self, event: "Event") -> None:
        if not event.detail:
            return  # from the keyboard
        if self._is_stray:
            event.preventDefault()
            event.stopPropagation()
        else:
            self._control = event.target.closest(_CONTROLS)
            self._time, self._x, self._y = event.timeStamp, event.clientX, event.clientY
            self._scroll = window.scrollY
        self._is_stray = False

    def _is_second(self, event: "Event") -> bool:
        """Not every browser counts taps as it counts clicks."""
        is_finger = window.matchMedia("(pointer: coarse)").matches
        distance = max(abs(event.clientX - self._x), abs(event.clientY - self._y))
        is_near = distance <= (_FINGER_PIXELS if is_finger else _MOUSE_PIXELS)
        is_soon = event.timeStamp - self._time < _MILLISECONDS and window.scrollY == self._scroll
        return bool(is_near and (event.detail > 1 or is_soon))

    def _is_unwanted(self, event: "Event") -> bool:
        if not self._control.contains(document.elementFromPoint(self._x, self._y)):
            return True
        is_repeat = event.detail > 1 and self._control.contains(event.target)
        return bool(is_repeat and self._control.hasAttribute("data-once"))
