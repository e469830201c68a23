"""Trains a champion with the page's defaults, and writes it to a file."""

import os
import sys
from pathlib import Path

from engine.evolution import trainer
from engine.evolution.run import Run
from engine.players.champion import MAX_GENERATION, write_champion

_REPORT_EVERY = 10


def train(algorithm: str, seed: int, generations: int, out: Path) -> None:
    """Stops early once the champion cannot lose. Raises ValueError or OSError with the cause."""
    if not 0 <= generations <= MAX_GENERATION:
        raise ValueError(f"generations must be a whole number from 0 to {MAX_GENERATION}")
    run = trainer.start({"algorithm": algorithm, "seed": seed})
    _check_writable(out)
    while run.generation < generations and not run.champion.audit.unbeatable:
        if run.generation % _REPORT_EVERY == 0:
            _report(run)
        run = trainer.step(run)
    _report(run)
    if run.champion.audit.unbeatable:
        print(f"Proven unbeatable at generation {run.unbeatable_at}", file=sys.stderr)
    _write_whole(out, write_champion(trainer.playable(run, run.champion)))
    print(f"Wrote the champion of generation {run.champion.generation} to {out}", file=sys.stderr)


def _report(run: Run) -> None:
    audit = run.champion.audit
    print(
        f"Generation {run.generation}: losing lines {audit.losing_lines[0]} as X and "
        f"{audit.losing_lines[1]} as O; loses {sum(audit.loss_chance) / 2:.2%} to a random mover",
        file=sys.stderr,
    )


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
