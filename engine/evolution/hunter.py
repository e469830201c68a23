"""The gauntlet's adversary: it plays every line, and remembers which wins keep working.

Its memory is a *pressure* on each ending. A loss that the leading networks go on suffering weighs
more each generation, until mending it is worth more than whatever the mending breaks. A position
after which they go on losing gathers pressure too, until they leave it for one not yet tried. It
knows how games ended, and nothing of which move was wrong or what would have been right.

In these games alone a network explores: it now and then plays a move whose output is nearly the
best. So a network that almost avoids a loss scores more than one that is far from it.
"""

from typing import NamedTuple

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.layers import LAYERS
from engine.evolution.positions import ENDINGS, OPEN, POSITIONS, STONES
from engine.evolution.problem import SEATS, Problem

MAX_PRESSURE = 1e6
_MAX_POSITION_PRESSURE = 1e4
_RELIEF = 3.0  # a position's pressure falls by e to this power if all the leaders are safe there
_SQUARINGS = 4  # so a move a quarter of the mean gap behind the best is played about 1/e as often

_X_IS_NEXT = STONES[OPEN:] % 2 == 0  # for each ending, had the game gone on

# Pressure builds far sooner on late positions: an early move is blamed only once the later ones
# have all been tried. It builds only against X, which can be trapped by an opening of its own
# choosing, as in misère. Against O it was found to unsettle more than it freed.
_LATENESS = (STONES[:OPEN] / 6) ** 3 * (STONES[:OPEN] % 2)


class Pressure(NamedTuple):
    endings: Floats  # by seat and ending
    positions: Floats  # on each position left to the hunter; it multiplies every loss that follows


class Pursuit(NamedTuple):
    """What a generation does to pressure."""

    rise: tuple[float, float] = (1.3, 1.3)  # of an ending's as X and as O, if all the leaders lose
    fade: float = 0.98  # and if none does
    position_rise: float = 0  # the logarithm of that of a position with six stones


def no_pressure() -> Pressure:
    return Pressure(np.ones((len(SEATS), ENDINGS)), np.ones(OPEN))


def stakes(problem: Problem, pressure: Pressure, count: int) -> tuple[Floats, Floats]:
    """Damage by position and network, on its turn and the hunter's, with the endings filled in."""
    own_turn, hunters_turn = np.empty((2, len(POSITIONS), count))
    as_x, as_o = pressure.endings * problem.lost
    own_turn[OPEN:] = np.where(_X_IS_NEXT, as_x, as_o)[:, None]
    hunters_turn[OPEN:] = np.where(_X_IS_NEXT, as_o, as_x)[:, None]
    return own_turn, hunters_turn


def expected_damage(problem: Problem, gaps: Ints, pressure: Pressure) -> Floats:
    """Each network's expected count of losing lines in both seats, weighted by their pressure."""
    # A power falls off like an exponential, and costs the browser far less than that or a table.
    eagerness = np.ascontiguousarray(~gaps.astype(np.uint8).T).astype(np.float64)
    for _ in range(_SQUARINGS):
        eagerness *= eagerness
    own_turn, hunters_turn = stakes(problem, pressure, len(gaps))
    for layer in reversed(LAYERS):
        here, shares = layer.positions, eagerness[layer.moves].reshape(*layer.children.shape, -1)
        lost = own_turn.take(layer.children, axis=0).sum(axis=1)
        hunters_turn[here] = lost * pressure.positions[here, None]
        weighted = np.einsum("pmn,pmn->pn", shares, hunters_turn.take(layer.children, axis=0))
        own_turn[here] = weighted / shares.sum(axis=1)
    damage: Floats = own_turn[0] + hunters_turn[0]
    return damage


def hunter_score(problem: Problem, gaps: Ints, pressure: Pressure) -> Floats:
    """From 1 for a network that never loses, down towards 0."""
    damage = expected_damage(problem, gaps, pressure) / pressure.endings[problem.lost].mean()
    scores: Floats = 1 / (1 + np.log1p(damage) / 3)
    return scores


def press_endings(problem: Problem, endings: Floats, lines: Ints, pursuit: Pursuit) -> Floats:
    """Each ending's pressure rises with the share of the leaders whose `lines` lose there."""
    beaten = (problem.lost & (lines > 0)).mean(axis=0)
    growth = pursuit.fade * (np.array(pursuit.rise)[:, None] / pursuit.fade) ** beaten
    pressed: Floats = np.clip(endings * growth, 1, MAX_PRESSURE)
    return pressed


def press_positions(positions: Floats, beaten: Floats, safe: Floats, pursuit: Pursuit) -> Floats:
    """By the shares of the leaders that leave the hunter a position, and then lose or do not."""
    growth = np.exp(pursuit.position_rise * _LATENESS * beaten - _RELIEF * safe)
    pressed: Floats = np.clip(positions * growth, 1, _MAX_POSITION_PRESSURE)
    return pressed
