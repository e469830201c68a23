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

# The 627 positions share 148 patterns of own cells and 40 of the opponent's. Weighing each pattern
# once matters in the browser, where NumPy has no fast matrix product.
_OWN, _OWN_AT = np.unique(_SIGNALS[:, :CELLS], axis=0, return_inverse=True)
_OTHER, _OTHER_AT = np.unique(_SIGNALS[:, CELLS:], axis=0, return_inverse=True)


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
    bounded = weights.clip(-float(MAX_WEIGHT), float(MAX_WEIGHT))
    return Wiring(_on_grain(bounded), layers)


def outputs(wiring: Wiring, activation: str) -> Floats:
    """The nine outputs in each unfinished position."""
    weights, hidden = wiring.weights, wiring.hidden
    values = (_OWN @ weights[:, :CELLS].T).take(_OWN_AT, axis=0)
    values += (_OTHER @ weights[:, CELLS:FIXED].T).take(_OTHER_AT, axis=0)
    for start, end in pairwise(wiring.layers):
        totals = values[:, start:end]
        if start:
            totals = totals + values[:, :start] @ weights[start:end, FIXED : FIXED + start].T
        active = _activate(activation, totals)
        # Sums of whole inputs are on the grain already, and relu leaves them there.
        values[:, start:end] = _on_grain(active) if start or activation != "relu" else active
    result: Floats = values[:, :hidden] @ weights[hidden:, FIXED:].T
    result += values[:, hidden:]
    return result


def to_network(wiring: Wiring, activation: str, game: str = "classic") -> Network:
    hidden = range(FIRST_HIDDEN, FIRST_HIDDEN + wiring.hidden)
    source_names = [*range(INPUTS), -1, *hidden]
    neurons = []
    for name, row in zip([*hidden, *range(INPUTS, INPUTS + CELLS)], wiring.weights.tolist()):
        columns = [column for column, weight in enumerate(row) if weight and column != BIAS]
        sources = [source_names[column] for column in columns]
        neurons.append((name, row[BIAS], sources, [row[column] for column in columns]))
    return Network(activation, neurons, game)


def from_network(network: Network) -> Wiring:
    """For a network whose outputs read only the inputs."""
    weights = np.zeros((CELLS, FIXED))
    for name, bias, sources, strengths in network.neurons:
        weights[name - INPUTS, [BIAS, *sources]] = [bias, *strengths]
    return Wiring(weights, (0,))


def _activate(activation: str, totals: Floats) -> Floats:
    if activation == "relu":
        return totals.clip(0.0, float(MAX_VALUE))
    if activation == "tanh":
        return np.tanh(totals)
    return 0.5 + 0.5 * np.tanh(totals / 2)


def _on_grain(numbers: Floats) -> Floats:
    rounded: Floats = np.floor(numbers * GRAIN + 0.5) * (1 / GRAIN)
    return rounded
