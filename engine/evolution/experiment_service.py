"""A worker's operations on an experiment. Each request has its `record`, and any `results`."""

from collections.abc import Callable, Generator

from engine.evolution import experiment as experiments
from engine.evolution.experiment import Experiment
from engine.evolution.results import with_results, write_results
from engine.evolution.service import Clock, Message, report_on
from engine.messages import ChampionReport, ExperimentProgress
from engine.players.experiments import read_experiment

_SECONDS_A_SAVE = 2
_last: dict[tuple[str, bytes], Experiment] = {}  # so that going on does not read it again


def advance(request: Message, clock: Clock) -> Generator[None, None, ExperimentProgress]:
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


def csv(request: Message, clock: Clock) -> Message:
    return {"text": experiments.csv_of(_read(request))}


def champion(request: Message, clock: Clock) -> ChampionReport:
    best = _read(request).champion
    if best is None:
        raise ValueError("nothing has been trained yet")
    return report_on(best)


def check(request: Message, clock: Clock) -> Message:
    _read(request)
    return {}


def _read(request: Message) -> Experiment:
    record, results = read_experiment(request["record"]), request.get("results")
    plan = Experiment(record.settings, record.seeds, record.generations)
    if results is None:
        return plan
    return _last.get((_plan_of(plan), results)) or with_results(plan, results)


def _plan_of(experiment: Experiment) -> str:
    return repr((sorted(experiment.settings.items()), experiment.seeds, experiment.generations))


OPERATIONS: dict[str, Callable[[Message, Clock], object]] = {
    "advance": advance,
    "csv": csv,
    "champion": champion,
    "check": check,
}
