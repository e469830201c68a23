"""The operations that a worker offers the page.

One worker holds the open run. It replaces that run only once a generation is complete, so a
cancelled step changes nothing. `warm`, `evaluate` and `audit` need no run, and suit any worker.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np

from engine.documents import is_whole
from engine.evolution import experiment, pictures, tasks, trainer
from engine.evolution.arrays import Ints
from engine.evolution.audit import Audit, audit, losing_games, table_of
from engine.evolution.behaviour import BATCH, behaviours_of, tables_of
from engine.evolution.course import course_of, portrait_of
from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.encodings.substrate import HasSubstrate
from engine.evolution.history import ChampionGenome
from engine.evolution.problem import SEATS, problem_for
from engine.evolution.run import Run
from engine.evolution.snapshot import read_records, read_snapshot, write_snapshot
from engine.evolution.substrate_picture import substrate_picture
from engine.evolution.warm_up import warm_up
from engine.messages import (
    AuditSummary,
    BredRun,
    ChampionReport,
    ChampionRequest,
    Clock,
    EvolutionService,
    File,
    History,
    HistoryRequest,
    KeptChampions,
    Nothing,
    OpenedRun,
    OpenRequest,
    PlayersGames,
    Portrait,
    RunSettings,
    RunSnapshot,
    RunStatus,
    Snapshot,
    SplitRequest,
    SubstratePicture,
    SubstrateRequest,
    Task,
    TaskResult,
    Text,
)
from engine.players.champion import Champion, champion_data, read_champion
from engine.players.training_settings import NAMING, RESTARTING, checked, consequence
from engine.text import _

_SLICE_SECONDS = 0.03
_MAX_PARTS = 16


@dataclass
class _Held:
    run: Run | None = None
    stamps: list[bytes] = field(default_factory=list)  # of the tasks that are out
    split_at: float = 0.0

    def open_run(self) -> Run:
        if self.run is None:
            raise ValueError("no run is open")
        return self.run

    def hold(self, run: Run) -> RunStatus:
        self.run, self.stamps = run, []
        return _status(run)


_held = _Held()


def open_run(request: OpenRequest, clock: Clock) -> OpenedRun:
    """Resumes `snapshot`, or starts afresh. A resumed run takes only the harmless `settings`."""
    changes = request.get("settings", {})
    if request.get("snapshot") is None:
        run = trainer.start(changes)
    else:
        run = read_snapshot(_bytes(request.get("snapshot"), "snapshot"))
        fixed = {name: run.settings[name] for name in (*NAMING, *RESTARTING)}
        run = replace(run, settings=checked(changes, run.settings) | fixed)
    return {**_held.hold(run), "settings": run.settings}


def configure(request: RunSettings, clock: Clock) -> RunSettings:
    run = _held.open_run()
    settings = checked(request.get("settings"), run.settings)
    if consequence(run.settings, settings) != "harmless":
        raise ValueError("those settings need a new population")
    _held.run = replace(run, settings=settings)
    return {"settings": settings}


def warm(request: RunSettings, clock: Clock) -> Nothing:
    """Gets ready for a run with these `settings`, so that its first generation does not wait."""
    warm_up(checked(request.get("settings")))
    return {}


def step(request: PlayersGames, clock: Clock) -> Generator[None, None, BredRun]:
    """Like `merge`, it takes the player's `wins`, and whether it comes `after_game`."""
    run, began = _start_generation(clock)
    behaviours = yield from _evaluate(
        run.encoding, run.settings["activation"], run.population.genomes, clock
    )
    if _held.open_run().population is not run.population:
        raise ValueError("the run changed during the generation")
    return _finish_generation(request, behaviours, began, clock)


def split(request: SplitRequest, clock: Clock) -> dict[str, Any]:
    run, began = _start_generation(clock)
    parts = min(_whole(request.get("parts", 1), "parts", 1, _MAX_PARTS), run.settings["population"])
    made = tasks.make_tasks(run, parts)
    _held.stamps, _held.split_at = [tasks.stamp(task) for task in made], began
    return {"parts": parts, **{f"task{part}": task for part, task in enumerate(made)}}


def evaluate(request: Task, clock: Clock) -> Generator[None, None, TaskResult]:
    task = _bytes(request.get("task"), "task")
    behaviours = yield from _evaluate(*tasks.read_task(task), clock)
    return {"result": tasks.stamp(task) + behaviours.tobytes()}


def merge(request: dict[str, Any], clock: Clock) -> BredRun:
    size = _held.open_run().settings["population"]
    if not _held.stamps:
        raise ValueError("no tasks are out")
    results = [
        _bytes(request.get(f"result{part}"), f"result{part}") for part in range(len(_held.stamps))
    ]
    behaviours = tasks.merge_results(_held.stamps, results, size)
    return _finish_generation(cast(PlayersGames, request), behaviours, _held.split_at, clock)


def save(request: Nothing, clock: Clock) -> RunSnapshot:
    run = _held.open_run()
    return {**_status(run), "snapshot": write_snapshot(run)}


def check(request: Snapshot, clock: Clock) -> OpenedRun:
    """Reads a snapshot in full without opening it, as before restoring a backup."""
    run = read_snapshot(_bytes(request.get("snapshot"), "snapshot"))
    return {**_status(run), "settings": run.settings}


def champion(request: ChampionRequest, clock: Clock) -> ChampionReport:
    run = _held.open_run()
    kept = _chosen(run, request)
    return _describe(trainer.playable(run, kept), tables_of(kept.behaviour), kept.audit)


