"""The page's end of the workers: requests go out with an id, and a stale reply is dropped."""

import json

from engine.app.faults import fault_words
from engine.app.workers import WorkerError, WorkerProgress
from engine.documents import NewerVersion
from engine.text import _
from page.browser.dom import app_url, long_value, options, window
from page.browser.faults import words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.workers import AskWorker, StartWorker, StopWorker, Worker
    from page.browser.dom import Event
    from page.shell import Shell

# Seconds of silence after which a worker counts as dead. While it starts it reports its bytes, but
# Pyodide itself starts in one long step.
_PATIENCE_STARTING = 120
_PATIENCE_WORKING = 20
_DOWNLOADED = 0.9  # of its progress

_threads: "dict[Worker, _Thread]" = {}


def start(effect: "StartWorker | AskWorker", shell: "Shell") -> None:
    if effect.worker not in _threads:
        _threads[effect.worker] = _Thread(effect.worker, shell)


def ask(request: "AskWorker", shell: "Shell") -> "Callable[[], object]":
    start(request, shell)
    return _threads[request.worker].ask(request)


def stop(effect: "StopWorker", shell: "Shell") -> None:
    if effect.worker in _threads:
        _threads[effect.worker].end(_("it was stopped"))


class _Thread:
    def __init__(self, worker: "Worker", shell: "Shell") -> None:
        self._worker, self._shell = worker, shell
        self._silent_seconds = self._last_id = 0
        self._has_spoken = False
        self._pending: "dict[int, AskWorker]" = {}
        self._thread = window.Worker.new(app_url("worker.js"), options(type="module"))
        self._thread.onmessage, self._thread.onerror = self._received, self._failed
        first = options(package=worker.package, touchPoints=window.navigator.maxTouchPoints)
        first.language = window.language.forWorker()
        self._thread.postMessage(first)
        self._watchdog = window.setInterval(self._watch, 1000)
        shell.send(WorkerProgress(worker, 0.01))

    def ask(self, request: "AskWorker") -> "Callable[[], object]":
        """Buffers and files travel beside the JSON. The worker takes a copy of a buffer, so it can
        be sent again, and reads a file for itself."""
        request_id = self._last_id = self._last_id + 1
        self._pending[request_id] = request
        plain, buffers, files = {}, window.Object.new(), window.Object.new()
        for name, value in request.arguments.items():
            if hasattr(value, "arrayBuffer"):
                setattr(files, name, value)
            elif hasattr(value, "slice"):
                setattr(buffers, name, value.slice(0))
            else:
                plain[name] = value
        message = options(id=request_id, operation=request.operation, json=json.dumps(plain))
        message.buffers, message.files = buffers, files
        self._thread.postMessage(message, window.Object.values(buffers))

        def cancel() -> None:
            if self._pending.pop(request_id, None):
                self._thread.postMessage(options(id=request_id, operation="cancel"))

        return cancel

    def end(self, cause: str) -> None:
        self._thread.onmessage = self._thread.onerror = None
        self._thread.terminate()
        window.clearInterval(self._watchdog)
        del _threads[self._worker]
        pending, self._pending = self._pending, {}
        self._shell.send(WorkerProgress(self._worker, 0))
        for request_id in sorted(pending):
            self._shell.answer(pending[request_id], None, WorkerError(cause))

    def _received(self, event: "Event") -> None:
        message, self._silent_seconds, self._has_spoken = event.data, 0, True
        if message.kind == "starting":
            self._shell.send(WorkerProgress(self._worker, message.share))
        elif message.kind == "dead":
            self.end(words_of(message))
        elif message.kind != "alive" and message.id in self._pending:
            reply = json.loads(long_value(message, "json"))
            for name in window.Object.keys(message.buffers):
                reply[name] = getattr(message.buffers, name)
            error = ValueError(reply["cause"]) if message.kind == "failed" else None
            error = NewerVersion() if message.kind == "newer" else error
            self._shell.answer(self._pending.pop(message.id), reply, error)

    def _failed(self, event: "Event") -> None:
        event.preventDefault()
        cause = "unloadable" if window.navigator.onLine else "unreachable"
        self.end(fault_words("" if self._has_spoken else cause, "worker.js"))

    def _watch(self) -> None:
        is_starting = self._worker.started < 1
        self._silent_seconds = self._silent_seconds + 1 if self._pending or is_starting else 0
        if self._silent_seconds > (_PATIENCE_STARTING if is_starting else _PATIENCE_WORKING):
            self.end(fault_words("stalled" if self._worker.started < _DOWNLOADED else "silent"))
