"""The page's address, and the other ways in which the page finds itself out of date."""

from engine.app.events import Open, Signal
from page.browser.dom import attempt, on, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.effects import Reload, SetAddress
    from page.shell import Shell


def listen(shell: "Shell") -> None:
    def opened(event: object) -> None:
        shell.send(Open(window.location.search + window.location.hash))

    on(window, "popstate", opened)
    for name in ("storage", "pageshow"):  # a page that Back brings out of the cache heard nothing
        on(window, name, lambda event: shell.send(Signal("saves_changed")))
    opened(None)


def set_address(effect: "SetAddress", shell: "Shell") -> None:
    try:
        attempt(window.history, "replaceState", None, "", window.location.pathname + effect.address)
    except OSError:
        pass  # Safari limits how often; the next change puts it right


def reload(effect: "Reload", shell: "Shell") -> None:
    window.location.reload()
