"""Runs an experiment as the lab does, and writes its champion and its history to files."""

import time
from functools import partial
from pathlib import Path
from typing import Any

from engine.evolution.audit import audit, table_of
from engine.evolution.experiment import Experiment, csv_of, step
from engine.evolution.problem import problem_for
from engine.players.champion import Champion, read_champion, write_champion
from engine.players.experiments import proofs_in_words
from engine.players.training_settings import checked

from .. import files
from ..terminal import tell
from .destinations import Destinations

_REPORT_EVERY = 10
_HISTORY = files.csv_kind("a history of training", ("game", "algorithm", "seed", "generation"))


def train(
    changes: dict[str, Any],
    seeds: int,
    generations: int,
    out: Path | None,
    csv: Path | None,
    force: bool = False,
) -> None:
    """Each seed stops at its proof. Raises ValueError or OSError with the cause.

    Whatever stops it early, such as Ctrl-C, is raised once the results so far have been written.
    """
    experiment = Experiment(checked(changes), seeds, generations)
    destinations = Destinations(out, files.CHAMPION, csv, _HISTORY, force)
    destinations.check(experiment.settings["game"], lambda data: read_champion(data).network.game)
    try:
        while not experiment.is_finished:
            experiment = step(experiment, time.perf_counter)
            _report(experiment)
    finally:
        with files.uninterrupted():
            _save(experiment, destinations)


def _report(experiment: Experiment) -> None:
    row, seed = experiment.histories[-1][-1], experiment.seed(len(experiment.histories) - 1)
    prefix = f"Seed {seed}: " if experiment.seeds > 1 else ""
    if row.generation % _REPORT_EVERY == 0 or not experiment.run:
        tell(
            f"{prefix}Generation {row.generation}: losing lines {row.losing_lines}; "
            f"loses {row.loss_chance:.2%} to a random mover"
        )
    if not row.losing_lines:
        tell(f"{prefix}Proven unbeatable at generation {row.generation}")
    if experiment.is_finished and experiment.seeds > 1:
        tell(proofs_in_words(experiment.proofs))


def _save(experiment: Experiment, destinations: Destinations) -> None:
    if not experiment.histories:
        tell("Stopped before the first generation ended, so nothing was written")
        return
    champion = experiment.champion
    destinations.save(
        partial(_save_champion, champion) if champion else None,
        lambda: csv_of(experiment),
        "" if experiment.is_finished else _how_far(experiment),
    )


def _how_far(experiment: Experiment) -> str:
    seed, row = experiment.seed(len(experiment.histories) - 1), experiment.histories[-1][-1]
    return (
        f"Stopped after generation {row.generation} of seed {seed}, with {len(experiment.ended)} "
        f"of {experiment.seeds} seeds finished. The results are partial."
    )


def _save_champion(champion: Champion, out: Path, force: bool) -> str:
    text = write_champion(champion)

    def objection(data: bytes) -> str:
        old, new = read_champion(data), read_champion(text)
        if old.network.game != new.network.game:
            return f"{out} holds a champion of another game, and was kept"
        if _weakness(old) < _weakness(new):
            return f"{out} holds a better champion, and was kept"
        return ""

    where = files.save(out, files.CHAMPION, text, None if force else objection)
    return f"Wrote the champion of generation {champion.generation} to {where}"


def _weakness(champion: Champion) -> tuple[float, ...]:
    """By a fresh audit, in training's own order: losing lines, and then against a random mover, the
    chance of losing and the chance of not winning."""
    found = audit(problem_for(champion.network.game), table_of(champion.network))
    losses, wins = round(sum(found.loss_chance), 9), round(sum(found.win_chance), 9)
    return sum(found.losing_lines), losses, -wins
