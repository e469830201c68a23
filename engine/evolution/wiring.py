"""A network as one matrix, which every algorithm decodes to."""

from dataclasses import dataclass

import numpy as np

from engine.evolution.arrays import Floats
from engine.players import CLASSIC
from engine.players.network import CELLS, FIRST_HIDDEN, GRAIN, INPUTS, MAX_WEIGHT, Network

BIAS = INPUTS  # the column of a source that is always 1
FIXED = INPUTS + 1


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
    return Wiring(grains(bounded) * (1 / GRAIN), layers)


def to_network(wiring: Wiring, activation: str, game: str = CLASSIC) -> Network:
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


def grains(numbers: Floats) -> Floats:
    """To the nearest whole number of 1/GRAIN."""
    rounded: Floats = np.floor(numbers * GRAIN + 0.5)
    return rounded
