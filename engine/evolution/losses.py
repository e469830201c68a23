"""Where networks' lost games ran. That is all it knows: not which move was wrong, nor why."""

from typing import NamedTuple

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.gauntlet import Games
from engine.evolution.hunter import Pressure, stakes
from engine.evolution.layers import LAYERS
from engine.evolution.positions import CHILD, OPEN


class Losses(NamedTuple):
    """One network's games against the hunter. Arrays are by the position in which it is to move."""

    table: Ints
    visits: Floats  # how many lines come here
    damage: Floats  # the lost games that pass here, weighted by the pressure on what follows


def losses_of(games: Games, pressure: Pressure, networks: list[int]) -> list[Losses]:
    tables, count = games.tables[networks], len(networks)
    own_turn, hunters_turn = stakes(games.problem, pressure, count)
    after = CHILD[np.arange(OPEN)[:, None], tables.T] * count + np.arange(count)
    for layer in reversed(LAYERS):
        here = layer.positions
        lost = own_turn.take(layer.children, axis=0).sum(axis=1)
        hunters_turn[here] = lost * pressure.positions[here, None]
        own_turn[here] = hunters_turn.ravel()[after[here]]
    visits = games.visits[networks]
    return [Losses(*each) for each in zip(tables, visits, visits * own_turn[:OPEN].T)]


def verdicts(leaders: list[Losses]) -> tuple[Floats, Floats]:
    """How often a leader leaves the hunter each position and then loses, or does not."""
    tables, visits, damage = map(np.array, zip(*leaders))
    seen = visits.ravel().nonzero()[0]
    left = CHILD[seen % OPEN, tables.ravel()[seen]]
    lost = damage.ravel()[seen] > 0
    beaten, safe = (np.bincount(left[each], minlength=OPEN)[:OPEN] for each in (lost, ~lost))
    return beaten / len(leaders), safe / len(leaders)
