"""A Web Lock, which the browser frees when its tab dies.

Where there are none, as over plain http or with storage blocked, every tab may train and the first
to save wins.
"""

from page.browser.dom import attempt, options, returned, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.features.training.lock import ReleaseLock, TakeLock
    from page.shell import Shell

_releases: "dict[str, Callable[[], object]]" = {}  # by the lock's name


def take(request: "TakeLock", shell: "Shell") -> None:
    def hold(resolve: "Callable[[], object]", reject: object) -> None:
        _releases[request.name] = resolve

    def answered(lock: "Any") -> "Any":
        held = lock and window.Promise.new(hold)
        shell.answer(request, lock is not None)
        return returned(held)

    try:
        name, how = "tictactoe." + request.name, options(ifAvailable=not request.waits)
        asking = attempt(window.navigator, "locks.request", name, how, answered)
    except OSError:
        shell.answer(request, True)
    else:
        asking.catch(lambda error: shell.answer(request, True))


def release(effect: "ReleaseLock", shell: "Shell") -> None:
    if effect.name in _releases:
        _releases.pop(effect.name)()
