"""A network as one matrix, to play all 627 positions at once."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.evolution.arrays import Floats
from engine.evolution.positions import ENCODED, OPEN
from engine.players.network import (
    CELLS,
    FIRST_HIDDEN,
    GRAIN,
    INPUTS,
    MAX_VALUE,
    MAX_WEIGHT,
    Network,
)

BIAS = INPUTS  # the column of a source that is always 1
FIXED = INPUTS + 1
_SIGNALS = np.hstack([ENCODED, np.ones((OPEN, 1))])


@dataclass(frozen=True)
class Wiring:
    """Rows are the hidden neurons, then the outputs. Columns are the inputs, bias, then hidden.

    Hidden neurons `layers[i]` up to `layers[i + 1]` read only from those before `layers[i]`.
    """

    weights: Floats
    layers: tuple[int, ...]

    @property
    def hidden(self) -> int:
        return self.layers[-1]


def wire(weights: Floats, layers: tuple[int, ...]) -> Wiring:
    """A wiring with the weights rounded and bounded as a network requires."""
    bounded = np.minimum(np.maximum(weights, -MAX_WEIGHT), MAX_WEIGHT, dtype=np.float64)
    return Wiring(_on_grain(bounded), layers)


def outputs(wiring: Wiring, activation: str) -> Floats:
    """The nine outputs in each unfinished position."""
    values = np.empty((OPEN, FIXED + wiring.hidden))
    values[:, :FIXED] = _SIGNALS
    for start, end in pairwise(wiring.layers):
        totals = values[:, : FIXED + start] @ wiring.weights[start:end, : FIXED + start].T
        values[:, FIXED + start : FIXED + end] = _activate(activation, totals)
    return values @ wiring.weights[wiring.hidden :].T


def to_network(wiring: Wiring, activation: str) -> Network:
    hidden = range(FIRST_HIDDEN, FIRST_HIDDEN + wiring.hidden)
    source_names = [*range(INPUTS), -1, *hidden]
    neurons = []
    for name, row in zip([*hidden, *range(INPUTS, INPUTS + CELLS)], wiring.weights.tolist()):
        columns = [column for column, weight in enumerate(row) if weight and column != BIAS]
        sources = [source_names[column] for column in columns]
        neurons.append((name, row[BIAS], sources, [row[column] for column in columns]))
    return Network(activation, neurons)


def _activate(activation: str, totals: Floats) -> Floats:
    if activation == "relu":
        return _on_grain(np.minimum(np.maximum(totals, 0), MAX_VALUE))
    if activation == "tanh":
        return _on_grain(np.tanh(totals))
    return _on_grain(0.5 + 0.5 * np.tanh(totals / 2))


def _on_grain(numbers: Floats) -> Floats:
    rounded: Floats = np.floor(numbers * GRAIN + 0.5) * (1 / GRAIN)
    return rounded
