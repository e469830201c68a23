"""Every game that a population can play against the fixed opponents, followed exactly.

A network is a table of moves, so nothing is sampled: the chance of each ending is carried forward
through the positions that the network can reach. Only those endings feed back into fitness.
"""

from dataclasses import dataclass

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.positions import CHILD, EMPTY, ENDINGS, OPEN, POSITIONS, STONES
from engine.evolution.problem import Problem
from engine.players.network import CELLS

_TOTAL = len(POSITIONS)

# A random mover's chance of one line depends only on its length: 1/8 × 1/6 × ... against X.
_LINE_ODDS = np.array(
    [
        [np.prod(range(CELLS - first, CELLS - stones, -2)) for stones in STONES[OPEN:].tolist()]
        for first in (1, 0)
    ]
)
_ALL_LINES = 384 * 945  # a common multiple of those odds, so that chances compare exactly


@dataclass(frozen=True)
class Games:
    """Arrays are indexed by network, seat and ending."""

    problem: Problem
    lines: Ints  # how many sequences of opposing moves end there
    chances: dict[str, Floats]  # how likely each opponent is to end there

    def losing_lines(self) -> Ints:
        """By network and seat."""
        counts: Ints = (self.lines * self.problem.lost).sum(axis=2)
        return counts

    def against_random(self, result: int) -> Floats:
        """The chance of a win (1), draw (0) or loss (-1), by network and seat."""
        shares = self.lines * ((result == self.problem.result) * (_ALL_LINES // _LINE_ODDS))
        chances: Floats = shares.sum(axis=2) / _ALL_LINES
        return chances

    def score(self, opponent: str, draw_value: float = 0.5) -> Floats:
        """Each network's expected score over both seats."""
        worth = np.where(self.problem.result == 0, draw_value, self.problem.result > 0)
        scores: Floats = (self.chances[opponent] * worth).sum(axis=(1, 2)) / 2
        return scores


def play_gauntlet(problem: Problem, tables: Ints, opponents: list[str]) -> Games:
    others = [name for name in opponents if name != "random"]
    # Giving every legal move the weight 1 counts lines.
    policies = [EMPTY.astype(np.float64), *(problem.policies[name] for name in others)]
    ends = np.stack([_follow(tables, policies, seat) for seat in (0, 1)], axis=2)
    chances = {"random": ends[0] / _LINE_ODDS, **dict(zip(others, ends[1:]))}
    return Games(problem, ends[0].astype(np.int32), chances)


def _follow(tables: Ints, policies: list[Floats], seat: int) -> Floats:
    """The weight that arrives at each ending, by policy and network."""
    count = len(tables)
    network, position = np.arange(count), np.zeros(count, dtype=np.intp)
    weights: list[Floats] = [np.ones(count) for _ in policies]
    ends: list[list[Floats]] = []
    places: list[Ints] = []
    for stones in range(CELLS):
        if stones % 2 == seat:
            position = CHILD[position, tables[network, position]]
            if 1 < stones < 7:
                # Lines that have met again go on as one, which keeps the arrays short.
                key, group = np.unique(network * _TOTAL + position, return_inverse=True)
                network, position = np.divmod(key, _TOTAL)
                weights = [np.asarray(np.bincount(group, weight), float) for weight in weights]
        else:
            line, cell = EMPTY.take(position, axis=0).nonzero()
            move = position.take(line) * CELLS + cell
            network, position = network.take(line), CHILD.take(move)
            weights = [w.take(line) * policy.take(move) for w, policy in zip(weights, policies)]
        if stones >= 4:
            over, going = (position >= OPEN).nonzero()[0], (position < OPEN).nonzero()[0]
            places.append(network.take(over) * ENDINGS + position.take(over) - OPEN)
            ends.append([weight.take(over) for weight in weights])
            network, position = network.take(going), position.take(going)
            weights = [weight.take(going) for weight in weights]
    place = np.concatenate(places)
    totals = [np.bincount(place, np.concatenate(parts), count * ENDINGS) for parts in zip(*ends)]
    return np.reshape(totals, (len(policies), count, ENDINGS))
