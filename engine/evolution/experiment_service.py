"""A worker's operations on an experiment."""

from collections.abc import Generator

from engine.evolution import experiment as experiments
from engine.evolution.experiment import Experiment
from engine.evolution.results import with_results, write_results
from engine.evolution.service import report_on
from engine.messages import (
    ChampionReport,
    Clock,
    CsvPart,
    ExperimentCsvRequest,
    ExperimentProgress,
    ExperimentRequest,
    ExperimentService,
    Nothing,
)
from engine.players.experiments import read_experiment
from engine.spreadsheet import csv_line, kept_as_text

_SECONDS_A_SAVE = 2
_last: dict[tuple[str, bytes], Experiment] = {}  # so that going on does not read it again


def advance(request: ExperimentRequest, clock: Clock) -> Generator[None, None, ExperimentProgress]:
    experiment, began = _read(request), clock()
    while not experiment.is_finished:
        experiment = experiments.step(experiment, clock)
        if clock() - began >= _SECONDS_A_SAVE or experiment.run is None:
            break
        yield None
    results = write_results(experiment)
    _last.clear()
    _last[_plan_of(experiment), results] = experiment
    return {
        "proofs": experiment.proofs,
        "generation": experiment.run.generation if experiment.run else 0,
        "curve": experiments.curve_of(experiment),
        "results": results,
    }


def csv(request: ExperimentCsvRequest, clock: Clock) -> CsvPart:
    """Its part of a table of several: its history, between its name and some of its settings."""
    experiment, settings = _read(request), request["settings"]
    name = kept_as_text(read_experiment(request["record"]).name)
    values = [str(experiment.settings[setting]) for setting in settings]
    head, *rows = [line.split(",") for line in experiments.csv_of(experiment).splitlines()]
    return {
        "head": csv_line(["experiment", *head, *settings]),
        "rows": "".join(csv_line([name, *row, *values]) for row in rows),
    }


def champion(request: ExperimentRequest, clock: Clock) -> ChampionReport:
    best = _read(request).champion
    if best is None:
        raise ValueError("nothing has been trained yet")
    return report_on(best)


def check(request: ExperimentRequest, clock: Clock) -> Nothing:
    _read(request)
    return {}


def _read(request: ExperimentRequest) -> Experiment:
    record, results = read_experiment(request["record"]), request.get("results")
    plan = Experiment(record.settings, record.seeds, record.generations)
    if results is None:
        return plan
    return _last.get((_plan_of(plan), results)) or with_results(plan, results)


def _plan_of(experiment: Experiment) -> str:
    return repr((sorted(experiment.settings.items()), experiment.seeds, experiment.generations))


OPERATIONS = dict(
    [
        ExperimentService.advance.served_by(advance),
        ExperimentService.csv.served_by(csv),
        ExperimentService.champion.served_by(champion),
        ExperimentService.check.served_by(check),
    ]
)
