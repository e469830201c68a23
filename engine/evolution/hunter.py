"""The gauntlet's adversary: it plays every line, and remembers which wins keep working.

Its memory is a *pressure* on each ending. A loss that the leading networks go on suffering weighs
more each generation, until mending it is worth more than whatever the mending breaks. It knows how
games ended, and nothing of which move was wrong or what would have been right.

In these games alone a network explores: it now and then plays a move whose output is nearly the
best. So a network that almost avoids a loss scores more than one that is far from it.
"""

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.layers import LAYERS
from engine.evolution.positions import ENDINGS, OPEN, POSITIONS, STONES
from engine.evolution.problem import SEATS, Problem

MAX_PRESSURE = 1e6
_RISE = 1.3
_FADE = 0.98
_SQUARINGS = 4  # so a move a quarter of the mean gap behind the best is played about 1/e as often

_X_IS_NEXT = STONES[OPEN:] % 2 == 0  # for each ending, had the game gone on


def no_pressure() -> Floats:
    return np.ones((len(SEATS), ENDINGS))


def expected_damage(problem: Problem, gaps: Ints, pressure: Floats) -> Floats:
    """Each network's expected count of losing lines in both seats, weighted by their pressure."""
    # A power falls off like an exponential, and costs the browser far less than that or a table.
    eagerness = np.ascontiguousarray(~gaps.astype(np.uint8).T).astype(np.float64)
    for _ in range(_SQUARINGS):
        eagerness *= eagerness
    own_turn, hunters_turn = np.zeros((2, len(POSITIONS), len(gaps)))
    as_x, as_o = pressure * problem.lost
    own_turn[OPEN:] = np.where(_X_IS_NEXT, as_x, as_o)[:, None]
    hunters_turn[OPEN:] = np.where(_X_IS_NEXT, as_o, as_x)[:, None]
    for layer in reversed(LAYERS):
        shares = eagerness[layer.moves].reshape(*layer.children.shape, -1)
        hunters_turn[layer.positions] = own_turn.take(layer.children, axis=0).sum(axis=1)
        weighted = np.einsum("pmn,pmn->pn", shares, hunters_turn.take(layer.children, axis=0))
        own_turn[layer.positions] = weighted / shares.sum(axis=1)
    damage: Floats = own_turn[0] + hunters_turn[0]
    return damage


def hunter_score(problem: Problem, gaps: Ints, pressure: Floats) -> Floats:
    """From 1 for a network that never loses, down towards 0."""
    damage = expected_damage(problem, gaps, pressure) / pressure[problem.lost].mean()
    scores: Floats = 1 / (1 + np.log1p(damage) / 3)
    return scores


def press(problem: Problem, pressure: Floats, leaders_lines: Ints) -> Floats:
    """Each ending's pressure rises with the share of the leaders that lose there."""
    beaten = (problem.lost & (leaders_lines > 0)).mean(axis=0)
    pressed: Floats = np.clip(pressure * _FADE * (_RISE / _FADE) ** beaten, 1, MAX_PRESSURE)
    return pressed
