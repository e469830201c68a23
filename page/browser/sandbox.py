"""The page's end of the bots' sandboxes. page/static/sandbox.js says how they are walled in."""

from pyscript import document

from engine.app.events import Signal
from engine.app.faults import fault_words
from engine.app.workers import WorkerError
from page.browser.dom import app_url, create, long_value, window
from page.browser.faults import words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.features.bots.effects import AskSandbox, StartSandbox, StopSandbox
    from page.shell import Shell


class _Frame:
    """It is kept once it has loaded, since it holds Pyodide's files."""

    element: "Any" = None
    sandboxes: "Any" = None
    waiting: "list[StartSandbox]" = []


def start(request: "StartSandbox", shell: "Shell") -> None:
    def started(outcome: "Any") -> None:
        shell.answer(
            request, None, None if outcome.kind == "ready" else WorkerError(words_of(outcome))
        )

    def progressed(share: float) -> None:
        shell.send(Signal("bots.starting", share))

    def loaded(event: object) -> None:
        waiting, _Frame.waiting = _Frame.waiting, []
        _Frame.sandboxes = getattr(_Frame.element, "sandboxes", None)
        if not _Frame.sandboxes:
            _Frame.element.remove()
            _Frame.element = None
        cause = "unloadable" if window.navigator.onLine else "unreachable"
        for each in waiting:
            if _Frame.sandboxes:
                start(each, shell)
            else:
                shell.answer(each, None, WorkerError(fault_words(cause, "sandbox.html")))

    if _Frame.sandboxes:
        _Frame.sandboxes.start(request.number, request.package, progressed).then(started)
        return
    if not _Frame.element:
        _Frame.element = create("iframe", {"src": app_url("sandbox.html"), "hidden": ""})
        _Frame.element.onload = loaded
        document.body.append(_Frame.element)
    _Frame.waiting.append(request)


def ask(request: "AskSandbox", shell: "Shell") -> None:
    def answered(outcome: "Any") -> None:
        shell.answer(request, (outcome.kind, long_value(outcome, "text")))

    _Frame.sandboxes.ask(request.number, request.text, request.patience).then(answered)


def stop(effect: "StopSandbox", shell: "Shell") -> None:
    _Frame.waiting = [each for each in _Frame.waiting if each.number != effect.number]
    if _Frame.sandboxes:
        _Frame.sandboxes.stop(effect.number)
