"""Trains matchboxes or Q-learning as the page does, and writes the learner and its history."""

import time
from functools import partial
from pathlib import Path

from engine.documents import parse
from engine.learning.course import Course, Point
from engine.learning.file import FORMAT, KINDS, read_learner, write_learner
from engine.learning.learner import Learner
from engine.players.training_settings import MAX_SEED
from engine.rules import Game
from engine.spreadsheet import csv_line

from .. import files
from ..terminal import tell
from .destinations import Destinations

_COLUMNS = ("game", "algorithm", "seed", "games", "teacher", "seconds")
_COLUMNS_OF_AUDIT = ("losing_lines", "loss_chance", "milestones")
_REPORT_EVERY = 10  # audits


def _read(data: bytes) -> Learner:
    return read_learner(parse(data, FORMAT.max_bytes))


_LEARNER = files.Kind("a learner", ".json", _read)
_HISTORY = files.csv_kind("a history of a learner", _COLUMNS[:4])

Audits = list[tuple[Learner, list[Point]]]  # for each seed: its learner at the last of its points


def teach(
    algorithm: str,
    game: Game,
    changes: dict[str, object],
    seeds: range,
    games: int,
    out: Path | None,
    csv: Path | None,
    force: bool = False,
) -> None:
    """Each seed plays all the games. Raises ValueError or OSError with the cause.

    Whatever stops it early, such as Ctrl-C, is raised once the results so far have been written.
    """
    destinations = Destinations(out, _LEARNER, csv, _HISTORY, force)
    destinations.check(game.key, lambda data: _read(data).game.key)
    audits: Audits = []
    is_finished = False
    try:
        for seed in seeds:
            learner = KINDS[algorithm](game, seed % (MAX_SEED + 1))
            learner.settings |= changes
            prefix = f"Seed {learner.seed}: " if len(seeds) > 1 else ""
            _train(Course(learner), games, audits, prefix)
        is_finished = True
        if len(seeds) > 1:
            proven = sum(not points[-1].losing_lines for _learner, points in audits)
            tell(f"{proven} of {len(seeds)} seeds are proven unbeatable after game {games}")
    finally:
        with files.uninterrupted():
            _save(audits, destinations, is_finished)


def _train(course: Course, games: int, audits: Audits, prefix: str) -> None:
    place, points = len(audits), list[Point]()
    while not points or points[-1].games < games:
        began = time.perf_counter()
        for _game in range(min(course.batch, games - course.learner.games) if points else 0):
            course.learner.practise()
        audit = course.audit()
        course.seconds += time.perf_counter() - began
        point = course.record(audit)
        is_proof = not point.losing_lines and all(each.losing_lines for each in points)
        points = [*points, point]
        audits[place:] = [(course.learner.copy(), points)]  # in one step, which Ctrl-C cannot split
        if len(points) % _REPORT_EVERY == 1 or point.games == games:
            tell(
                f"{prefix}Game {point.games}: losing lines {point.losing_lines}; "
                f"loses {point.loss_chance:.2%} to a random mover"
            )
        if is_proof:
            tell(f"{prefix}Proven unbeatable at game {point.games}")


def _save(audits: Audits, destinations: Destinations, is_finished: bool) -> None:
    if not audits:
        tell("Stopped before the first game, so nothing was written")
        return
    last = audits[-1][0]
    stop = f"Stopped after game {last.games} of seed {last.seed}. The results are partial."
    best = min(audits, key=lambda each: _weakness(each[1][-1]))[0]
    save = partial(_save_learner, best)
    destinations.save(save, lambda: _csv_of(audits), "" if is_finished else stop)


def _weakness(point: Point) -> tuple[float, int]:
    """Matchboxes keep many unlikely losing lines, so the chance of losing says more."""
    return point.loss_chance, point.losing_lines


def _save_learner(learner: Learner, out: Path, force: bool) -> str:
    def weakness(each: Learner) -> tuple[float, int]:
        course = Course(each)
        return _weakness(course.record(course.audit()))

    def objection(data: bytes) -> str:
        old = _read(data)
        if old.game is not learner.game:
            return f"{out} holds a learner of another game, and was kept"
        if weakness(old) < weakness(learner):
            return f"{out} holds a better learner, and was kept"
        return ""

    where = files.save(out, _LEARNER, write_learner(learner), None if force else objection)
    return f"Wrote the learner of seed {learner.seed}, after game {learner.games}, to {where}"


def _csv_of(audits: Audits) -> str:
    lines = [csv_line([*_COLUMNS, *_COLUMNS_OF_AUDIT])]
    for learner, points in audits:
        for point in points:
            cells = [learner.game.key, learner.name, learner.seed, point.games]
            cells += [learner.settings["teacher"], f"{point.seconds:.3f}", point.losing_lines]
            cells += [f"{point.loss_chance:.6f}", " ".join(point.milestones)]
            lines.append(csv_line([str(cell) for cell in cells]))
    return "".join(lines)
