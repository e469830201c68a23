"""The CPPN: a small network that maps the two ends of a link to its weight. It never sees a board.

Points lie in the board's plane, from -1 to 1, with x to the right and y down.
"""

from collections.abc import Callable
from itertools import compress, pairwise

import numpy as np

from engine.evolution.arrays import Floats
from engine.evolution.genome import Genome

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


class Cppn:
    """A genome made ready to answer many queries at once. Each output serves one kind of link."""

    def __init__(self, genome: Genome, outputs: slice = slice(None)) -> None:
        """Given some of the outputs, it has only those, and skips the nodes that they ignore."""
        self.genome = genome
        shape = genome.topology
        count, matrix = len(shape.hidden), genome.matrix().astype(np.float32)
        spans, answers = list(pairwise(shape.layers)), matrix[count:][outputs]
        needed = np.ones(count, dtype=bool)
        if len(answers) < shape.outputs:
            needed = answers[:, CPPN_INPUTS:].any(axis=0)
            for start, end in reversed(spans[1:]):
                needed |= matrix[start:end, CPPN_INPUTS:][needed[start:end]].any(axis=0)
        # Within a layer, nodes of one function are put together, to be computed in one call.
        genes = genome.functions[shape.order].tolist()
        order: list[int] = []
        self._layers: list[tuple[int, int, list[int]]] = []
        for start, end in spans:
            layer = sorted(compress(range(start, end), needed[start:end]), key=genes.__getitem__)
            kinds = [genes[node] for node in layer]
            counts = [kinds.count(gene) for gene in range(len(FUNCTIONS))]
            self._layers.append((len(order), len(order) + len(layer), counts))
            order += layer
        columns = np.array([*range(-CPPN_INPUTS, 0), *order]) + CPPN_INPUTS
        self._hidden = matrix.take(order, axis=0).take(columns, axis=1)
        self._outputs = answers.take(columns, axis=1)

    def query(self, inputs: Floats, outputs: slice = slice(None)) -> Floats:
        """The chosen outputs for inputs made by `pairs`: by output, source and target."""
        values = np.empty((CPPN_INPUTS + len(self._hidden), inputs[0].size), dtype=np.float32)
        values[:CPPN_INPUTS] = inputs.reshape(CPPN_INPUTS, -1)
        for start, end, counts in self._layers:
            row = CPPN_INPUTS + start
            totals = values[row : CPPN_INPUTS + end]
            np.matmul(self._hidden[start:end, :row], values[:row], out=totals)
            totals.clip(-_MAX_TOTAL, _MAX_TOTAL, out=totals)
            for function, count in zip(FUNCTIONS.values(), counts):
                if count:
                    values[row : row + count] = function(values[row : row + count])
                    row += count
        answers: Floats = self._outputs[outputs] @ values
        return answers.reshape(len(answers), *inputs.shape[1:])


def only(output: int) -> slice:
    return slice(output, output + 1 or None)


def expressed(outputs: Floats) -> Floats:
    """The weights: each the CPPN's signed output, or 0 under the threshold."""
    return outputs * (np.abs(outputs) >= THRESHOLD)
