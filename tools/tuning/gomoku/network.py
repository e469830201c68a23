"""Teaches Gomoku's network by self-play, from random weights, and writes its weights.

python -m tools.tuning.gomoku.network engine/search/gomoku/network.txt
"""

import argparse
import math
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numba import njit

from engine.rules.gomoku import CELLS
from engine.search.gomoku.network import APPEAL_UNITS, GROUPS, NAT, SCALE, WORTH_UNITS
from engine.search.gomoku.shapes import PAIRS, SHAPES, THREE, TWO

from ..adam import Adam
from ..tables import Array
from .board import MATTERS, possible_pairs, state_for
from .search import NONE
from .self_play import samples_from

SAMPLES_A_ROUND, ROUNDS_KEPT = 10_000, 25
BATCHES, BATCH = 200, 256
FIRST_RATE, LAST_RATE = 1.2e-3, 1e-5
FIRST_WORK, LAST_WORK = 250, 4000  # of the search in self-play, as the rounds go by

_UNITS = WORTH_UNITS + APPEAL_UNITS
_SCALES = np.array([SCALE] * WORTH_UNITS + [NAT] * APPEAL_UNITS, np.float32)
# A hundred squares add to the worth, and only one to an appeal, so its weights are smaller.
_SIZES = np.array([1] * WORTH_UNITS + [4] * APPEAL_UNITS, np.float32)
_SIGNS = np.array([1] * (WORTH_UNITS // 2) + [-1] * (WORTH_UNITS // 2), np.float32)
_BY_TURNS = np.array([1, -1] * WORTH_UNITS, np.float32)
_BIAS_PACE = 20
# A group that strays outside these is pulled back, or it would die or outgrow its lane.
_LOWEST, _HIGHEST, _PULL = -3, 4, 0.01


def _mixture() -> Array:
    """A pair's weights are its own, and those of each of its shapes, so rare pairs learn too.

    A slight shape is on so many squares at once that it has to learn far more slowly.
    """
    pace = np.array([0.04] * TWO + [0.2] * (THREE - TWO) + [1] * (SHAPES - THREE))
    own, shapes = np.diag(np.maximum.outer(pace, pace).ravel()), np.diag(pace)
    pairs = np.hstack([own, np.repeat(shapes, SHAPES, 0), np.tile(shapes, (SHAPES, 1))])
    mixture = np.zeros((PAIRS + 1, pairs.shape[1] + 1), np.float32)
    mixture[:PAIRS, :-1], mixture[PAIRS, -1] = pairs * possible_pairs()[:, None], _BIAS_PACE
    return mixture


@njit(fastmath={"reassoc", "contract"})
def slopes_at(weights: Array, samples: Array) -> tuple[Array, float]:
    """Of the cross-entropies of the value and of the best move. Also the value's squared error."""
    slopes, squared = np.zeros_like(weights), 0.0
    units, blame = np.zeros((CELLS, _UNITS), np.float32), np.zeros(_UNITS, np.float32)
    for sample in samples:
        groups, odds = weights[PAIRS, :GROUPS].copy(), np.zeros(CELLS, np.float32)
        totals, matters = np.zeros(WORTH_UNITS, np.float32), np.zeros(CELLS, np.float32)
        for cell in range(CELLS):
            a, b, c, d = sample.pairs[cell]
            matters[cell] = MATTERS[a] or MATTERS[b] or MATTERS[c] or MATTERS[d]
            if matters[cell] or sample.is_option[cell]:
                for unit in range(_UNITS):
                    lane = weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
                    units[cell, unit] = max(lane, np.float32(0))
                for unit in range(WORTH_UNITS):
                    totals[unit] += matters[cell] * units[cell, unit]
            if sample.is_option[cell] and sample.best != NONE:
                appeal = np.float32(0)
                for unit in range(APPEAL_UNITS):
                    appeal += units[cell, WORTH_UNITS + unit] * _BY_TURNS[unit]
                odds[cell] = np.exp(appeal)
        for unit in range(WORTH_UNITS):
            groups[unit % GROUPS] += totals[unit] * _SIGNS[unit]
        error = np.tanh((np.maximum(groups, 0) * _BY_TURNS[:GROUPS]).sum()) - sample.value
        squared += error * error
        strayed = groups - np.minimum(np.maximum(groups, _LOWEST), _HIGHEST)
        by_group = ((groups > 0) * _BY_TURNS[:GROUPS] * error + _PULL * strayed).astype(np.float32)
        slopes[PAIRS, :GROUPS] += by_group
        for unit in range(WORTH_UNITS):
            totals[unit] = by_group[unit % GROUPS] * _SIGNS[unit]
        all_odds = odds.sum()
        for cell in range(CELLS):
            if matters[cell] or odds[cell]:
                surplus = np.float32(
                    odds[cell] / all_odds - (cell == sample.best) if odds[cell] else 0
                )
                for unit in range(WORTH_UNITS):
                    blame[unit] = matters[cell] * totals[unit]
                for unit in range(APPEAL_UNITS):
                    blame[WORTH_UNITS + unit] = surplus * _BY_TURNS[unit]
                for unit in range(_UNITS):
                    blame[unit] *= units[cell, unit] > 0
                for way in range(4):
                    pair = sample.pairs[cell, way]
                    for unit in range(_UNITS):
                        slopes[pair, unit] += blame[unit]
    return slopes, squared / len(samples)


def train(rounds: int, seed: int) -> Iterator[Array]:
    """The rows of the network's file, after each round."""
    random, mixture = np.random.default_rng(seed), _mixture()
    learnt = np.zeros((mixture.shape[1], _UNITS), np.float32)
    learnt[PAIRS:-1] = random.normal(0, 0.018, (2 * SHAPES, _UNITS)) * _SIZES
    adam, kept = Adam(learnt), deque[Array](maxlen=ROUNDS_KEPT)

    def weights() -> Array:
        """In whole numbers, so that learning allows for the rounding."""
        whole: Array = np.rint(mixture @ learnt * _SCALES)
        return whole

    for done in range(rounds):
        work = int(FIRST_WORK * (LAST_WORK / FIRST_WORK) ** (done / rounds))
        kept.append(samples_from(state_for(weights()), SAMPLES_A_ROUND, work, random))
        samples, errors = np.concatenate(kept), []
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 + math.cos(math.pi * done / rounds)) / 2
        for rows in random.integers(len(samples), size=(BATCHES, BATCH)):
            slopes, error = slopes_at(weights() / _SCALES, samples[rows])
            learnt -= rate * _SIZES * adam.step(mixture.T @ slopes)
            errors.append(error)
        unexplained = np.mean(errors) / np.var(samples["value"])
        print(f"round {done + 1} of {rounds}: {unexplained:.1%} unexplained", file=sys.stderr)
        yield weights()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write after each round")
    parser.add_argument("--rounds", type=int, default=240, help=f"of {SAMPLES_A_ROUND} positions")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    options = f"--rounds {given.rounds} --seed {given.seed}"
    header = f"Written by `python -m tools.tuning.gomoku.network {options}`."
    for weights in train(given.rounds, given.seed):
        np.savetxt(given.out, weights.astype(int), "%d", header=header)


if __name__ == "__main__":
    main()
