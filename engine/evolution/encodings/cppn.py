"""The CPPN: a small network that maps the two ends of a link to its weight. It never sees a board.

Points lie in the board's plane, from -1 to 1, with x to the right and y down.
"""

from bisect import bisect_left
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.genome import Genome
from engine.evolution.topology import Topology

FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "tanh": np.tanh,
    "gaussian": lambda x: np.exp(-x * x),
    "sine": np.sin,
    "absolute": np.abs,
    "ramp": lambda x: np.maximum(x, 0),
    "ripple": lambda x: np.sin(4 * x),  # fine enough to tell neighbouring links apart
}

X1, Y1, X2, Y2, GAP_X, GAP_Y, LENGTH, ONE = range(8)
CPPN_INPUTS = ONE + 1
INPUT_MEANS = (0, 0, 0, 0, 0.9, 0.9, 1.45)  # over all links, of every input before ONE
EXPRESSION = -1  # a quadtree searches a CPPN's last output, which says where links belong
THRESHOLD = 0.05  # a weaker output makes no link
_MAX_TOTAL = np.float32(8)  # keeps a long chain of nodes finite, and gaussians clear of underflow
_STRETCH = 1.5  # so that neighbouring cells are 1 apart

CELL_POINTS = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]) / _STRETCH
CENTRE = np.zeros((1, 2))  # a neuron's bias is the weight of a link from here


def pairs(sources: Floats, targets: Floats) -> Floats:
    """The CPPN's inputs for every link from `sources` to `targets`: by input, source and target."""
    inputs = np.empty((CPPN_INPUTS, len(sources), len(targets)), dtype=np.float32)
    inputs[X1 : Y1 + 1] = sources.T[:, :, None] * _STRETCH
    inputs[X2 : Y2 + 1] = targets.T[:, None, :] * _STRETCH
    inputs[GAP_X : GAP_Y + 1] = np.abs(inputs[X1 : Y1 + 1] - inputs[X2 : Y2 + 1])
    inputs[LENGTH] = np.sqrt(inputs[GAP_X] ** 2 + inputs[GAP_Y] ** 2)
    inputs[ONE] = 1
    return inputs


CELL_TO_CELL = pairs(CELL_POINTS, CELL_POINTS)
CENTRE_TO_CELL = pairs(CENTRE, CELL_POINTS)


_Layer = tuple[int, int, tuple[int, ...]]  # its first node, its end, and each function's count


class Cppn:
    """A genome made ready to answer many queries at once. Each output serves one kind of link."""

    def __init__(self, genome: Genome) -> None:
        self.genome = genome
        rows, columns, self._layers = _running_order(genome.topology, genome.functions.tobytes())
        matrix = genome.matrix().astype(np.float32).take(rows, axis=0).take(columns, axis=1)
        self._hidden, self._outputs = (
            matrix[: len(genome.functions)],
            matrix[len(genome.functions) :],
        )

    def part(self, output: int) -> "Cppn":
        """A CPPN with just this output, which skips the nodes that the output does not need."""
        needed = self._outputs[output] != 0
        for start, end, _ in reversed(self._layers[1:]):
            needed |= self._hidden[start:end][needed[CPPN_INPUTS:][start:end]].any(axis=0)
        needed[:CPPN_INPUTS] = True
        columns = needed.nonzero()[0]
        nodes = (columns[CPPN_INPUTS:] - CPPN_INPUTS).tolist()
        part = copy(self)
        part._hidden = self._hidden.take(nodes, axis=0).take(columns, axis=1)
        part._outputs = self._outputs[only(output)].take(columns, axis=1)
        layers = []
        for start, _, counts in self._layers:
            edges = [bisect_left(nodes, edge) for edge in accumulate(counts, initial=start)]
            layers.append((edges[0], edges[-1], tuple(b - a for a, b in pairwise(edges))))
        part._layers = tuple(layers)
        return part

    def query(self, inputs: Floats, outputs: slice = slice(None)) -> Floats:
        """The chosen outputs for inputs made by `pairs`: by output, source and target."""
        values = _values(self._hidden.tobytes(), self._layers, inputs.tobytes())
        answers: Floats = self._outputs[outputs] @ values
        return answers.reshape(len(answers), *inputs.shape[1:])


@lru_cache(maxsize=128)  # most kin differ only in their weights into the outputs
def _values(hidden: bytes, layers: tuple[_Layer, ...], inputs: bytes) -> Floats:
    """The inputs and then the hidden nodes, by query. The arrays come as bytes, to be keys."""
    given = np.frombuffer(inputs, dtype=np.float32).reshape(CPPN_INPUTS, -1)
    values = np.empty((CPPN_INPUTS + (layers[-1][1] if layers else 0), given.shape[1]), np.float32)
    weights = np.frombuffer(hidden, dtype=np.float32).reshape(-1, len(values))
    values[:CPPN_INPUTS] = given
    for start, end, counts in layers:
        row = CPPN_INPUTS + start
        totals = values[row : CPPN_INPUTS + end]
        np.matmul(weights[start:end, :row], values[:row], out=totals)
        totals.clip(-_MAX_TOTAL, _MAX_TOTAL, out=totals)
        for function, count in zip(FUNCTIONS.values(), counts):
            if count:
                values[row : row + count] = function(values[row : row + count])
                row += count
    return values


@lru_cache(maxsize=256)  # kin share their shape
def _running_order(shape: Topology, functions: bytes) -> tuple[Ints, Ints, tuple[_Layer, ...]]:
    """The rows and columns of a genome's matrix, with a layer's nodes of one function together."""
    genes = [functions[node] for node in shape.order.tolist()]
    order: list[int] = []
    layers = []
    for start, end in pairwise(shape.layers):
        order += sorted(range(start, end), key=genes.__getitem__)
        layers.append((start, end, tuple(map(genes[start:end].count, range(len(FUNCTIONS))))))
    rows = np.array([*order, *range(len(order), len(order) + shape.outputs)])
    return rows, np.array([*range(-CPPN_INPUTS, 0), *order]) + CPPN_INPUTS, tuple(layers)


def only(output: int) -> slice:
    return slice(output, output + 1 or None)


def expressed(outputs: Floats) -> Floats:
    """The weights: each the CPPN's signed output, or 0 under the threshold."""
    return outputs * (np.abs(outputs) >= THRESHOLD)
