"""Decides, a job at a time, what the workers do next: save, answer the lab, or breed.

The page shows only what has been saved, so nothing that the player has seen can be lost.
"""

from engine.app.evolving.flow import start
from engine.app.evolving.open_run import OpenRun
from engine.app.evolving.pool import Pool, WorkerDied
from engine.app.evolving.preferences import Preferences
from engine.app.evolving.shelf import Saved, Shelf
from engine.players.training_settings import RESTARTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from engine.app.evolving.flow import Done, Failed, Flow, Message, Step

    class Lock(Protocol):
        """The right to train, which one tab holds at a time."""

        held: bool
        contended: bool  # asked for, while another tab has it

        def request(self, changed: Callable[[], object]) -> None: ...

        def release(self) -> None:
            """Gives it up if it is held."""

    class Device(Protocol):
        lock: Lock
        workers: int  # as many as its cores and memory justify

        def clock(self) -> float: ...


_ATTEMPTS = 3
_SAVE_SECONDS = (0.5, 3.0)  # the shortest and longest time between saves
_WORK_PER_SAVE = 20  # between those bounds, saving takes one part in this many
_WORTH_HELPERS = 20  # generations: a helper takes longer to start than fewer take to breed


class Trainer:
    def __init__(
        self, pool: Pool, shelf: Shelf, preferences: Preferences, device: "Device"
    ) -> None:
        self.pool, self.shelf, self.preferences, self.device = pool, shelf, preferences, device
        self.on_change: "Callable[[], object]" = lambda: None
        self.algorithm = ""
        self.continuous = False
        self.workers = 1  # that shared the last generation
        self.failure = ""
        self._due = 0
        self._past_proof = False  # asked to go on with an unbeatable champion
        self._run: "OpenRun | None" = None
        self._errands: "list[tuple[str, Message, bool, Done, Failed]]" = []
        self._working = False
        self._leading = False  # holds the lock, and has read the latest save since getting it
        self._deaths = 0
        self._save_at = 0.0

    @property
    def saved(self) -> "Saved | None":
        """The current algorithm's run, or None while it is being read."""
        return self.shelf.runs.get(self.algorithm)

    @property
    def generation(self) -> int:
        return self.saved.progress.generation if self.saved and self.saved.progress else 0

    @property
    def unbeatable_at(self) -> "int | None":
        return self.saved.progress.unbeatable_at if self.saved and self.saved.progress else None

    @property
    def is_training(self) -> bool:
        return self._wants_more() or bool(self._run and self._run.unsaved)

    @property
    def has_errands(self) -> bool:
        return bool(self._errands)

    def settings(self) -> "Message":
        """The settings in force. A population keeps those that it was started with."""
        settings = self.preferences.settings(self.algorithm)
        if self.saved and self.saved.progress:
            settings.update({name: self.saved.progress.settings[name] for name in RESTARTING})
        return settings

    def use(self, algorithm: str) -> None:
        """Swaps to an algorithm's run. The one under way is saved first."""
        if algorithm != self.algorithm:
            self.algorithm, self.failure = algorithm, ""
            self._due = self.preferences.due(algorithm)
            self._leading = self._past_proof = False
            self.refresh()

    def refresh(self) -> None:
        """Takes in whatever another tab has saved."""
        start(self._load())

    def warm_up(self) -> None:
        """Starts the coordinator during a game, so that it is ready by the end."""
        if self.unbeatable_at is None and self.settings()["generations_per_game"]:
            self.pool.warm_up()

    def game_played(self) -> None:
        if self.unbeatable_at is None and not self.continuous:
            earned = self.settings()["generations_per_game"]
            owed = max(self._due, self.preferences.due(self.algorithm))  # to other tabs too
            self._set_due(max(owed, self.generation) + earned)
            self._retry()

    def train(self) -> None:
        self.continuous, self._past_proof = True, self.unbeatable_at is not None
        self._retry()

    def pause(self) -> None:
        self.continuous = False
        self._set_due(0)
        self._wake()

    def reset(self) -> None:
        """Erases the current algorithm's run, unless a newer version wrote it."""
        if self.saved and not self.saved.is_newer:
            self._stop()
            self._set_due(0)
            start(self._erase())

    def ask(self, operation: str, arguments: "Message", of_run: bool = False) -> "Step":
        """Puts a question to the coordinator between generations. Raises ValueError."""

        def step(done: "Done", failed: "Failed") -> None:
            self._errands.append((operation, arguments, of_run, done, failed))
            self._wake()

        return step

    def _set_due(self, generation: int) -> None:
        self._due = generation
        self.preferences.set_due(self.algorithm, generation)

    def _retry(self) -> None:
        self.failure, self._deaths = "", 0
        self._wake()

    def _stop(self) -> None:
        self.continuous, self._due, self._run = False, 0, None

    def _erase(self) -> "Flow[None]":
        yield from self.shelf.erase(self.algorithm)
        self._retry()

    def _load(self) -> "Flow[None]":
        algorithm, was_leading = self.algorithm, self._leading
        before = self.saved
        yield from self.shelf.load(algorithm)
        is_own = self._run and self._run.base is self.saved
        if was_leading and algorithm == self.algorithm and self.saved is not before and not is_own:
            self._stop()  # another tab has reset or restored the run
        self._wake()

    def _wants_more(self) -> bool:
        saved, run = self.saved, self._run
        if not saved or saved.fault:
            return False
        generation, proven = self.generation, self.unbeatable_at
        if run and run.base is saved:
            generation, proven = run.status["generation"], run.status["unbeatable_at"]
        if proven is not None:
            return self.continuous and self._past_proof
        return self.continuous or generation < self._due

    def _wake(self) -> None:
        if not self._working:
            self._working = True
            start(self._work())
        self.on_change()

    def _work(self) -> "Flow[None]":
        while True:
            job = self._next_job()
            if job is None:
                break
            try:
                yield from job
            except WorkerDied as death:
                self._run = None
                self._deaths += 1
                if self._deaths >= _ATTEMPTS:
                    self._give_up(str(death))
            except ValueError as error:
                self._give_up(str(error))
        self._working = False
        if self._wants_more():
            self.device.lock.request(self._wake)
        else:
            self._leading = False
            if self.saved:
                self.continuous, self._due = False, 0
            self.device.lock.release()
        self.on_change()

    def _next_job(self) -> "Flow[None] | None":
        if self._run and not self.pool.coordinator.started:
            self._run = None
        run, saved, wanted = self._run, self.saved, self._wants_more()
        if run and run.unsaved:
            is_time = self.device.clock() >= self._save_at
            if is_time or not wanted or run.base is not saved:
                return self._save(run)
        if not saved:
            return None
        is_open = run and run.base is saved
        if self._errands:
            return self._open(saved) if self._errands[0][2] and not is_open else self._answer()
        if saved.needs_mending and not (is_open or self.failure):
            return self._open(saved)
        if not (wanted and self.device.lock.held):
            return None
        if not self._leading:
            return self._take_lead()
        return self._breed(run) if run and is_open else self._open(saved)

    def _take_lead(self) -> "Flow[None]":
        algorithm = self.algorithm
        yield from self.shelf.load(algorithm)
        self._leading = algorithm == self.algorithm
        self._save_at = self.device.clock() + _SAVE_SECONDS[0]

    def _open(self, saved: Saved) -> "Flow[None]":
        self._run = None
        settings = self.settings()
        request = {"settings": settings, "snapshot": saved.population}
        try:
            if saved.fault:
                raise ValueError(saved.fault)
            opened = yield self.pool.call("open", request)
            if opened["algorithm"] != settings["algorithm"]:
                raise ValueError("it belongs to another algorithm")
            self._run = OpenRun(self.pool, saved, opened)
        except ValueError as error:
            if saved.population is None and not saved.fault:
                raise
            saved.fault = str(error)
            saved.is_newer = "newer version" in saved.fault
            if self._errands and self._errands[0][2]:
                self._errands.pop(0)[4](ValueError("the saved population cannot be used"))
        self.on_change()

    def _breed(self, run: OpenRun) -> "Flow[None]":
        size = self.preferences.workers()
        if not size:  # NEAT's generation is nearly all breeding, which cannot be shared
            is_long = self.continuous or self._due - self.generation >= _WORTH_HELPERS
            size = self.device.workers if is_long and run.algorithm != "neat" else 1
        self.workers = self.pool.enlist(size)
        yield from run.breed(self.settings(), self.workers)

    def _save(self, run: OpenRun) -> "Flow[None]":
        began = self.device.clock()
        if not (yield from run.save(self.shelf)):
            if run is self._run:
                self._stop()
            yield from self.shelf.load(run.algorithm)
        now = self.device.clock()
        soonest, latest = _SAVE_SECONDS
        self._save_at = now + min(max((now - began) * _WORK_PER_SAVE, soonest), latest)
        self._deaths = 0
        self.on_change()

    def _answer(self) -> "Flow[None]":
        operation, arguments, _, done, failed = self._errands[0]
        try:
            reply = yield self.pool.call(operation, arguments)
        except ValueError as error:
            self._errands.pop(0)
            failed(error)
        else:
            self._errands.pop(0)
            done(reply)

    def _give_up(self, cause: str) -> None:
        self._stop()
        self.failure, self._deaths = cause, 0
        errands, self._errands = self._errands, []
        for errand in errands:
            errand[4](ValueError(f"the worker could not run: {cause}"))
