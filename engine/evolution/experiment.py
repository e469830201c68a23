"""An experiment: one set of settings, trained from nothing on each of several seeds in turn."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from engine.evolution import trainer
from engine.evolution.history import Record
from engine.evolution.run import Run
from engine.evolution.warm_up import warm_up
from engine.messages import Curve
from engine.players.champion import Champion
from engine.players.training_settings import MAX_SEED

_POINTS = 40


class Row(NamedTuple):
    """A record with its species counted."""

    generation: int
    seconds: float
    best_fitness: float
    mean_fitness: float
    losing_lines: int
    loss_chance: float
    rating: int
    species: int


@dataclass(frozen=True)
class Experiment:
    settings: dict[str, Any]  # with the first seed; the others follow it
    seeds: int
    generations: int  # at most, for each seed
    histories: tuple[tuple[Row, ...], ...] = ()  # for each seed that has begun
    run: Run | None = None  # of the last of those, unless it has ended
    best: Champion | None = None  # of those that have ended

    @property
    def ended(self) -> tuple[tuple[Row, ...], ...]:
        return self.histories[:-1] if self.run else self.histories

    @property
    def is_finished(self) -> bool:
        return len(self.ended) >= self.seeds

    @property
    def proofs(self) -> list[int | None]:
        """For each seed that has ended, the generation that could not lose."""
        return [None if rows[-1].losing_lines else rows[-1].generation for rows in self.ended]

    @property
    def champion(self) -> Champion | None:
        """With the fewest losing lines, and the earliest seed among equals."""
        if self.run and all(self._lines < rows[-1].losing_lines for rows in self.ended):
            return trainer.playable(self.run, self.run.champion)
        return self.best

    @property
    def _lines(self) -> int:
        return self.histories[-1][-1].losing_lines

    def seed(self, index: int) -> int:
        return int(self.settings["seed"] + index) % (MAX_SEED + 1)


def step(experiment: Experiment, clock: Callable[[], float]) -> Experiment:
    """One generation more. A seed ends at its proof, or at the limit."""
    warm_up(experiment.settings)
    ended, began = experiment.ended, clock()
    run = experiment.run or trainer.start(
        experiment.settings | {"seed": experiment.seed(len(ended))}
    )
    run = trainer.step(run)
    run = trainer.timed(run, max(clock() - began, 0))
    rows = (*(experiment.histories[-1] if experiment.run else ()), row_of(run.records[-1]))
    experiment = replace(experiment, histories=(*ended, rows), run=run)
    if run.champion.audit.unbeatable or run.generation >= experiment.generations:
        return replace(experiment, run=None, best=experiment.champion)
    return experiment


def row_of(record: Record) -> Row:
    return Row(*record[:-1], len(record.species))


def curve_of(experiment: Experiment) -> Curve:
    """Losing lines over the seeds that have ended, or else in the first. A proof stays at zero."""
    histories = experiment.ended or experiment.histories
    longest = max(map(len, histories))
    shown = np.linspace(1, longest, min(_POINTS, longest)).round().astype(int).tolist()
    across = [[rows[min(generation, len(rows)) - 1] for rows in histories] for generation in shown]
    lines = [[row.losing_lines for row in rows] for rows in across]
    pace = median(rows[-1].seconds / len(rows) for rows in histories)
    return {
        "generation": shown,
        "seconds": [round(generation * pace, 2) for generation in shown],
        "losing_lines": [median(counts) for counts in lines],
        "fewest": [min(counts) for counts in lines],
        "most": [max(counts) for counts in lines],
    }


def as_csv(settings: dict[str, Any], histories: Iterable[tuple[int, Sequence[Row]]]) -> str:
    """A line for each seed and generation. No cell needs quoting, or holds a person's text."""
    table: list[Sequence[object]] = [("game", "algorithm", "seed", *Row._fields)]
    for seed, rows in histories:
        table += [(settings["game"], settings["algorithm"], seed, *row) for row in rows]
    return "".join(",".join(map(str, cells)) + "\r\n" for cells in table)


def csv_of(experiment: Experiment) -> str:
    seeded = [(experiment.seed(index), rows) for index, rows in enumerate(experiment.histories)]
    return as_csv(experiment.settings, seeded)
