"""The lab's experiments: starting them, running them in turn, and showing them side by side."""

from engine.app.effects import Confirm, Download, Focus
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.app.view import choices
from engine.app.workers import IDLE_SECONDS, Worker, WorkerError
from engine.features.chooser import choose_game, game_button
from engine.features.experiments import words
from engine.features.experiments.store import ExperimentStore, Saved
from engine.features.lab import (
    MAX_SERIES,
    Form,
    Series,
    comparison_chart,
    from_untrained,
    read_typed,
    write_typed,
)
from engine.names import clean_name, shortening
from engine.players import LEARNT_GAMES
from engine.players.audited import AuditedChampion
from engine.players.experiments import MAX_EXPERIMENTS, MAX_NAME, ExperimentRecord
from engine.players.training_settings import DEFAULTS
from engine.rules.catalog import game_from_key
from engine.text import N_, _, listed, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from engine.app.app import App
    from engine.app.view import View
    from engine.features.experiments.panels import ExperimentRow
    from engine.features.lab.feature import Lab
    from engine.features.offline.persistence import Persistence
    from engine.features.training.feature import Training
    from engine.messages import CsvPart, ExperimentRequest, Reply, TrainingSettings
    from engine.rules.game import Game

_FIRST_PLAN = dict(DEFAULTS, seeds=3, generations=200)
_NAME_FIELD = "experiment-name"
_CSV = "experiments.csv"
_AXES = (("generation", N_("By generation")), ("seconds", N_("By training time")))


