"""The one way to wait: a coroutine awaits a request to the page, or another task.

Unlike asyncio on the page this needs no timer. So a background tab, whose timers are slowed,
trains at full speed, and a test can stop between any two events.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine, Generator
    from typing import Any

    Work = Coroutine[Any, Any, object]


class Effect:
    """Something for the page to do."""


class Future:
    """A value or an error that is still to come."""

    is_done = False
    waiting: "tuple[Task, ...]" = ()

    def __await__(self) -> "Generator[Future, None, Any]":
        if not self.is_done:
            yield self
        if self._error is not None:
            raise self._error
        return self._value

    __iter__ = __await__  # MicroPython's name for it

    def settle(self, value: object = None, error: "Exception | None" = None) -> None:
        waiting, self.waiting = self.waiting, ()
        self.is_done, self._value, self._error = True, value, error
        for task in waiting:
            task.resume(self)


class Request(Effect, Future):
    """An effect that the page answers. Awaiting it sends it."""


class Cancel(Effect):
    def __init__(self, request: Request) -> None:
        self.request = request


class Task(Future):
    """Runs at once, as far as its first wait. An error that it does not catch is a bug."""

    def __init__(self, work: "Work", emit: "Callable[[Effect], None]") -> None:
        self._work, self._emit = work, emit
        self._awaited: "Future | None" = None
        self.resume(None)

    def resume(self, settled: "Future | None") -> None:
        if settled is not self._awaited:
            return  # cancelled meanwhile
        self._awaited = None
        try:
            awaited = self._awaited = self._work.send(None)
        except StopIteration as end:
            self.settle(end.value)
            return
        awaited.waiting += (self,)
        if isinstance(awaited, Request):
            self._emit(awaited)

    def cancel(self) -> None:
        """Stops it where it is waiting. One that is running can only be on its way to its end."""
        awaited, self._awaited = self._awaited, None
        if isinstance(awaited, Request):
            self._emit(Cancel(awaited))
        if awaited:
            self._work.close()


class Job:
    """At most one task, for whatever subject it was last given. So a late answer cannot land."""

    def __init__(self, start: "Callable[[Work], Task]") -> None:
        self.subject: object = None
        self._start = start
        self._task: "Task | None" = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.is_done

    def follow(self, subject: object, work: "Callable[[], Work]") -> None:
        """Starts `work` afresh if the subject has changed. With None there is nothing to do."""
        if subject != self.subject:
            self.cancel()
            self.subject = subject
            self._task = None if subject is None else self._start(work())

    async def wait(self) -> None:
        """For ever, if the task is cancelled."""
        if self._task:
            await self._task

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self.subject = self._task = None
