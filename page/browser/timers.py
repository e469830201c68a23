"""Waiting, and long work in short slices."""

from page.browser.dom import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.effects import Compute, Sleep
    from page.shell import Shell


def sleep(request: "Sleep", shell: "Shell") -> "Callable[[], object]":
    timer = window.setTimeout(lambda: shell.answer(request), request.seconds * 1000)
    return lambda: window.clearTimeout(timer)


def compute(request: "Compute", shell: "Shell") -> "Callable[[], object]":
    timer: object

    def step() -> None:
        nonlocal timer
        try:
            next(request.work)
        except StopIteration as end:
            shell.answer(request, end.value)
        else:
            timer = window.setTimeout(step, 0)

    timer = window.setTimeout(step, 0)
    return lambda: window.clearTimeout(timer)
