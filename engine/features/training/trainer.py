"""Runs the workers, one job at a time: saving, answering the lab, and breeding. See `_serve`.

Only a saved champion is played. Generations since the save would be bred again, just the same.
"""

from engine.app.tasks import Future
from engine.app.workers import WorkerError, services
from engine.documents import NewerVersion
from engine.features.training.goal import Goal
from engine.features.training.lock import Lock
from engine.features.training.open_run import OpenRun
from engine.features.training.plan import TrainingPlan
from engine.features.training.pool import Pool, justified_workers
from engine.features.training.run_store import RunStore, SavedRun
from engine.players import run_name
from engine.players.training_settings import NAMING, RESTARTING
from engine.rules.catalog import game_from_key
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from engine.app.app import App
    from engine.messages import PlayersGames, RunStatus, TrainingSettings
    from engine.rules.match import Match

_ATTEMPTS = 3
_SOONEST_SAVE, _LATEST_SAVE = 0.5, 3.0  # in seconds since the last one
_WORK_PER_SAVE = 20  # between those bounds, saving takes one part in this many
_WORTH_HELPERS = 20  # generations: a helper takes longer to start than fewer take to breed


class _Query(Future):
    def __init__(self, operation: str, arguments: "Mapping[str, object]", of_run: bool) -> None:
        self.operation, self.arguments, self.of_run = operation, arguments, of_run


