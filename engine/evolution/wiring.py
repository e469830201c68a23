"""A network as one matrix, to play all 627 positions at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.evolution.arrays import Floats, Ints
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

# The cells of each side in each position, as the bits of a number.
_OWN, _OTHER = (ENCODED.reshape(OPEN, 2, CELLS) @ 2 ** np.arange(CELLS)).T.astype(np.intp)
_RELU_RANGE = np.int32(0), np.int32(MAX_VALUE * GRAIN)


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
    return Wiring(_grains(bounded) * (1 / GRAIN), layers)


def outputs(wiring: Wiring, activation: str) -> Floats:
    """The nine outputs in each unfinished position."""
    return whole_outputs([wiring], activation)[:, :, 0] / GRAIN**2


def whole_outputs(wirings: Sequence[Wiring], activation: str) -> Ints:
    """Outputs in units of 1/GRAIN², by position, cell and network."""
    matrices = [(wiring.weights * GRAIN).astype(np.int32) for wiring in wirings]
    direct = np.stack([matrix[-CELLS:, :FIXED] for matrix in matrices], axis=1)
    # Even at MAX_WEIGHT these sums fit in 32 bits. With the hidden neurons' they may not.
    totals = _input_sums(direct.reshape(-1, FIXED) * GRAIN).astype(np.int64)
    totals = totals.reshape(OPEN, CELLS, len(wirings))
    sums = _input_sums(np.concatenate([matrix[:-CELLS, :FIXED] for matrix in matrices]))
    sums, last = np.ascontiguousarray(sums.T), 0
    for network, (wiring, matrix) in enumerate(zip(wirings, matrices)):
        if wiring.hidden:
            first, last = last, last + wiring.hidden
            inner = matrix[:, FIXED:].astype(np.int64)
            values = _hidden_values(sums[first:last], inner, wiring.layers, activation)
            firing = np.bitwise_or.reduce(values).nonzero()[0]
            if len(firing) < OPEN // 3:  # as in NEAT, whose nodes are silent in most positions
                totals[firing, :, network] += values.T[firing] @ inner[-CELLS:].T
            else:
                totals[:, :, network] += np.einsum("ch,hp->cp", inner[-CELLS:], values).T
    return totals


def _input_sums(weights: Ints) -> Ints:
    """The bias plus the weights of the inputs that are on, by position and neuron.

    In the browser NumPy has no fast matrix product, so it is quicker to add up every subset of a
    side's cells, each from a smaller one, and look the positions up.
    """
    by_input = np.ascontiguousarray(weights.T)
    own, other = subsets = np.empty((2, 2**CELLS, len(weights)), dtype=np.int32)
    own[0], other[0] = by_input[BIAS], 0
    for cell in range(CELLS):
        known = 2**cell
        step = by_input[cell:INPUTS:CELLS, None]
        np.add(subsets[:, :known], step, out=subsets[:, known : 2 * known])
    sums: Ints = own.take(_OWN, axis=0)
    sums += other.take(_OTHER, axis=0)
    return sums


def _hidden_values(sums: Ints, inner: Ints, layers: tuple[int, ...], activation: str) -> Ints:
    """Turns the hidden neurons' input sums into their values, in place and in units of 1/GRAIN."""
    for start, end in pairwise(layers):
        here = sums[start:end]
        if start:
            weights = inner[start:end, :start]
            read = np.flatnonzero(weights.any(axis=0))
            totals = np.einsum("nh,hp->np", weights[:, read], sums[read]) + here * GRAIN
            here[:] = _activate(activation, totals / GRAIN**2)
        elif activation == "relu":
            here.clip(*_RELU_RANGE, out=here)
        else:
            here[:] = _activate(activation, here / GRAIN)
    return sums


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
        return _grains(totals.clip(0.0, float(MAX_VALUE)))
    return _grains(np.tanh(totals) if activation == "tanh" else 0.5 + 0.5 * np.tanh(totals / 2))


def _grains(numbers: Floats) -> Floats:
    rounded: Floats = np.floor(numbers * GRAIN + 0.5)
    return rounded
