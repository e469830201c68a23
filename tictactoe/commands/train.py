"""Runs an experiment as the lab does, and writes its champion and its history to files."""

import os
import time
from pathlib import Path
from typing import Any

from engine.evolution.experiment import Experiment, csv_of, step
from engine.players.champion import write_champion
from engine.players.experiments import proofs_in_words
from engine.players.training_settings import checked

from ..terminal import tell

_REPORT_EVERY = 10


def train(
    changes: dict[str, Any], seeds: int, generations: int, out: Path | None, csv: Path | None
) -> None:
    """Each seed stops at its proof. Raises ValueError or OSError with the cause."""
    experiment = Experiment(checked(changes), seeds, generations)
    if not (out or csv):
        raise ValueError("give --out FILE for the champion, --csv FILE for the history, or both")
    if out and csv and out.resolve() == csv.resolve():
        raise ValueError("--out and --csv name the same file")
    for path in filter(None, (out, csv)):
        _check_writable(path)
    while not experiment.is_finished:
        experiment = step(experiment, time.perf_counter)
        _report(experiment)
    if out and experiment.best:
        _write_whole(out, write_champion(experiment.best))
        tell(f"Wrote the champion of generation {experiment.best.generation} to {out}")
    if csv:
        _write_whole(csv, csv_of(experiment))
        tell(f"Wrote the history to {csv}")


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


def _check_writable(out: Path) -> None:
    """Fails before the training rather than after it."""
    if out.exists() and not out.is_file():
        raise OSError(f"cannot write {out}: it is not an ordinary file")
    if not out.parent.is_dir():
        raise OSError(f"cannot write {out}: there is no folder {out.parent}")
    if not os.access(out.parent, os.W_OK):
        raise OSError(f"cannot write {out}: its folder is read-only")


def _write_whole(out: Path, text: str) -> None:
    draft = out.with_name(f".{out.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(text.encode())
        draft.replace(out)
    finally:
        draft.unlink(missing_ok=True)
