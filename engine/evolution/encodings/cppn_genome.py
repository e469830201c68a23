"""How a CPPN starts and mutates.

It starts with many ripples of random direction. These are nearly orthogonal over the links that
they paint, so an even nudge of the weights out of them is an even nudge of the playing network.
Every other gene moves many links at once, or moves neurons, and so changes seldom and by little.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.evolution.arrays import Floats, Ints, Rng
from engine.evolution.encodings.base import SingleGenome
from engine.evolution.encodings.cppn import CPPN_INPUTS, FUNCTIONS, INPUT_MEANS, ONE
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.mutation import WEIGHT_LIMIT, Rates, Sprout, mutate
from engine.evolution.topology import Topology, link_number, node_number


class Output(NamedTuple):
    """The typical size of what one output of a CPPN paints."""

    first: float  # in a new genome
    step: float  # and of its change in a child


READS = Output(1.8, 0.6)  # from inputs to hidden neurons, which start as strong random detectors
RELAYS = Output(0.2, 0.05)  # between hidden neurons
WRITES = Output(0.1, 0.3)  # to the outputs, which start with almost no opinion
BIASES = Output(0, 0.25)

_RIPPLE = list(FUNCTIONS).index("ripple")
_SMOOTH = [list(FUNCTIONS).index(name) for name in ("tanh", "gaussian", "sine", "sine")]
_EXPRESSION_SPREAD = 1.0
_ROOM = 1.1  # times its first nodes, at most: 300 of the largest genomes must fit in a save

_RESHAPE_CHANCE = 0.1  # that a child undergoes the mutations below
_RATES = Rates(
    add_node=0.05,
    add_link=0.1,
    remove_node=0.05,
    remove_link=0.1,
    toggle_link=0.05,
    change_function=0.05,
    power=(0.003, 0.03),
    share=(1, 1),
    max_hidden=0,
    functions=len(FUNCTIONS),
    sprout=Sprout(
        chance=0.3, reads=1, writes=0.01, rarity=0, input_means=INPUT_MEANS, functions=(_RIPPLE,)
    ),
)


class CppnGenetics(SingleGenome):
    """A `searched` CPPN has one more output, its expression, which starts as a smooth pattern."""

    def __init__(self, outputs: Sequence[Output], ripples: int, searched: bool = False) -> None:
        self._functions = [_RIPPLE] * ripples + _SMOOTH * searched
        rates = replace(_RATES, max_hidden=round(_ROOM * len(self._functions)))
        share = (2 / ripples) ** 0.5  # each ripple's, since a sine's mean square is a half
        super().__init__(minimal_topology(CPPN_INPUTS, len(outputs) + searched), share, rates)
        self._firsts = [share * output.first for output in outputs]
        self._steps = tuple(share * output.step for output in outputs)

    def create(self, rng: Rng) -> Genome:
        functions: dict[int, int] = {}
        genes: dict[int, float] = {}
        expression = {self.start.outputs - 1: _EXPRESSION_SPREAD}
        for function in self._functions:
            reads = rng.normal(0, 1, CPPN_INPUTS)
            reads[ONE] -= reads[:ONE] @ INPUT_MEANS
            node = node_number(reads.tobytes(), functions)
            functions[node] = function
            for source, weight in enumerate(reads.tolist()):
                genes[link_number(source, node)] = weight
            spreads = enumerate(self._firsts) if function == _RIPPLE else expression.items()
            for output, spread in spreads:
                genes[link_number(node, CPPN_INPUTS + output)] = rng.normal(0, spread)
        hidden, links = sorted(functions), sorted(genes)
        return Genome(
            Topology(
                CPPN_INPUTS, self.start.outputs, *(np.array(n, np.int64) for n in (hidden, links))
            ),
            np.array([genes[link] for link in links]),
            np.ones(len(links), dtype=bool),
            np.array([functions[node] for node in hidden], dtype=np.uint8),
        )

    def crossover(self, parents: Sequence[Genome], rng: Rng) -> Genome:
        """Only the nudged genes mix. The fittest's nodes pass on whole, and so do its neurons."""
        fittest = parents[0]
        links, _ = _nudged_links(fittest.topology, self._steps)
        weights = fittest.weights.copy()
        weights[links] = super().crossover(parents, rng).weights[links]
        return Genome(fittest.topology, weights, fittest.enabled, fittest.functions)

    def mutate(self, genome: Genome, rng: Rng) -> Genome:
        if rng.random() < _RESHAPE_CHANCE:
            genome = mutate(genome, self.rates, rng)
        links, steps = _nudged_links(genome.topology, self._steps)
        weights = genome.weights.copy()
        weights[links] += steps * rng.standard_normal(len(links))
        weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT, out=weights)
        return Genome(genome.topology, weights, genome.enabled, genome.functions)


@lru_cache(maxsize=256)
def _nudged_links(shape: Topology, steps: tuple[float, ...]) -> tuple[Ints, Floats]:
    """The links into the outputs that have a step, and the step of each."""
    outputs = shape.targets - shape.inputs
    links = (outputs < len(steps)).nonzero()[0]
    return links, np.array(steps)[outputs[links]]