def portrait(request: ChampionRequest, clock: Clock) -> Portrait:
    run = _held.open_run()
    return portrait_of(run, _chosen(run, request))


def champions(request: Nothing, clock: Clock) -> KeptChampions:
    return {"champions": [_summary(c.generation, c.audit) for c in _held.open_run().champions]}


def audit_file(request: File, clock: Clock) -> ChampionReport:
    return report_on(read_champion(_bytes(request.get("file"), "file")))


def report_on(shown: Champion) -> ChampionReport:
    table = table_of(shown.network)
    return _describe(shown, table, audit(problem_for(shown.network.game), table))


def history(request: HistoryRequest, clock: Clock) -> History:
    if request.get("snapshot") is None:
        records = _held.open_run().records
    else:
        records = read_records(_bytes(request.get("snapshot"), "snapshot"))
    return pictures.history_picture(records, _whole(request.get("points", 60), "points", 2, 1000))


def csv(request: Nothing, clock: Clock) -> Text:
    run = _held.open_run()
    rows = [experiment.row_of(record) for record in run.records]
    return {"text": experiment.as_csv(run.settings, [(run.settings["seed"], rows)])}


def substrate(request: SubstrateRequest, clock: Clock) -> SubstratePicture:
    run = _held.open_run()
    encoding, genome = run.encoding, _chosen(run, request).genome
    if genome is None or not isinstance(encoding, HasSubstrate):
        raise ValueError("this network has no substrate")
    return substrate_picture(
        encoding.substrate(genome),
        run.settings["activation"],
        _whole(request.get("links", 120), "links", 0, 10_000),
        _whole(request.get("cell", 4), "cell", 0, 8),
        encoding.finds_neurons,
    )


def _evaluate(
    encoding: AnyEncoding, activation: str, genomes: Sequence[Any], clock: Clock
) -> Generator[None, None, Ints]:
    batches, rested = [behaviours_of(encoding, activation, [])], clock()
    for start in range(0, len(genomes), BATCH):
        batches.append(behaviours_of(encoding, activation, genomes[start : start + BATCH]))
        if clock() - rested >= _SLICE_SECONDS:
            yield None
            rested = clock()
    return np.vstack(batches)


def _start_generation(clock: Clock) -> tuple[Run, float]:
    run = _held.open_run()
    warm_up(run.settings)
    return run, clock()


def _finish_generation(
    request: PlayersGames, behaviours: Ints, began: float, clock: Clock
) -> BredRun:
    wins, after_game = request.get("wins", []), request.get("after_game", False)
    run = trainer.advance(_held.open_run(), behaviours, wins, after_game)
    status = _held.hold(trainer.timed(run, max(clock() - began, 0)))
    return {**status, "is_mending": after_game and trainer.is_still_mending(run, wins)}


def _chosen(run: Run, request: ChampionRequest) -> ChampionGenome:
    if request.get("generation") is None:
        return run.champion
    for kept in run.champions:
        if kept.generation == request["generation"]:
            return kept
    raise ValueError(_("no champion of that generation is kept"))


def _status(run: Run) -> RunStatus:
    return {
        "algorithm": run.settings["algorithm"],
        "generation": run.generation,
        "seconds": run.seconds,
        "species": len(run.population.species),
        "best_fitness": run.records[-1].best_fitness if run.records else None,
        "unbeatable_at": run.unbeatable_at,
        "champion": _summary(run.champion.generation, run.champion.audit),
        "course": course_of(run),
    }


def _summary(generation: int, strength: Audit) -> AuditSummary:
    return {
        "generation": generation,
        "rating": strength.rating,
        "losing_lines": sum(strength.losing_lines),
        "losing_lines_as": dict(zip(SEATS, strength.losing_lines)),
        "loss_chance": sum(strength.loss_chance) / 2,
        "loss_chance_as": dict(zip(SEATS, strength.loss_chance)),
        "win_chance": sum(strength.win_chance) / 2,
    }


def _describe(shown: Champion, table: Ints, strength: Audit) -> ChampionReport:
    game = problem_for(shown.network.game).game
    games = {seat: losing_games(game, table, seat) for seat in SEATS}
    return {
        "champion": _summary(shown.generation, strength),
        "data": champion_data(shown),
        "losing_line": {seat: games[seat][0] for seat in SEATS},
        "losing_openings": {seat: games[seat][1] for seat in SEATS},
    }


def _bytes(value: bytes | str | None, name: str) -> bytes:
    if isinstance(value, str) and name == "file":
        return value.encode(errors="replace")
    if not isinstance(value, bytes):
        raise ValueError(f"the request has no {name}")
    return value


def _whole(value: int, name: str, low: int, high: int) -> int:
    if not is_whole(value, low, high):
        raise ValueError(f"{name} must be a whole number from {low} to {high}")
    return value


OPERATIONS = dict(
    [
        EvolutionService.open.served_by(open_run),
        EvolutionService.configure.served_by(configure),
        EvolutionService.warm.served_by(warm),
        EvolutionService.step.served_by(step),
        EvolutionService.split.served_by(split),
        EvolutionService.evaluate.served_by(evaluate),
        EvolutionService.merge.served_by(merge),
        EvolutionService.save.served_by(save),
        EvolutionService.check.served_by(check),
        EvolutionService.champion.served_by(champion),
        EvolutionService.portrait.served_by(portrait),
        EvolutionService.champions.served_by(champions),
        EvolutionService.audit.served_by(audit_file),
        EvolutionService.history.served_by(history),
        EvolutionService.csv.served_by(csv),
        EvolutionService.substrate.served_by(substrate),
    ]
)
