"""All that judging needs to know of a network, as one row of bytes.

The row holds the network's move in each of the 627 positions, then a *gap* for every legal move:
how far that move's output falls short of the best, relative to the network's mean shortfall.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.evolution import evaluator
from engine.evolution.arrays import Ints
from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.layers import LAYERS, MOVES
from engine.evolution.positions import OPEN
from engine.evolution.wiring import Wiring
from engine.players.network import CELLS

WIDTH = OPEN + len(MOVES)
MEAN_GAP = 64
BATCH = 25  # networks; more would outgrow the processor's cache

# An output carries its cell in its low bits, so one maximum finds both. The lowest cell wins a tie.
_CELL_BITS = 15
_CELL_TAGS = (_CELL_BITS - MOVES % CELLS).astype(np.int64)[:, None]


def behaviour(wiring: Wiring, activation: str) -> Ints:
    row: Ints = _behaviours([wiring], activation)[0]
    return row


def behaviours_of(encoding: AnyEncoding, activation: str, genomes: Sequence[Any]) -> Ints:
    """A row for each genome, which depends on nothing but that genome."""
    rows = np.empty((len(genomes), WIDTH), dtype=np.uint8)
    for start in range(0, len(genomes), BATCH):
        wirings = [encoding.decode(genome) for genome in genomes[start : start + BATCH]]
        rows[start : start + BATCH] = _behaviours(wirings, activation)
    return rows


def _behaviours(wirings: list[Wiring], activation: str) -> Ints:
    count = len(wirings)
    rows = np.empty((count, WIDTH), dtype=np.uint8)
    outputs = evaluator.outputs(wirings, activation).reshape(-1, count)
    gaps = outputs.take(MOVES, axis=0) * (_CELL_BITS + 1)
    tagged = gaps + _CELL_TAGS
    for layer in LAYERS:
        shape = (*layer.children.shape, count)
        best = tagged[layer.moves].reshape(shape).max(axis=1)
        rows[:, layer.positions] = (~best & _CELL_BITS).T
        values = gaps[layer.moves].reshape(shape)
        np.subtract((best & ~_CELL_BITS)[:, None], values, out=values)
    scale = MEAN_GAP * len(gaps) / np.maximum(gaps.sum(axis=0), 1)
    rows[:, OPEN:] = (gaps * scale).astype(np.int32).clip(np.int32(0), np.int32(255)).T
    return rows


def tables_of(behaviours: Ints) -> Ints:
    return behaviours[..., :OPEN]


def gaps_of(behaviours: Ints) -> Ints:
    return behaviours[..., OPEN:]
