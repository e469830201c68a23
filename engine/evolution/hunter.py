"""The gauntlet's adversary: it plays every line, and remembers which wins keep working.

Its memory is a *pressure* on each ending. A loss that the leading network goes on suffering weighs
more each generation, until mending it is worth more than whatever the mending breaks. It knows
how games ended, and nothing of which move was wrong or what would have been right.
"""

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.gauntlet import LOST

MAX_PRESSURE = 1e6
_RISE = 1.3
_FADE = 0.98
_POWER = 0.5


def no_pressure() -> Floats:
    return np.ones(LOST.shape)


def hunter_score(lines: Ints, pressure: Floats) -> Floats:
    """From 1 for a network with no losing line, down towards 0."""
    damage = (lines**_POWER * (pressure * LOST)).sum(axis=(1, 2))
    scores: Floats = 1 / (1 + np.log1p(damage) / 4)
    return scores


def press(pressure: Floats, leader_lines: Ints) -> Floats:
    beaten = LOST & (leader_lines > 0)
    return np.clip(pressure * np.where(beaten, _RISE, _FADE), 1, MAX_PRESSURE)
