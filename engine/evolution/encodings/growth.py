"""A network that grows as quadtrees find its neurons. ES and DES both decode through it."""

from dataclasses import dataclass

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.encodings import quadtree
from engine.evolution.encodings.cppn import (
    CELL_TO_CELL,
    CENTRE,
    CENTRE_TO_CELL,
    Cppn,
    expressed,
    only,
    pairs,
)
from engine.evolution.wiring import BIAS, FIXED, Wiring, wire
from engine.players.network import CELLS, INPUTS

_CENTRE_TO_SQUARES = pairs(CENTRE, quadtree.CENTRES)
_SEEDS = 6  # how many of a round's neurons the next round searches from
_INPUT_COLUMNS = np.arange(INPUTS)


@dataclass(frozen=True)
class Neurons:
    """Some hidden neurons of one sheet."""

    columns: Ints  # in the wiring
    squares: Ints  # in the quadtree

    def __add__(self, more: "Neurons") -> "Neurons":
        return Neurons(np.append(self.columns, more.columns), np.append(self.squares, more.squares))


@dataclass(frozen=True)
class Offer:
    """Links that a search proposes, from neurons that exist to squares of one sheet."""

    columns: Ints
    weights: Floats  # by source and square


def offer_from_inputs(cppn: Cppn, own_output: int) -> Offer:
    """The CPPN's output for the opponent's cells follows that for the mover's."""
    patterns = cppn.query(quadtree.FROM_CELLS, slice(own_output, own_output + 2))
    return Offer(_INPUT_COLUMNS, quadtree.search(patterns.reshape(INPUTS, -1)))


def offer_from(neurons: Neurons, cppn: Cppn, output: int) -> Offer:
    patterns = cppn.query(quadtree.from_squares(neurons.squares), only(output))[0]
    return Offer(neurons.columns, quadtree.search(patterns))


class Growth:
    def __init__(self, max_hidden: int) -> None:
        self._hidden = np.zeros((max_hidden, FIXED + max_hidden))
        self._outputs = np.zeros((CELLS, FIXED + max_hidden))
        self._layers = [0]
        self._homes: list[int] = []
        self._squares: list[int] = []

    def settle(self, sheet: int, offers: list[Offer], limit: int) -> Neurons:
        """Makes neurons of the squares that are offered the most weight, up to `limit`."""
        start = len(self._homes)
        offered = np.zeros(quadtree.SQUARES)
        for offer in offers:
            offered += np.abs(offer.weights).sum(axis=0)
        # Links go only to new neurons, which keeps the network free of cycles.
        offered[[at for at, home in zip(self._squares, self._homes) if home == sheet]] = 0
        count = min(limit, len(self._hidden) - start, int(np.count_nonzero(offered)))
        squares = (-offered).argsort(kind="stable")[:count]
        if count:
            for offer in offers:
                self._hidden[start : start + count, offer.columns] = offer.weights[:, squares].T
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
                newest = self.settle(sheet, [offer_from(seeds, cppn, output)], limit)
                neurons += newest
        return neurons

    def bias(self, neurons: Neurons, cppn: Cppn, output: int) -> None:
        biases = cppn.query(_CENTRE_TO_SQUARES[:, :, neurons.squares], only(output))
        self._hidden[neurons.columns - FIXED, BIAS] = expressed(biases[0, 0])

    def bias_outputs(self, cppn: Cppn, output: int) -> None:
        self._outputs[:, BIAS] = expressed(cppn.query(CENTRE_TO_CELL, only(output))[0, 0])

    def link_to_outputs(self, neurons: Neurons, cppn: Cppn, output: int, gain: float = 1) -> None:
        """Searches back from each output, and keeps the links that meet a neuron."""
        found = quadtree.search(cppn.query(quadtree.TO_CELLS, only(output))[0])
        self._outputs[:, neurons.columns] = found[:, neurons.squares] * gain

    def link_inputs_to_outputs(self, cppn: Cppn, own_output: int, gain: float = 1) -> None:
        """Both ends have their places already, so there is nothing to search for."""
        painted = cppn.query(CELL_TO_CELL, slice(own_output, own_output + 2))
        self._outputs[:, :INPUTS] = expressed(painted).reshape(INPUTS, CELLS).T * gain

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