class Trainer:
    def __init__(self, app: "App", runs: RunStore, plan: TrainingPlan) -> None:
        self._app, self._clock, self._runs, self._plan = app, app.device.clock, runs, plan
        self.pool, self.lock = Pool(app), Lock(app, self._wake)
        # The lab's questions to the coordinator, which wait for the end of a generation. Those
        # that are "of the run" have it opened first. They raise ValueError with the cause.
        self.ask = services(lambda name, request: self._query(name, request, False)).evolution
        self.ask_of_run = services(lambda name, request: self._query(name, request, True)).evolution
        self.game = self.algorithm = self.name = ""  # of the current run
        self.workers = 1  # that shared the last generation
        self.failure = ""  # why it gave up
        self.starts = 0  # how often the run has been replaced, by a reset or from another tab
        self._allowed: "int | None" = None
        self._goal = Goal(plan, self._clock)
        self._run: "OpenRun | None" = None
        self._queries: "list[_Query]" = []
        self._is_working = self._should_warm = False
        self._has_read_under_lock = False  # so no other tab can have trained the run since
        self._deaths = 0  # of the coordinator, since the last save
        self._save_at = 0.0

    @property
    def saved(self) -> "SavedRun | None":
        """The current run, or None while it is being read."""
        return self._runs.runs.get(self.name)

    @property
    def generation(self) -> int:
        return self.saved.summary.generation if self.saved and self.saved.summary else 0

    @property
    def status(self) -> "RunStatus | None":
        """Of the current run while the coordinator holds it, with what has yet to be saved."""
        return self._run.status if self._run and self._run.base is self.saved else None

    @property
    def unbeatable_at(self) -> "int | None":
        return self.saved.summary.unbeatable_at if self.saved and self.saved.summary else None

    @property
    def continuous(self) -> bool:
        """Train has been pressed."""
        return self._goal.is_continuous

    @property
    def is_training(self) -> bool:
        run = self._run
        return self._wants_more() or bool(run and (run.unsaved or run.is_breeding))

    @property
    def is_learning(self) -> bool:
        """Whether it trains because of a game, and not because Train was pressed."""
        return self.is_training and bool(self._goal.due) and not self.continuous

    @property
    def started(self) -> float:
        """How far the coordinator's start has come, from 0 to 1."""
        return self.pool.coordinator.started

    @property
    def has_queries(self) -> bool:
        return bool(self._queries)

    @property
    def waits_for_another_tab(self) -> bool:
        return self.lock.is_held_elsewhere

    def settings(self) -> "TrainingSettings":
        """The settings in force. A population keeps those that it was started with."""
        settings = self._plan.settings(self.game, self.algorithm)
        if self.saved and self.saved.summary:
            settings.update({name: self.saved.summary.settings[name] for name in RESTARTING})
        return settings

    def use(self, game: str, algorithm: str) -> None:
        """Swaps to another run. The one under way is saved first."""
        if (game, algorithm) != (self.game, self.algorithm):
            self._goal.switch(run_name(game, algorithm), game == self.game)
            self.game, self.algorithm, self.name = game, algorithm, run_name(game, algorithm)
            self.failure, self._has_read_under_lock = "", False
            self.refresh()

    def refresh(self) -> None:
        """Takes in whatever another tab has saved."""
        self.loading = self._app.start(self._load())

    def warm_up(self) -> None:
        """Opens the run during a game, so that it is ready by the end."""
        if self.unbeatable_at is None and self.settings()["generations_per_game"]:
            self._should_warm = True
            self._wake()

    def game_played(self, won: "Match | None") -> None:
        """`won` is the game, if the player has beaten this run's champion."""
        if won:
            self._plan.add_win(self.name, won)
        if self.unbeatable_at is None and not self.continuous:
            self._goal.earn(self.generation, self.settings()["generations_per_game"])
            self._retry()

    def train(self) -> None:
        self._goal.train(self.unbeatable_at is not None)
        self.lock.request()  # at once, so that the page can say if another tab is training
        self._retry()

    def pause(self) -> None:
        self._goal.cancel()
        self._wake()

    def allow(self, generation: "int | None") -> None:
        """Continuous training waits at that generation, so that a person can keep up."""
        before, self._allowed = self._allowed, generation
        if self.continuous and generation != before:
            self._wake()

    def reset(self) -> None:
        """Erases the current run, unless a newer version wrote it."""
        if self.saved and not self.saved.is_newer:
            self._run = None
            self.starts += 1
            self._goal.cancel()
            self._plan.forget(self.name)
            self._app.start(self._erase())

    def follow(self) -> None:
        self.pool.follow(self._is_working)

    async def _query(
        self, operation: str, arguments: "Mapping[str, object]", of_run: bool
    ) -> object:
        query = _Query(operation, arguments, of_run)
        self._queries.append(query)
        self._wake()
        return await query

    def _retry(self) -> None:
        self.failure, self._deaths = "", 0
        self._wake()

    def _stop(self) -> None:
        self._run = None
        self._goal.drop()

    async def _erase(self) -> None:
        await self._runs.erase(self.name)
        self._retry()

    async def _load(self) -> None:
        name, was_training, before = self.name, self._has_read_under_lock, self.saved
        await self._runs.load(name)
        is_own = self._run and self._run.base is self.saved
        if name == self.name and before and self.saved is not before and not is_own:
            if self._has_gone_back(before):
                self.starts += 1
            if was_training:
                self._stop()  # another tab has reset or restored the run
        self._wake()

    def _has_gone_back(self, before: SavedRun) -> bool:
        return bool(before.summary and self.generation <= before.summary.generation)

    def _is_held_back(self, run: OpenRun) -> bool:
        allowed = self._allowed if self.continuous else None
        return allowed is not None and run.status["generation"] >= allowed

    def _wants_more(self) -> bool:
        saved, run = self.saved, self._run
        if not saved or saved.fault:
            return False
        generation, proven = self.generation, self.unbeatable_at
        if run and run.base is saved:
            generation, proven = run.status["generation"], run.status["unbeatable_at"]
        return not self._goal.is_met(generation, proven is not None)

    def _current_run(self) -> "OpenRun | None":
        """The one that the coordinator holds, unless that is another or is out of date."""
        run = self._run
        return run if run and run.base is self.saved and run.suits(self.settings()) else None

    # The work. Anything may change during a wait, so each loop looks afresh at what is wanted.

    def _wake(self) -> None:
        if not self._is_working:
            self._is_working = True
            self._app.start(self._work())

    async def _work(self) -> None:
        while True:
            try:
                await self._serve()
                break
            except WorkerError as death:  # a new coordinator goes on from the last save
                self._run = None
                self._deaths += 1
                if self._deaths >= _ATTEMPTS:
                    self._give_up(str(death))
            except ValueError as error:
                self._give_up(str(error))
        self._is_working = False
        if self._wants_more():
            self.lock.request()  # which wakes it again
        else:
            if self.saved:
                self._goal.drop()
            self._has_read_under_lock = False
            self.lock.release()

    async def _serve(self) -> None:
        """Breeds until the goal is met, or it has to wait for the lock or to be allowed."""
        await self._between_generations()
        while self.saved and self._wants_more() and self.lock.is_held:
            if not self._has_read_under_lock:
                await self._read_under_lock()
            elif run := self._current_run():
                if self._is_held_back(run):
                    return
                await self._breed(run)
            else:
                await self._open(self.saved)
            await self._between_generations()

    async def _between_generations(self) -> None:
        """All that needs no lock, the most urgent first."""
        while True:
            if not self.started:
                self._run = None  # the coordinator has died, or has been released
            if self._run and self._is_time_to_save(self._run):
                await self._save(self._run)
            elif not self.saved:
                return
            elif self._queries and self._queries[0].of_run and not self._current_run():
                await self._open(self.saved)
            elif self._queries:
                await self._answer(self._queries[0])
            elif self.saved.needs_repair and not (self._current_run() or self.failure):
                await self._open(self.saved)  # and the save that follows repairs it
            elif self._should_warm:
                await self._warm(self.saved)
            else:
                return

    def _is_time_to_save(self, run: OpenRun) -> bool:
        if not run.unsaved:
            return False
        return (
            self._clock() >= self._save_at or run.base is not self.saved or not self._wants_more()
        )

    async def _read_under_lock(self) -> None:
        name = self.name
        await self._runs.load(name)
        self._has_read_under_lock = name == self.name
        # What a game has earned is usually bred by the latest, and so needs only one save.
        self._save_at = self._clock() + (_SOONEST_SAVE if self.continuous else _LATEST_SAVE)

    async def _warm(self, saved: SavedRun) -> None:
        self._should_warm = False
        if self._wants_more() or self._current_run() or saved.fault or self.failure:
            return
        try:
            await self._open(saved)
            await self.pool.ask.warm({"settings": self.settings()})
        except (WorkerError, ValueError):
            pass  # nobody is waiting for it, and the end of the game tries again

    async def _open(self, saved: SavedRun) -> None:
        self._run = None
        settings = self.settings()
        try:
            if saved.fault:
                raise ValueError(saved.fault)
            opened = await self.pool.ask.open({"settings": settings, "snapshot": saved.population})
            if any(opened["settings"][name] != settings[name] for name in NAMING):
                raise ValueError(_("it belongs to another algorithm"))
            self._run = OpenRun(self.pool, saved, opened)
        except ValueError as error:
            if saved.population is None and not saved.fault:
                raise
            saved.fault = str(error)
            saved.is_newer = saved.is_newer or isinstance(error, NewerVersion)
            if self._queries and self._queries[0].of_run:
                unusable = ValueError(_("the saved population cannot be used"))
                self._queries.pop(0).settle(error=unusable)

    async def _breed(self, run: OpenRun) -> None:
        self.workers = self.pool.resize(self._wanted_workers(), self.settings())
        wins = self._plan.wins(self.name, game_from_key(self.game))
        games: "PlayersGames" = {"wins": [w.moves for w in wins], "after_game": not self.continuous}
        last, deadline = self._goal.limit_of_extras(run.status["generation"])
        is_mending = await run.breed(self.settings(), self.workers, games)
        has_time = run.status["generation"] < last and self._clock() < deadline
        if is_mending and has_time and run.name == self.name:
            self._goal.add_extra()

    def _wanted_workers(self) -> int:
        if chosen := self._plan.workers():
            return chosen
        is_long = self.continuous or self._goal.due - self.generation >= _WORTH_HELPERS
        # Only evaluation is shared, and that is too little of NEAT's generation.
        if not is_long or self.algorithm == "neat":
            return 1
        return justified_workers(self._app.device.cores, self._app.device.gigabytes)

    async def _save(self, run: OpenRun) -> None:
        began = self._clock()
        if not await run.save(self._runs):
            if run is self._run:
                self._stop()
            await self._runs.load(run.name)
        now = self._clock()
        self._save_at = now + min(max((now - began) * _WORK_PER_SAVE, _SOONEST_SAVE), _LATEST_SAVE)
        self._deaths = 0

    async def _answer(self, query: _Query) -> None:
        try:
            reply, error = await self.pool.coordinator.send(query.operation, query.arguments), None
        except ValueError as refusal:
            reply, error = None, refusal
        self._queries.pop(0).settle(reply, error)

    def _give_up(self, cause: str) -> None:
        self._stop()
        self.failure, self._deaths = cause, 0
        queries, self._queries = self._queries, []
        for query in queries:
            query.settle(error=ValueError(_("the worker could not run: {cause}", cause=cause)))
