"""The page's end of a Pyodide worker: requests go out with an id, and a stale reply is dropped."""

import json

import js
from jsffi import JsProxy

from page.dom import app_url, on, options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from page.dom import Event

    Listener = Callable[[dict[str, Any]], object]
    # Called with the cause, and whether the worker died, in which case trying again may help.
    Failure = Callable[[str, bool], object]

# Seconds of silence after which a worker counts as dead. Starting may include a slow download.
_PATIENCE_STARTING = 120
_PATIENCE_WORKING = 20


class Worker:
    """Starts on demand, and again after it has died or been stopped."""

    def __init__(self, packages: "tuple[str, ...]" = ()) -> None:
        self.packages = packages
        self.started = 0.0  # how far start-up has come, from 0 to 1
        self.on_start_progress: "Callable[[], object]" = lambda: None
        self._thread: "Any" = None
        self._watchdog = 0
        self._silent_seconds = 0
        self._last_id = 0
        self._pending: "dict[int, tuple[Listener, Failure, Listener | None]]" = {}

    @property
    def is_starting(self) -> bool:
        return self._thread is not None and self.started < 1

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def start(self) -> None:
        if self._thread is not None:
            return
        self._silent_seconds = 0
        self._thread = js.Worker.new(app_url("worker.js"), options(type="module"))
        self._thread.onmessage = self._received
        on(self._thread, "error", self._crashed)
        self._thread.postMessage(options(packages=list(self.packages)))
        self._watchdog = js.setInterval(self._watch, 1000)
        self.on_start_progress()

    def stop(self) -> None:
        """Releases the worker's memory. Requests under way get no answer."""
        if self._thread is not None:
            self._thread.onmessage = None
            self._thread.terminate()
            js.clearInterval(self._watchdog)
        self._thread, self.started, self._pending = None, 0.0, {}
        self.on_start_progress()

    def request(
        self,
        operation: str,
        arguments: "dict[str, Any]",
        done: "Listener",
        failed: "Failure",
        progress: "Listener | None" = None,
    ) -> int:
        """Asks for an operation such as "search.choose", and returns an id for `cancel`.

        Top-level ArrayBuffers, in either direction, travel beside the JSON. The worker takes over
        a copy of each, so the same request can be made again.
        """
        self.start()
        self._last_id += 1
        self._pending[self._last_id] = (done, failed, progress)
        plain, buffers = {}, js.Object.new()
        for name, value in arguments.items():
            if isinstance(value, JsProxy):
                setattr(buffers, name, value.slice(0))
            else:
                plain[name] = value
        message = options(id=self._last_id, operation=operation, json=json.dumps(plain))
        message.buffers = buffers
        self._thread.postMessage(message, js.Object.values(buffers))
        return self._last_id

    def cancel(self, request_id: int) -> None:
        if self._pending.pop(request_id, None):
            self._thread.postMessage(options(id=request_id, operation="cancel"))

    def _received(self, event: "Event") -> None:
        message = event.data
        self._silent_seconds = 0
        if message.kind == "starting":
            self.started = message.share
            self.on_start_progress()
        elif message.kind == "dead":
            self._died(message.cause)
        elif message.id in self._pending:
            done, failed, progress = self._pending[message.id]
            reply = json.loads(message.json)
            for name in js.Object.keys(message.buffers):
                reply[name] = getattr(message.buffers, name)
            if message.kind == "progress":
                if progress:
                    progress(reply)
            elif message.kind == "done":
                del self._pending[message.id]
                done(reply)
            elif message.kind == "failed":
                del self._pending[message.id]
                failed(reply["cause"], False)

    def _crashed(self, event: "Event") -> None:
        event.preventDefault()
        if event.target == self._thread:
            self._died("its files could not be loaded" if self.started < 1 else "it crashed")

    def _watch(self) -> None:
        self._silent_seconds = self._silent_seconds + 1 if self._pending or self.is_starting else 0
        if self._silent_seconds > (_PATIENCE_STARTING if self.is_starting else _PATIENCE_WORKING):
            self._died("it stopped answering")

    def _died(self, cause: str) -> None:
        pending = self._pending
        self.stop()
        for request_id in sorted(pending):
            pending[request_id][1](cause, True)