class Experiments(Feature):
    def __init__(
        self, app: "App", lab: "Lab", training: "Training", persistence: "Persistence"
    ) -> None:
        super().__init__(app)
        self._lab, self._training, self._persistence = lab, training, persistence
        self._store = ExperimentStore(app.records)
        # A worker of its own, so that the opponent never waits for an experiment.
        self._worker = Worker(app.emit, "numpy", IDLE_SECONDS)
        self._service = self._worker.ask.experiment
        self._form = Form(app, "experiment", lambda: _FIRST_PLAN)
        typed = read_typed(app.device.tab_store, _NAME_FIELD)
        self._name, self._is_adding = typed.get("name", ""), "name" in typed
        self._is_loaded = False
        self._queue: "list[int]" = []  # the slots to run, in turn
        self._hidden: "set[int]" = set()  # from the chart
        self._fetching: "set[int]" = set()  # the slots whose champions are on their way
        self._is_exporting = False
        self._problems: "dict[int, str]" = {}
        self._axis = _AXES[0][0]
        self._charted: object = None
        self._loading, self._running = Job(app.start), Job(app.start)

    def follow(self) -> None:
        if self._lab.shown == "experiments" and not self._loading.is_running:
            self._loading.follow(self._training.changes_elsewhere, self._load)
        if not self._running.is_running:
            self._running.cancel()
            self._running.follow(bool(self._queue) or None, self._run)
        subject = (self._on_chart(), self._axis)
        if self._lab.shown == "experiments" and subject != self._charted:
            self._charted = subject
            self._draw(subject[0])

    def fill(self, view: "View") -> None:
        if self._queue:
            view.panels["training-on"] = {}
        if self._lab.shown != "experiments" or not self._is_loaded:
            return
        slots, charted = sorted(self._store.saved), self._on_chart()
        rows = [self._row(self._store.saved[slot], charted) for slot in slots]
        view.panels["experiments"] = {
            "rows": rows,
            "has_results": any(row["has_results"] for row in rows),
            "csv": _("Loading…") if self._is_exporting else _("Export all as CSV"),
            "has_any": bool(slots),
            "can_add": not self._has_form,
            "axes": choices("experiments-by", [(key, _(text)) for key, text in _AXES], self._axis),
        }
        if self._has_form:
            view.panels["new-experiment"] = {
                "name": self._name,
                "shortening": shortening(self._name, MAX_NAME),
                "suggestion": self._suggestion(),
                "game": game_button(self._game),
                "simple": self._form.rows("plan"),
                "advanced": self._form.rows("population", "gauntlet", "fitness"),
                "problem": self._form.problem[1],
            }

    # A new one.

    def on_new(self, slot: str = "") -> None:
        """With the settings of another, if it is named."""
        saved = self._store.saved.get(int(slot)) if slot else None
        if saved and saved.record:
            is_typed = self._form.values not in [_FIRST_PLAN] + self._plans()
            self._form.replace(
                _plan_of(saved.record),
                _("This has replaced what was in the form.") if is_typed else "",
            )
        self._set_form(True, self._name)
        self.app.emit(Focus("new-experiment-title"))

    def on_cancel(self) -> None:
        self._set_form(False, self._name)
        self.app.emit(Focus("add-experiment"))

    def on_name(self, text: str) -> None:
        if self._has_form:  # a field that is hidden may yet report its last change
            if not shortening(self._name, MAX_NAME):
                self.app.say(shortening(text, MAX_NAME))
            self._set_form(True, text[: 4 * MAX_NAME])

    async def on_choose_game(self) -> None:
        def use(key: str) -> None:
            self._form.edit("game", key)

        among = list(map(game_from_key, LEARNT_GAMES))
        await choose_game(self.app, "experiment-game", self._game, use, among)

    def on_edit(self, name: str, text: str) -> None:
        if name == _NAME_FIELD:
            self.on_name(text)
        else:
            before = self._form.problem
            self._form.edit(name, text)
            if self._form.problem != before:  # and not at every key
                self.app.say(self._form.problem[1])

    async def on_start(self) -> None:
        values = self._form.values
        if self._form.problem[1] or not self._has_form:
            self.app.say(self._form.problem[1])
            return
        name = self._unique(clean_name(self._name, MAX_NAME) or self._suggestion())
        plan = {key: values.pop(key) for key in ("seeds", "generations")}
        record = ExperimentRecord(dict(plan, name=name, settings=values, proofs=[], generation=0))
        self._is_adding = False
        saved = await self._store.add(record)
        if not saved:
            self._is_adding = True
            self.app.notify(_("There is room for {n}, so delete one first.", n=MAX_EXPERIMENTS))
            return
        if shortening(self._name, MAX_NAME) or clean_name(self._name, MAX_NAME) not in ("", name):
            self.app.acknowledge(_("It is named “{name}”.", name=name))
        self._set_form(False, "")
        self._persistence.ask()
        self._hidden.discard(saved.slot)
        self.on_toggle(str(saved.slot))
        self.app.emit(Focus(f"experiment-{saved.slot}"))

    @property
    def _game(self) -> "Game":
        return game_from_key(str(self._form.values["game"]))

    @property
    def _has_form(self) -> bool:
        return self._is_adding or not self._store.saved

    def _set_form(self, is_adding: bool, name: str) -> None:
        self._is_adding, self._name = is_adding, name
        write_typed(self.app.device.tab_store, _NAME_FIELD, {"name": name} if is_adding else {})

    def _plans(self) -> "list[TrainingSettings]":
        return [_plan_of(saved.record) for saved in self._store.saved.values() if saved.record]

    def _suggestion(self) -> str:
        return clean_name(listed(words.differences(self._form.values)), MAX_NAME)

    def _unique(self, name: str) -> str:
        taken = [saved.record.name for saved in self._store.saved.values() if saved.record]
        numbered = [f"{name[: MAX_NAME - 5]} ({n})" for n in range(2, MAX_EXPERIMENTS + 3)]
        return [each for each in [name] + numbered if each not in taken][0]

    # Those that are saved.

    def on_toggle(self, slot: str) -> None:
        """Pauses it, at its next save, or has it wait its turn."""
        self._problems.pop(int(slot), None)
        if int(slot) in self._queue:
            self._queue.remove(int(slot))
            self.app.say(_("Paused."))
        else:
            self._queue.append(int(slot))
            self.app.say(_("Running.") if len(self._queue) == 1 else _("Waiting its turn."))

    def on_choose(self, name: str, value: str) -> None:
        if name == "experiments-by":
            self._axis = value
            return
        slot = int(name.rpartition("-")[2])
        if not value:
            self._hidden.add(slot)
            return
        self._hidden.discard(slot)
        if self._store.saved.get(slot) not in self._on_chart():
            self._hidden.add(slot)
            self.app.notify(_("The chart shows {n} at a time.", n=MAX_SERIES))

    async def on_csv(self) -> None:
        if self._is_exporting:
            return
        self._is_exporting = True
        self.app.say(_("Loading…"))
        everything = [self._store.saved[slot] for slot in sorted(self._store.saved)]
        begun = [saved for saved in everything if saved.record and saved.record.curve]
        changed = [words.changed(saved.record.settings) for saved in begun if saved.record]
        # Each row has its own seed already.
        settings = sorted({name for names in changed for name in names if name != "seed"})

        async def part_of(request: "ExperimentRequest") -> "CsvPart":
            record, results = request["record"], request["results"]
            return await self._service.csv(
                {"record": record, "results": results, "settings": settings}
            )

        # All at once, or each would wait for another save of the experiment that is running.
        tasks = [self.app.start(self._ask(saved, part_of)) for saved in begun]
        parts, left_out = [], [self._title(saved) for saved in everything if saved.fault]
        for saved, task in zip(begun, tasks):
            part = await task
            if part:
                parts.append(part)
            else:
                left_out.append(self._title(saved))
        self._is_exporting = False
        if parts:
            self.app.emit(
                Download(_CSV, [parts[0]["head"]] + [part["rows"] for part in parts], "text/csv")
            )
            self.app.acknowledge(_("Exported as {name}.", name=_CSV))
        if left_out:
            self.app.notify(_("Not exported: {names}.", names=listed(left_out)))

    async def on_play(self, slot: str) -> None:
        saved = self._store.saved.get(int(slot))
        if not saved or saved.slot in self._fetching:
            return
        self._fetching.add(saved.slot)
        self.app.say(_("Loading…"))
        report = await self._ask(saved, self._service.champion)
        self._fetching.remove(saved.slot)
        if report:
            self._lab.play_against(AuditedChampion(report, True, self._title(saved)))

    async def on_delete(self, slot: str) -> None:
        saved = self._store.saved.get(int(slot))
        title = _("Delete “{name}”?", name=self._title(saved)) if saved else ""
        if saved and await Confirm(title, _("Its history and champion are erased."), _("Delete")):
            self._queue = [each for each in self._queue if each != saved.slot]
            self._problems.pop(saved.slot, None)
            await self._store.delete(saved.slot)
            self.app.say(_("Deleted."))
            self.app.emit(Focus("add-experiment" if self._store.saved else "new-experiment-title"))

    async def _load(self) -> None:
        await self._store.load()
        self._is_loaded = True

    async def _run(self) -> None:
        while self._queue:
            slot = self._queue[0]
            if not await self._advance(self._store.saved.get(slot)) and slot in self._queue:
                self._queue.remove(slot)

    async def _advance(self, saved: "Saved | None") -> bool:
        """As far as its next save. Says whether there is more to do."""
        if not (saved and saved.record) or saved.record.is_finished:
            return False
        progress = await self._ask(saved, self._service.advance)
        if not progress:
            return False
        record = ExperimentRecord(dict(saved.record.__dict__, **progress))
        if not await self._store.replace(saved, record, progress["results"]):
            await self._store.load()
            if saved.slot in self._store.saved and saved.slot in self._queue:
                self._problems[saved.slot] = _("Another tab has gone on with it.")
            return False
        if record.is_finished:
            self.app.say(_("“{name}” has finished.", name=record.name), words.result(record))
        return not record.is_finished

    async def _ask(
        self, saved: Saved, operation: "Callable[[ExperimentRequest], Awaitable[Reply]]"
    ) -> "Reply | None":
        """None if it fails, with the cause on the experiment's row."""
        self._problems.pop(saved.slot, None)
        try:
            request = await self._store.request(saved)
            try:
                return await operation(request)
            except WorkerError:  # a new worker may do better
                return await operation(request)
        except (WorkerError, ValueError) as error:
            self._problems[saved.slot] = _("That could not be done: {cause}.", cause=error)
            self.app.say(self._problems[saved.slot])
            return None

    # What is on show.

    def _on_chart(self) -> "list[Saved]":
        saved = [self._store.saved[slot] for slot in sorted(self._store.saved)]
        shown = [s for s in saved if s.record and s.record.curve and s.slot not in self._hidden]
        return shown[-MAX_SERIES:]

    def _draw(self, charted: "list[Saved]") -> None:
        series = []
        for record in [saved.record for saved in charted]:
            if record and record.curve:
                result = words.result(record)
                summary = _("{name}: {result}", name=record.name, result=result) if result else ""
                series.append(
                    Series(
                        record.name, from_untrained(record.curve, record.settings["game"]), summary
                    )
                )
        figure = comparison_chart(series, self._axis == "seconds") if series else None
        self._lab.show_figure("experiments", figure)

    def _title(self, saved: Saved) -> str:
        return saved.record.name if saved.record else _("Experiment {n}", n=saved.slot + 1)

    def _row(self, saved: Saved, charted: "list[Saved]") -> "ExperimentRow":
        record, slot = saved.record, saved.slot
        fault = _("It cannot be read: {cause}.", cause=saved.fault) if saved.fault else ""
        state = toggle = ""
        if record and not record.is_finished:
            state = paragraph(self._state(slot), words.progress(record))
            toggle = _("Pause") if slot in self._queue else _("Resume")
        return {
            "slot": slot,
            "id": f"experiment-{slot}",
            "name": self._title(saved),
            "plan": words.plan(record) if record else "",
            "result": words.result(record) if record else "",
            "state": state,
            "share": len(record.proofs) / record.seeds if record else 0,
            "problem": fault or self._problems.get(slot, ""),
            "toggle": toggle,
            "play": _("Loading…") if slot in self._fetching else _("Play it"),
            "is_readable": record is not None,
            "has_results": bool(record and record.curve),
            "box": f"chart-{slot}",
            "is_charted": saved in charted,
        }

    def _state(self, slot: int) -> str:
        if slot not in self._queue:
            return _("Paused.")
        if slot != self._queue[0]:
            return _("Waiting its turn.")
        return _("Starting…") if self._worker.started < 1 else _("Running.")


def _plan_of(record: ExperimentRecord) -> "TrainingSettings":
    return dict(record.settings, seeds=record.seeds, generations=record.generations)
