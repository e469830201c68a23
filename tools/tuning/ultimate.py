"""Teaches Ultimate's network by self-play, from random weights, and writes its weights.

python -m tools.tuning.ultimate engine/search/ultimate/weights.txt
"""

import argparse
import math
import sys
from pathlib import Path

import numpy as np

from engine.search.ultimate import features
from engine.search.ultimate.network import SCALE

from .self_play import Array, Judge, Tables, play

GAMES_AT_ONCE = 256
GAMES_A_ROUND = 2048
BATCH = 512
SHARE_LEARNT_FROM = 0.5  # positions of one game are much alike
FIRST_RATE, LAST_RATE = 1e-3, 2e-5


class Learner:
    """Each pattern is used as eight rectified units, one for each symmetry, and the patterns add
    to and subtract from the value by turns. One more column of weights is a plain linear term."""

    def __init__(self, patterns: int, random: np.random.Generator) -> None:
        self.turns = np.array(features.turned_inputs())
        self.undo_turns = np.argsort(self.turns, axis=1)
        self.weights = random.normal(0, 0.02, (9 * features.FACTS, patterns + 1)).astype(np.float32)
        self.weights[:, -1] = 0
        self.signs = np.array([1, -1] * (4 * patterns) + [1], np.float32)
        self.floors = np.array([0] * (8 * patterns) + [-np.inf], np.float32)
        self.momentum, self.variance = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.steps = 0

    def unit_weights(self) -> Array:
        return np.hstack([*self.weights[self.turns, :-1], self.weights[:, -1:]])

    def learn(self, inputs: Array, values: Array, rate: float) -> float:
        """One step of Adam on the cross-entropy. Returns the mean squared error before it."""
        sums = inputs @ self.unit_weights()
        error = np.tanh(np.maximum(sums, self.floors) @ self.signs) - values
        by_unit = inputs.T @ ((sums > self.floors) * self.signs * error[:, None])
        by_turn = np.split(by_unit[:, :-1], 8, axis=1)
        slope = np.column_stack(
            [
                sum(part[undo] for part, undo in zip(by_turn, self.undo_turns)),
                by_unit[self.turns, -1].sum(axis=0),
            ]
        )
        self.steps += 1
        self.momentum += 0.1 * (slope - self.momentum)
        self.variance += 0.002 * (slope * slope - self.variance)
        spread = np.sqrt(self.variance / (1 - 0.998**self.steps)) + 1e-3
        self.weights -= rate * self.momentum / spread
        return float(np.mean(error * error))


def train(patterns: int, rounds: int, seed: int) -> Array:
    random = np.random.default_rng(seed)
    tables, learner = Tables(), Learner(patterns, random)
    for done in range(rounds):
        judge = Judge(tables, learner.unit_weights(), learner.signs, learner.floors)
        games = [play(judge, GAMES_AT_ONCE, random) for _ in range(GAMES_A_ROUND // GAMES_AT_ONCE)]
        small, target, values = (np.concatenate(part) for part in zip(*games))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 + math.cos(math.pi * done / rounds)) / 2
        batches = int(len(values) * SHARE_LEARNT_FROM) // BATCH
        errors = [
            learner.learn(tables.inputs(small[rows], target[rows]), values[rows], rate)
            for rows in random.permutation(len(values))[: batches * BATCH].reshape(batches, BATCH)
        ]
        unexplained = np.mean(errors) / np.var(values)
        print(f"round {done + 1} of {rounds}: {unexplained:.1%} unexplained", file=sys.stderr)
    return learner.weights


def write_weights(file: Path, weights: Array, options: str) -> None:
    header = f"Written by `python -m tools.tuning.ultimate {options}`."
    np.savetxt(file, np.rint(weights * SCALE).astype(int), "%d", header=header)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write")
    parser.add_argument("--patterns", type=int, default=16, choices=range(2, 65, 2), metavar="EVEN")
    parser.add_argument("--rounds", type=int, default=260, help=f"of {GAMES_A_ROUND} games each")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    weights = train(given.patterns, given.rounds, given.seed)
    options = f"--patterns {given.patterns} --rounds {given.rounds} --seed {given.seed}"
    write_weights(given.out, weights, options)


if __name__ == "__main__":
    main()
