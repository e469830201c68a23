"""The training workers: a coordinator, which holds the run, and helpers that share its tasks."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from engine.app.evolving.flow import Done, Failed, Message, Step

    class Worker(Protocol):
        """Starts with its first request. It fails its requests if it dies or never gets ready."""

        started: float  # from 0, also once dead or stopped, to 1

        @property
        def is_busy(self) -> bool: ...

        def request(
            self,
            operation: str,
            arguments: Message,
            done: Callable[[Message], object],
            failed: Callable[[str, bool], object],
        ) -> int: ...

        def stop(self) -> None: ...


MAX_WORKERS = 4
HELPER_IDLE_SECONDS = 20
COORDINATOR_IDLE_SECONDS = 180  # outlasts a game, since starting again takes seconds
_HELPER_DEATHS = 3  # in a row, after which the pool makes do with what it has


class WorkerDied(Exception):
    """The coordinator is gone, and the open run with it. The message is the cause."""


def justified_workers(cores: int, gigabytes: float) -> int:
    """A worker for each gigabyte and each core, with one core spared where there are over two."""
    return max(1, min(MAX_WORKERS, cores - 1 if cores > 2 else cores, int(gigabytes)))


class _Batch:
    def __init__(self, operation: str, tasks: "list[Message]", done: "Done", failed: "Failed"):
        self.operation, self.tasks, self.done, self.failed = operation, tasks, done, failed
        self.queue = list(range(len(tasks)))
        self.replies: "dict[int, Message]" = {}


class Pool:
    def __init__(self, make_worker: "Callable[[], Worker]", clock: "Callable[[], float]") -> None:
        self.coordinator = make_worker()
        self._make_worker, self._clock = make_worker, clock
        self._helpers: "list[Worker]" = []
        self._helper_deaths = 0
        self._batch: "_Batch | None" = None
        self._coordinator_used = self._helpers_used = clock()

    def call(self, operation: str, arguments: "Message") -> "Step":
        """Asks the coordinator. Raises WorkerDied, or ValueError if the request is refused."""

        def step(done: "Done", failed: "Failed") -> None:
            def answered(reply: "Message") -> None:
                self._coordinator_used = self._clock()
                done(reply)

            self.coordinator.request(
                "evolution." + operation,
                arguments,
                answered,
                lambda cause, died: failed(WorkerDied(cause) if died else ValueError(cause)),
            )

        return step

    def spread(self, operation: str, tasks: "list[Message]") -> "Step":
        """Queues stateless tasks for whichever workers are free, and gives the replies in order."""

        def step(done: "Done", failed: "Failed") -> None:
            self._batch = _Batch("evolution." + operation, tasks, done, failed)
            self._dispatch()

        return step

    def warm_up(self) -> None:
        if not self.coordinator.started and not self.coordinator.is_busy:
            self.call("ready", {})(lambda reply: None, lambda error: None)

    def enlist(self, size: int) -> int:
        """Aims for `size` workers, replacing dead ones, and returns how many can work now."""
        self._helpers_used = self._clock()
        while len(self._helpers) > size - 1:
            self._helpers.pop().stop()
        while len(self._helpers) < size - 1:
            self._helpers.append(self._make_worker())
        for helper in self._helpers:
            if not (helper.started or helper.is_busy) and self._helper_deaths < _HELPER_DEATHS:
                helper.request("evolution.ready", {}, self._helper_ready, self._helper_failed)
        return 1 + len(self._free_helpers())

    def release_idle(self) -> None:
        """To be called every few seconds."""
        if self._batch or self.coordinator.is_busy:
            return
        now = self._clock()
        if now - self._helpers_used > HELPER_IDLE_SECONDS:
            self.enlist(1)
            self._helper_deaths = 0
        if now - self._coordinator_used > COORDINATOR_IDLE_SECONDS and self.coordinator.started:
            self.coordinator.stop()

    def _free_helpers(self) -> "list[Worker]":
        return [helper for helper in self._helpers if helper.started and not helper.is_busy]

    def _helper_ready(self, reply: "Message") -> None:
        self._dispatch()

    def _helper_failed(self, cause: str, died: bool) -> None:
        self._helper_deaths += 1

    def _dispatch(self) -> None:
        batch = self._batch
        free = self._free_helpers() + ([] if self.coordinator.is_busy else [self.coordinator])
        while batch and batch.queue and free:
            self._assign(free.pop(0), batch, batch.queue.pop(0))

    def _assign(self, worker: "Worker", batch: _Batch, index: int) -> None:
        is_helper = worker is not self.coordinator

        def done(reply: "Message") -> None:
            if is_helper:
                self._helper_deaths = 0
            batch.replies[index] = reply
            if batch is self._batch and len(batch.replies) == len(batch.tasks):
                self._batch = None
                batch.done([batch.replies[each] for each in range(len(batch.tasks))])
            else:
                self._dispatch()

        def failed(cause: str, died: bool) -> None:
            if is_helper and died:
                self._helper_deaths += 1
                batch.queue.append(index)
                self._dispatch()
            elif batch is self._batch:
                self._batch = None
                batch.failed(WorkerDied(cause) if died else ValueError(cause))

        worker.request(batch.operation, batch.tasks[index], done, failed)
