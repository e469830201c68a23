"""Teaches Ultimate's network by self-play, and writes its weights.

python -m tools.tuning.ultimate OUT                   from random weights
python -m tools.tuning.ultimate OUT --start EARLIER   from those, with any more patterns added
"""

import argparse
import math
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numba import njit

from engine.search.ultimate import features
from engine.search.ultimate.network import SCALE

from .adam import Adam
from .self_play import play
from .tables import Array, inputs, sums_for

GAMES_A_ROUND, THREADS = 4096, 2
ROUNDS_KEPT = 20  # positions of one game are much alike, so each batch draws on many
LESSONS_A_POSITION = 8
BATCH = 4096
FIRST_RATE, LAST_RATE = 5e-4, 1e-5
DEPTHS = (1, 2, 3, 4, 4, 5, 5, 5, 5, 5)  # of the search in self-play, as the rounds go by
RARE, USUAL = 0.01, 0.05  # an input's mean square


class Learner:
    """Each pattern is used as eight rectified units, one for each symmetry, and the patterns add
    to and subtract from the value by turns. One more column of weights is a plain linear term."""

    def __init__(self, patterns: int, random: np.random.Generator) -> None:
        self.turns = np.array([features.turned_input(at) for at in range(9 * features.FACTS)]).T
        self.weights = random.normal(0, 0.02, (9 * features.FACTS, patterns + 1)).astype(np.float32)
        self.weights[:, -1] = 0
        self.signs = np.array([1, -1] * (4 * patterns) + [1], np.float32)
        self.floors = np.array([0] * (8 * patterns) + [-np.inf], np.float32)
        self.adam = Adam(self.weights)
        self.pace: Array = np.ones((len(self.weights), 1), np.float32)

    def start_from(self, weights: Array) -> None:
        """Any patterns beyond those come in pairs that cancel, and so change no value yet."""
        known = weights.shape[1] - 1
        self.weights[:, 1:-1:2] = self.weights[:, :-1:2]
        self.weights[:, :known], self.weights[:, -1] = weights[:, :-1], weights[:, -1]

    def set_pace(self, rows: Array) -> None:
        """A common input's weights move the value in most positions, so they learn more slowly."""
        common = np.square(rows, dtype=np.float32).mean(axis=0)[self.turns].mean(axis=0)
        self.pace = np.sqrt(USUAL / np.maximum(common, RARE))[:, None]

    def unit_weights(self) -> Array:
        """In whole units of 1/SCALE, so that learning allows for the rounding."""
        whole = np.rint(self.weights * SCALE)
        return np.hstack([*whole[self.turns, :-1], whole[:, -1:]])

    def learn(self, rows: Array, values: Array, rate: float) -> float:
        """One step of Adam on the cross-entropy. Returns the mean squared error before it."""
        by_unit, error = _slopes(self.unit_weights(), self.signs, self.floors, rows, values)
        slope = np.zeros_like(self.weights)
        for turn, part in zip(self.turns, np.split(by_unit[:, :-1], 8, axis=1)):
            slope[turn, :-1] += part
        slope[:, -1] = by_unit[self.turns, -1].sum(axis=0)
        self.weights -= rate * self.pace * self.adam.step(slope)
        return error


@njit(nogil=True, fastmath={"reassoc", "contract"})
def _slopes(
    weights: Array, signs: Array, floors: Array, rows: Array, values: Array
) -> tuple[Array, float]:
    """Nine inputs in ten are zero, so plain loops beat a product of matrices."""
    slopes, squared = np.zeros_like(weights), 0.0
    sums, units = np.zeros_like(signs), range(len(signs))
    for row, value in zip(rows, values):
        given, total = np.flatnonzero(row), np.float32(0)
        sums[:] = 0
        for at in given:
            count, weight = np.float32(row[at]), weights[at]
            for unit in units:
                sums[unit] += count * weight[unit]
        for unit in units:
            total += max(sums[unit], floors[unit]) * signs[unit]
        error = np.float32(np.tanh(total / SCALE) - value)
        blame = (sums > floors) * signs * error
        for at in given:
            count, slope = np.float32(row[at]), slopes[at]
            for unit in units:
                slope[unit] += count * blame[unit]
        squared += float(error * error)
    return slopes, squared / len(values)


def train(patterns: int, rounds: int, seed: int, start: Array | None = None) -> Iterator[Array]:
    """The weights after each round, in which it learns from earlier games while it plays more."""
    random = np.random.default_rng(seed)
    learner, depths = Learner(patterns, random), DEPTHS if start is None else DEPTHS[-1:]
    if start is not None:
        learner.start_from(start)
    kept: deque[tuple[Array, Array, Array]] = deque(maxlen=ROUNDS_KEPT * THREADS)

    def new_games(done: int) -> Iterator[tuple[Array, Array, Array]]:
        sums, depth = sums_for(learner.unit_weights()), depths[len(depths) * done // rounds]
        return pool.map(partial(play, sums, GAMES_A_ROUND // THREADS, depth), random.spawn(THREADS))

    with ThreadPoolExecutor(THREADS) as pool:
        games = new_games(0)
        for done in range(rounds):
            kept.extend(games)
            if done + 1 < rounds:
                games = new_games(done + 1)
            small, target, values = (np.concatenate(part) for part in zip(*kept))
            sample = random.integers(len(values), size=10 * BATCH)
            learner.set_pace(inputs(small[sample], target[sample]))
            fall = (1 + math.cos(math.pi * done / rounds)) / 2
            rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * fall
            batches = LESSONS_A_POSITION * len(values) // (ROUNDS_KEPT * BATCH)
            errors = [
                learner.learn(inputs(small[rows], target[rows]), values[rows], rate)
                for rows in random.integers(len(values), size=(batches, BATCH))
            ]
            unexplained = np.mean(errors) / np.var(values)
            print(f"round {done + 1} of {rounds}: {unexplained:.1%} unexplained", file=sys.stderr)
            yield learner.weights


def write_weights(file: Path, weights: Array, options: str) -> None:
    header = f"Written by `python -m tools.tuning.ultimate {options}`."
    np.savetxt(file, np.rint(weights * SCALE).astype(int), "%d", header=header)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write after each round")
    parser.add_argument("--patterns", type=int, default=48, choices=range(2, 65, 2), metavar="EVEN")
    parser.add_argument("--rounds", type=int, default=220, help=f"of {GAMES_A_ROUND} games each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, metavar="EARLIER", help="a file of weights")
    given = parser.parse_args()
    start = np.loadtxt(given.start, np.float32) / SCALE if given.start else None
    if start is not None and start.shape[1] - 1 > given.patterns:
        parser.error(f"{given.start} has {start.shape[1] - 1} patterns, and none can be dropped")
    options = f"--patterns {given.patterns} --rounds {given.rounds} --seed {given.seed}"
    options += " --start EARLIER" if given.start else ""
    for weights in train(given.patterns, given.rounds, given.seed, start):
        write_weights(given.out, weights, options)


if __name__ == "__main__":
    main()
