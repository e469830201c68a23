"""Waiting."""

from page.browser.dom import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.effects import Sleep
    from page.shell import Shell


def sleep(request: "Sleep", shell: "Shell") -> "Callable[[], object]":
    timer = window.setTimeout(lambda: shell.answer(request), request.seconds * 1000)
    return lambda: window.clearTimeout(timer)
