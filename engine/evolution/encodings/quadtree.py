"""The quadtree search of ES-HyperNEAT, for many neurons at once.

Seen from one neuron, the CPPN paints a pattern over the plane. A square is divided while its
quarters differ enough, and an undivided square that lies in a band is found. Every level is
sampled in one query: at this depth that costs less than asking for just the squares needed.
"""

import numpy as np

from engine.evolution.arrays import Flags, Floats, Ints
from engine.evolution.encodings.cppn import CELL_POINTS, THRESHOLD, pairs

DEPTH = 3  # the finest level is 8 by 8
VARIANCE_THRESHOLD = 0.03
BAND_THRESHOLD = 0.1

Square = tuple[int, int, int]  # level, column, row

# Level by level, and each square's quarters together, so that a reshape gathers them.
_SQUARES: list[Square] = [(0, 0, 0)]
for _level, _column, _row in _SQUARES:
    if _level < DEPTH:
        _SQUARES += [(_level + 1, 2 * _column + x, 2 * _row + y) for y in (0, 1) for x in (0, 1)]
del _SQUARES[0]  # the whole plane is always divided


def _neighbours(x: int, y: int) -> list[int]:
    """At the edge of the plane, the neighbour on the other side stands in."""
    index = {square: number for number, square in enumerate(_SQUARES)}
    return [
        index[(n, c + x, r + y) if (n, c + x, r + y) in index else (n, c - x, r - y)]
        for n, c, r in _SQUARES
    ]


_NEIGHBOURS = np.array([_neighbours(*step) for step in ((-1, 0), (1, 0), (0, -1), (0, 1))])

SQUARES = len(_SQUARES)
CENTRES = np.array([((2 * c + 1) / 2**n - 1, (2 * r + 1) / 2**n - 1) for n, c, r in _SQUARES])
HALF_WIDTHS = np.array([1 / 2**level for level, _, _ in _SQUARES])
FROM_CELLS = pairs(CELL_POINTS, CENTRES)
TO_CELLS = np.ascontiguousarray(pairs(CENTRES, CELL_POINTS).transpose(0, 2, 1))
_FROM_SQUARES = pairs(CENTRES, CENTRES)


def from_squares(squares: Ints) -> Floats:
    """The CPPN's inputs for a search from the neurons in these squares."""
    return _FROM_SQUARES.take(squares, axis=1)


def leaves(patterns: Floats) -> Flags:
    """Which squares each tree reaches and leaves undivided. A pattern is a value a square."""
    quarters = patterns[:, 4:].reshape(len(patterns), -1, 4)
    a, b, c, d = (quarters[:, :, corner] for corner in range(4))
    mean = (a + b + c + d) / 4
    uneven = (a * a + b * b + c * c + d * d) / 4 - mean * mean > VARIANCE_THRESHOLD
    found = np.ones((len(patterns), SQUARES), dtype=bool)
    start = 0
    for level in range(1, DEPTH):
        end = start + 4**level
        divided = found[:, start:end] & uneven[:, start:end]
        found[:, start:end] ^= divided
        found[:, end : end + 4 ** (level + 1)] = divided.repeat(4, axis=1)
        start = end
    return found


def search(patterns: Floats) -> Floats:
    """Each pattern's value in the squares that it finds, and 0 in the others.

    A square lies in a band if it differs from both of its neighbours, across or down.
    """
    apart = np.abs(patterns.take(_NEIGHBOURS, axis=1) - patterns[:, None]) > BAND_THRESHOLD
    banded = apart[:, 0] & apart[:, 1] | apart[:, 2] & apart[:, 3]
    return patterns * (banded & leaves(patterns) & (np.abs(patterns) >= THRESHOLD))
