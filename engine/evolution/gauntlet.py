"""Every game that a population can play against the fixed opponents, followed exactly.

A network is a table of moves, so nothing is sampled: the chance of each ending is carried forward
through the positions that the network can reach. Only those endings feed back into fitness.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.layers import LAYERS, MOVES
from engine.evolution.positions import CHILD, EMPTY, ENDINGS, OPEN, STONES
from engine.evolution.problem import SEATS, Problem
from engine.players.network import CELLS

# The positions that follow each layer, the unfinished first, and where in them each move leads.
_FOLLOWING = [np.flatnonzero(stones + 1 == STONES) for stones in range(CELLS)]
_PLACE = np.array([np.count_nonzero(STONES[:at] == stones) for at, stones in enumerate(STONES)])
_PLACE_OF_CHILD = _PLACE[CHILD].ravel().astype(np.intp)
_ROW_STARTS = np.arange(OPEN)[:, None] * CELLS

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
    """Arrays are indexed by network, seat and ending, unless they say otherwise."""

    problem: Problem
    tables: Ints  # by network and position: the moves that were played
    visits: Floats  # by network and position: how many lines come there with it to move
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
    moves = np.ascontiguousarray(tables.T) + _ROW_STARTS
    places = _PLACE_OF_CHILD[moves] * len(tables) + np.arange(len(tables))
    lines, visits = _follow(places, _arrivals(problem, None))
    chances = {name: _follow(places, _arrivals(problem, name))[0] for name in others}
    chances["random"] = lines / _LINE_ODDS
    return Games(problem, tables, visits, lines.astype(np.int32), chances)


@cache
def _arrivals(problem: Problem, opponent: str | None) -> list[tuple[Ints, Floats]]:
    """For each layer, the positions from which the opponent gets to each next one, and how likely.

    With no opponent every legal move has the weight 1, which counts lines.
    """
    policy = problem.policies[opponent] if opponent else EMPTY
    arrivals: list[tuple[Ints, Floats]] = []
    for layer, following in zip(LAYERS, _FOLLOWING):
        weights = np.zeros((len(following), len(layer.children)))
        moves = MOVES[layer.moves]
        origins = moves // CELLS - layer.positions.start
        np.add.at(weights, (_PLACE_OF_CHILD[moves], origins), policy.take(moves))
        most = np.count_nonzero(weights, axis=1).max()
        sources = (weights == 0).argsort(axis=1, kind="stable")[:, :most].copy()
        arrivals.append((sources, np.take_along_axis(weights, sources, axis=1)))
    return arrivals


def _follow(places: Ints, arrivals: list[tuple[Ints, Floats]]) -> tuple[Floats, Floats]:
    """The weight that arrives at each ending and each turn, if `places` are the networks' moves."""
    count = places.shape[1]
    to_move = to_wait = np.ones((1, count))
    ends = np.empty((len(SEATS), ENDINGS, count))
    turns, ended = np.empty((OPEN, count)), 0
    for stones, (layer, (sources, weights)) in enumerate(zip(LAYERS, arrivals)):
        turns[layer.positions] = to_move
        moved = np.bincount(places[layer.positions].ravel(), to_move.ravel(), len(sources) * count)
        after_own = np.asarray(moved, float).reshape(-1, count)
        after_other = (weights[:, None] @ to_wait.take(sources, axis=0))[:, 0]
        going = int(_FOLLOWING[stones].searchsorted(OPEN))
        over = slice(ended, ended + len(sources) - going)
        ends[stones % 2, over], ends[1 - stones % 2, over] = after_own[going:], after_other[going:]
        to_move, to_wait, ended = after_other[:going], after_own[:going], over.stop
    return ends.transpose(2, 0, 1), turns.T
