"""The page's address, and the other ways in which the page finds itself out of date."""

from engine.app.address import MAX_LENGTH
from engine.app.events import Action, Open, Signal
from page.browser.dom import attempt, has_modifier, on, root, select_all, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.effects import Reload, SetAddress
    from page.browser.dom import Event
    from page.shell import Shell

_PARTS = ("search", "hash")


def listen(shell: "Shell") -> None:
    def opened() -> None:
        # Cut short in the browser, since MicroPython may have no room for the whole of it.
        parts = [attempt(window.location, name + ".slice", 0, MAX_LENGTH + 1) for name in _PARTS]
        shell.send(Open("".join(parts)))

    def travelled(event: object) -> None:
        for dialog in select_all("dialog[open]"):  # it was about the place that has been left
            dialog.close()
        opened()

    def clicked(event: "Event") -> None:
        link = event.target.closest("a[data-screen]")
        is_plain = not (has_modifier(event) or event.shiftKey)  # or it is for a new tab
        if link and is_plain:
            event.preventDefault()
            shell.send(Action("visit", link.getAttribute("data-screen")))

    def catch_up(event: object) -> None:
        shell.send(Signal("saves_changed"))

    def shown(event: object) -> None:
        if not window.document.hidden:  # it may be another day by now
            catch_up(event)

    def reconnected(event: object) -> None:
        shell.send(Signal("try_again"))
        shell.send(Signal("screen.online"))

    on(root.querySelector("nav"), "click", clicked)
    on(window, "popstate", travelled)
    on(window, "storage", catch_up)
    on(window, "pageshow", catch_up)  # a page that Back brings out of the cache heard nothing
    on(window, "visibilitychange", shown)
    on(window, "online", reconnected)
    opened()


def set_address(effect: "SetAddress", shell: "Shell") -> None:
    method = "pushState" if effect.is_new_entry else "replaceState"
    try:
        attempt(window.history, method, None, "", window.location.pathname + effect.address)
    except OSError:
        pass  # Safari limits how often; the next change puts it right


def reload(effect: "Reload", shell: "Shell") -> None:
    window.location.reload()
