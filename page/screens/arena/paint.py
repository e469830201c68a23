"""Gives the projector the whole window or screen, and the knockout a presenter's keys."""

from pyscript import document

from page.browser.dom import by_id, has_modifier, on, root, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.bindings import Panels
    from page.browser.dom import Event

_STEPPED = ("knockout", "champion")
_BUTTONS = {
    " ": "knockout-next",
    "PageDown": "knockout-next",
    "ArrowRight": "knockout-next",
    "ArrowDown": "knockout-next",
    "PageUp": "knockout-back",
    "ArrowLeft": "knockout-back",
    "ArrowUp": "knockout-back",
    "End": "knockout-skip",
}


class _Shown:
    screen = ""


def paint(panels: "Panels") -> None:
    screen = _layout_of(panels)
    if screen == _Shown.screen:
        return
    _Shown.screen = screen
    if screen:
        root.setAttribute("data-projected", screen)
        by_id("full-screen").hidden = getattr(document, "fullscreenEnabled", False) is not True
    else:
        root.removeAttribute("data-projected")
        _leave_full_screen()


def _layout_of(panels: "Panels") -> str:
    """Styles could tell with :has, but that would slow every change to the page."""
    if "knockout" in panels:
        return "champion" if panels["knockout"]["champion"] else "knockout"
    if "leaderboard" in panels and panels["leaderboard"]["columns"] > 2:
        return "crowd"
    return "standings" if "projector" in panels else ""


def _leave_full_screen() -> bool:
    is_full = getattr(document, "fullscreenElement", None) is not None
    if is_full:
        document.exitFullscreen()
    return is_full


def _clicked(event: "Event") -> None:
    if _Shown.screen and event.target.closest("#full-screen"):
        if not _leave_full_screen():
            root.requestFullscreen().catch(lambda error: None)  # only a real press is obeyed
        if _Shown.screen in _STEPPED:  # or Space would press this button again
            by_id("knockout-next").focus()


def _pressed(event: "Event") -> None:
    key = getattr(event, "key", "")
    if _Shown.screen not in _STEPPED or key not in _BUTTONS or has_modifier(event):
        return
    owners = "button" if key == " " else "dialog" if key.startswith("Page") else "#board"
    scrolls = key in ("ArrowUp", "ArrowDown") and root.scrollHeight > window.innerHeight
    if not (scrolls or event.target.closest(owners)):
        event.preventDefault()
        if not event.repeat:  # a key that is held would give the result away
            by_id(_BUTTONS[key]).click()


on(document, "click", _clicked)
on(document, "keydown", _pressed)
