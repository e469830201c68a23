"""A network that grows as quadtrees find its neurons. ES and DES both decode through it.

The quadtrees search a CPPN's expression output, and its other outputs weigh the links. Were they to
search the weights, every nudge of a weight would swap some neurons for others.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.encodings import quadtree
from engine.evolution.encodings.cppn import (
    CENTRE,
    CENTRE_TO_CELL,
    EXPRESSION,
    Cppn,
    expressed,
    only,
    pairs,
)
from engine.evolution.encodings.substrate import resting_bias
from engine.evolution.wiring import BIAS, FIXED, Wiring, wire
from engine.players.network import CELLS, INPUTS

_CENTRE_TO_SQUARES = pairs(CENTRE, quadtree.CENTRES)
_SEEDS = 6  # how many of a round's neurons the next round searches from


@dataclass(frozen=True)
class Neurons:
    """Some hidden neurons of one sheet."""

    columns: Ints  # in the wiring
    squares: Ints  # in the quadtree

    def __add__(self, more: "Neurons") -> "Neurons":
        return Neurons(np.append(self.columns, more.columns), np.append(self.squares, more.squares))


@dataclass(frozen=True, eq=False)
class Feed:
    """The links that one CPPN can make from neurons that exist to the squares of a sheet."""

    columns: Ints | slice  # of the sources, in the wiring
    queries: Floats  # by CPPN input, source point and square
    cppn: Cppn
    outputs: slice
    gain: float

    def painted(self, squares: Ints | slice) -> Floats:
        """By source and square."""
        weights = self.cppn.query(self.queries[:, :, squares], self.outputs)
        return weights.reshape(-1, weights.shape[-1])


def from_inputs(cppn: Cppn, own_output: int, gain: float = 1) -> Feed:
    """The CPPN's output for the opponent's cells follows that for the mover's."""
    return Feed(slice(INPUTS), quadtree.FROM_CELLS, cppn, slice(own_output, own_output + 2), gain)


def from_neurons(neurons: Neurons, cppn: Cppn, output: int, gain: float = 1) -> Feed:
    return Feed(neurons.columns, quadtree.from_squares(neurons.squares), cppn, only(output), gain)


@lru_cache(maxsize=64)  # most kin have the same expression
def _searched(patterns: bytes) -> Floats:
    return quadtree.search(np.frombuffer(patterns, dtype=np.float32).reshape(-1, quadtree.SQUARES))


class Growth:
    def __init__(self, max_hidden: int) -> None:
        self._hidden = np.zeros((max_hidden, FIXED + max_hidden))
        self._outputs = np.zeros((CELLS, FIXED + max_hidden))
        self._layers = [0]
        self._homes: list[int] = []
        self._squares: list[int] = []

    def settle(self, sheet: int, feeds: list[Feed], limit: int) -> Neurons:
        """Makes neurons of the squares that the searches find most strongly, up to `limit`."""
        start = len(self._homes)
        strength = np.zeros(quadtree.SQUARES)
        for feed in feeds:
            strength += np.abs(self._search(feed)).sum(axis=0)
        # Links go only to new neurons, which keeps the network free of cycles.
        strength[[at for at, home in zip(self._squares, self._homes) if home == sheet]] = 0
        count = min(limit, len(self._hidden) - start, int(np.count_nonzero(strength)))
        squares = (-strength).argsort(kind="stable")[:count]
        if count:
            for feed in feeds:
                self._hidden[start : start + count, feed.columns] = self._weigh(feed, squares).T
            self._layers.append(start + count)
            self._homes += [sheet] * count
            self._squares += squares.tolist()
        return Neurons(np.arange(FIXED + start, FIXED + start + count), squares)

    def spread(
        self, sheet: int, neurons: Neurons, cppn: Cppn, output: int, rounds: int, limit: int
    ) -> Neurons:
        """Repeats the search from the strongest new neurons, and gives all that the sheet has."""
        newest = neurons
        for _ in range(rounds):
            if len(newest.squares):
                seeds = Neurons(newest.columns[:_SEEDS], newest.squares[:_SEEDS])
                newest = self.settle(sheet, [from_neurons(seeds, cppn, output)], limit)
                neurons += newest
        return neurons

    def bias(self, neurons: Neurons, cppn: Cppn, output: int) -> None:
        rows = neurons.columns - FIXED
        biases = cppn.query(_CENTRE_TO_SQUARES[:, :, neurons.squares], only(output))
        self._hidden[rows, BIAS] = expressed(biases[0, 0]) + self._resting_bias(rows)

    def bias_outputs(self, cppn: Cppn, output: int) -> None:
        self._outputs[:, BIAS] = expressed(cppn.query(CENTRE_TO_CELL, only(output))[0, 0])

    def link_to_outputs(self, neurons: Neurons, cppn: Cppn, output: int, gain: float = 1) -> None:
        painted = cppn.query(quadtree.TO_CELLS[:, :, neurons.squares], only(output))[0]
        self._outputs[:, neurons.columns] = expressed(painted) * gain

    def finish(self) -> tuple[Wiring, list[int], Floats]:
        """The wiring, and each hidden neuron's sheet and point, without those that lead nowhere."""
        count = len(self._homes)
        rows = np.vstack([self._hidden[:count], self._outputs])[:, : FIXED + count]
        weights = wire(rows, tuple(self._layers)).weights
        linked = weights != 0
        spans = list(zip(self._layers, self._layers[1:]))
        fed = np.arange(FIXED + count) != BIAS
        for start, end in spans:
            fed[FIXED + start : FIXED + end] = (linked[start:end] & fed).any(axis=1)
        useful = np.ones(count + CELLS, dtype=bool)
        for start, end in reversed(spans):
            columns = slice(FIXED + start, FIXED + end)
            useful[start:end] = linked[useful, columns].any(axis=0) & fed[columns]
        kept = useful[:count].nonzero()[0]
        weights = weights[useful].take(np.append(np.arange(FIXED), kept + FIXED), axis=1)
        layers = tuple(dict.fromkeys(kept.searchsorted(self._layers).tolist()))
        points = quadtree.CENTRES[[self._squares[neuron] for neuron in kept]]
        return Wiring(weights, layers), [self._homes[neuron] for neuron in kept], points

    def _search(self, feed: Feed) -> Floats:
        patterns = feed.cppn.part(EXPRESSION).query(feed.queries)[0]
        return _searched(patterns.tobytes()) * feed.gain

    def _weigh(self, feed: Feed, squares: Ints) -> Floats:
        return expressed(feed.painted(squares)) * feed.gain

    def _resting_bias(self, rows: Ints) -> Floats:
        return resting_bias(self._hidden[rows, :INPUTS])
