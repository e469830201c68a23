"""The app's end of a worker, which starts on demand, and again once it has died or been stopped."""

from engine.app.effects import Sleep
from engine.app.events import Event
from engine.app.tasks import Effect, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

_IDLE_SECONDS = 60


class WorkerError(Exception):
    """The worker is gone, and whatever it held. The message is the cause."""


class Worker:
    def __init__(self, emit: "Callable[[Effect], None]", package: str = "") -> None:
        self.package = package  # to load beside the engine
        self.started = 0.0  # how far start-up has come, from 0 to 1
        self.requests = 0  # under way
        self._emit = emit

    async def ask(self, operation: str, arguments: "Mapping[str, object]") -> "Any":
        """The reply to an operation such as "search.choose": engine/messages.py has their types.

        Raises WorkerError, or a ValueError with the cause if the request is refused.
        """
        self.requests += 1
        try:
            return await AskWorker(self, operation, arguments)
        finally:
            self.requests -= 1

    def stop(self) -> None:
        """Releases its memory. Requests under way fail."""
        self.started = 0
        self._emit(StopWorker(self))

    async def stop_later(self) -> None:
        """It takes seconds to start, so it waits a while in case it is wanted again."""
        await Sleep(_IDLE_SECONDS)
        self.stop()


class AskWorker(Request):
    def __init__(self, worker: Worker, operation: str, arguments: "Mapping[str, object]") -> None:
        self.worker = worker
        self.operation = operation
        self.arguments = arguments


class StartWorker(Effect):
    """Ahead of its first request."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker


class StopWorker(Effect):
    def __init__(self, worker: Worker) -> None:
        self.worker = worker


class WorkerProgress(Event):
    def __init__(self, worker: Worker, started: float) -> None:
        self.worker = worker
        self.started = started
