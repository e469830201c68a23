"""Teaches Ultimate's network by self-play, from random weights, and writes its weights.

python -m tools.tuning.ultimate engine/search/ultimate/network.txt
"""

import argparse
import math
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numba import njit

from engine.search.ultimate import features
from engine.search.ultimate.network import SCALE

from .adam import Adam
from .self_play import play
from .tables import Array, inputs, sums_for

GAMES_A_ROUND = 4096
ROUNDS_KEPT = 6  # positions of one game are much alike, so each batch draws on many
LESSONS_A_POSITION = 2
BATCH = 2048
FIRST_RATE, LAST_RATE = 1.5e-3, 1e-5
DEPTHS = (1, 2, 3, 3, 3, 3, 4, 4, 4, 4)  # of the search in self-play, as the rounds go by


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
        self.weights -= rate * self.adam.step(slope)
        return error


@njit(fastmath={"reassoc", "contract"})
def _slopes(
    weights: Array, signs: Array, floors: Array, rows: Array, values: Array
) -> tuple[Array, float]:
    """Nine inputs in ten are zero, so plain loops beat a product of matrices."""
    slopes, squared = np.zeros_like(weights), 0.0
    for row, value in zip(rows, values):
        given, sums = np.flatnonzero(row), np.zeros_like(signs)
        for at in given:
            count = np.float32(row[at])
            for unit in range(len(sums)):
                sums[unit] += count * weights[at, unit]
        error = np.tanh((np.maximum(sums, floors) * signs).sum() / SCALE) - value
        blame = (sums > floors) * signs * np.float32(error)
        for at in given:
            count = np.float32(row[at])
            for unit in range(len(sums)):
                slopes[at, unit] += count * blame[unit]
        squared += error * error
    return slopes, squared / len(values)


def train(patterns: int, rounds: int, seed: int) -> Iterator[Array]:
    """The weights after each round."""
    random = np.random.default_rng(seed)
    learner = Learner(patterns, random)
    kept: deque[tuple[Array, Array, Array]] = deque(maxlen=ROUNDS_KEPT)
    for done in range(rounds):
        depth = DEPTHS[len(DEPTHS) * done // rounds]
        kept.append(play(sums_for(learner.unit_weights()), GAMES_A_ROUND, depth, random))
        small, target, values = (np.concatenate(part) for part in zip(*kept))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 + math.cos(math.pi * done / rounds)) / 2
        batches = LESSONS_A_POSITION * len(kept[-1][0]) // BATCH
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
    parser.add_argument("--patterns", type=int, default=32, choices=range(2, 65, 2), metavar="EVEN")
    parser.add_argument("--rounds", type=int, default=220, help=f"of {GAMES_A_ROUND} games each")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    options = f"--patterns {given.patterns} --rounds {given.rounds} --seed {given.seed}"
    for weights in train(given.patterns, given.rounds, given.seed):
        write_weights(given.out, weights, options)


if __name__ == "__main__":
    main()
