"""The positions by their number of stones, to sweep the game for many networks at once.

Arrays that are swept have the networks on their last axis. In the browser NumPy copies a whole row
for the price of picking out one number.
"""

from dataclasses import dataclass

import numpy as np

from engine.evolution.arrays import Ints
from engine.evolution.positions import CHILD, EMPTY, OPEN, STONES
from engine.players.network import CELLS

MOVES = np.flatnonzero(EMPTY)  # every legal move, as position × 9 + cell


@dataclass(frozen=True, eq=False)
class Layer:
    positions: slice  # the unfinished ones with this many stones
    moves: slice  # theirs, in MOVES
    children: Ints  # by position and legal move


def _layer(stones: int) -> Layer:
    first, last = STONES[:OPEN].searchsorted([stones, stones + 1]).tolist()
    moves = slice(*MOVES.searchsorted([first * CELLS, last * CELLS]).tolist())
    return Layer(slice(first, last), moves, CHILD.take(MOVES[moves]).reshape(last - first, -1))


LAYERS = [_layer(stones) for stones in range(CELLS)]
