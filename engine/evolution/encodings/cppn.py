"""The CPPN: a small network that maps the two ends of a link to its weight. It never sees a board.

Points lie in the board's plane, from -1 to 1, with x to the right and y down.
"""

from collections.abc import Callable

import numpy as np

from engine.evolution.arrays import Floats
from engine.evolution.genome import Genome
from engine.evolution.mutation import Rates

FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "tanh": np.tanh,
    "gaussian": lambda x: np.exp(-x * x),
    "sine": np.sin,
    "absolute": np.abs,
    "ramp": lambda x: np.maximum(x, 0),
}
_BY_GENE = tuple(FUNCTIONS.values())

X1, Y1, X2, Y2, GAP_X, GAP_Y, LENGTH, ONE = range(8)
CPPN_INPUTS = ONE + 1
THRESHOLD = 0.05  # a weaker output makes no link
_STRETCH = 1.5  # so that neighbouring cells are 1 apart

CELL_POINTS = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]) / _STRETCH
CENTRE = np.zeros((1, 2))  # a neuron's bias is the weight of a link from here

RATES = Rates(
    add_node=0.02,
    add_link=0.1,
    remove_node=0.006,
    remove_link=0.02,
    toggle_link=0.01,
    change_function=0.02,
    power=(0.04, 0.1),
    share=(1, 1),
    max_hidden=16,
    functions=len(FUNCTIONS),
    sprout_node=0.3,
)


def pairs(sources: Floats, targets: Floats) -> Floats:
    """The CPPN's inputs for every link from `sources` to `targets`: by input, source and target."""
    inputs = np.empty((CPPN_INPUTS, len(sources), len(targets)))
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

    def __init__(self, genome: Genome) -> None:
        self.genome = genome
        self._matrix = genome.matrix()
        self._functions = [_BY_GENE[gene] for gene in genome.functions[genome.topology.order]]

    def query(self, inputs: Floats, outputs: slice = slice(None)) -> Floats:
        """The chosen outputs for inputs made by `pairs`: by output, source and target."""
        count, layers = len(self._functions), self.genome.topology.layers
        values = np.empty((CPPN_INPUTS + count, inputs[0].size))
        values[:CPPN_INPUTS] = inputs.reshape(CPPN_INPUTS, -1)
        for start, end in zip(layers, layers[1:]):
            known = CPPN_INPUTS + start
            totals = self._matrix[start:end, :known] @ values[:known]
            for offset, function in enumerate(self._functions[start:end]):
                values[known + offset] = function(totals[offset])
        answers: Floats = self._matrix[count:][outputs] @ values
        return answers.reshape(len(answers), *inputs.shape[1:])


def only(output: int) -> slice:
    return slice(output, output + 1)


def expressed(outputs: Floats) -> Floats:
    """The weights: each the CPPN's signed output, or 0 under the threshold."""
    return outputs * (np.abs(outputs) >= THRESHOLD)
