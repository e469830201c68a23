"""All that judging needs to know of a network, as one row of bytes.

The row holds the network's move in each of the 627 positions, then a *gap* for every legal move:
how far that move's output falls short of the best, relative to the network's mean shortfall.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.evolution.arrays import Ints
from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.positions import EMPTY, OPEN
from engine.evolution.wiring import Wiring, outputs
from engine.players.network import CELLS

_MOVES = np.flatnonzero(EMPTY)
_POSITION_OF_MOVE = _MOVES // CELLS
_ROW_STARTS = np.arange(OPEN) * CELLS
_TAKEN = np.where(EMPTY, 0, -np.inf)

WIDTH = OPEN + len(_MOVES)
MEAN_GAP = 64


def behaviour(wiring: Wiring, activation: str) -> Ints:
    values = outputs(wiring, activation)
    table = (values + _TAKEN).argmax(axis=1)
    gaps = values.take(_ROW_STARTS + table).take(_POSITION_OF_MOVE) - values.take(_MOVES)
    row = np.empty(WIDTH, dtype=np.uint8)
    row[:OPEN] = table
    row[OPEN:] = (gaps * (MEAN_GAP * len(gaps) / (gaps.sum() or 1))).clip(0.0, 255.0)
    return row


def behaviours_of(encoding: AnyEncoding, activation: str, genomes: Sequence[Any]) -> Ints:
    """A row for each genome, which depends on nothing but that genome."""
    rows = [behaviour(encoding.decode(genome), activation) for genome in genomes]
    return np.array(rows, dtype=np.uint8).reshape(len(genomes), WIDTH)


def tables_of(behaviours: Ints) -> Ints:
    return behaviours[..., :OPEN]


def gaps_of(behaviours: Ints) -> Ints:
    return behaviours[..., OPEN:]
