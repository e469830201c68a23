"""The NEAT genome, with crossover and distance. It describes a player, a CPPN or DES's graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.evolution.arrays import Flags, Floats, Ints, Rng
from engine.evolution.topology import Topology, align, link_number

_BLEND_CHANCE = 0.95


@dataclass(frozen=True, eq=False)
class Genome:
    """Never changed once made. A bias is a link from the last input, which is always 1."""

    topology: Topology
    weights: Floats  # for each link
    enabled: Flags  # for each link
    functions: Ints  # for each hidden node; only a CPPN has more than one kind

    def matrix(self) -> Floats:
        """Weights by (hidden, outputs) and (inputs, hidden), hidden nodes in running order."""
        return self.topology.laid_out(self.weights * self.enabled)


def minimal_topology(inputs: int, outputs: int) -> Topology:
    """Every input linked to every output, and nothing hidden."""
    links = [link_number(i, inputs + o) for i in range(inputs) for o in range(outputs)]
    return Topology(inputs, outputs, np.zeros(0, dtype=np.int64), np.array(links, dtype=np.int64))


def random_genome(topology: Topology, spread: float, rng: Rng) -> Genome:
    count = len(topology.links)
    functions = np.zeros(len(topology.hidden), dtype=np.uint8)
    return Genome(topology, rng.normal(0, spread, count), np.ones(count, dtype=bool), functions)


def crossover(parents: Sequence[Genome], rng: Rng) -> Genome:
    """A child with the structure of the first parent, the fittest, aligned by innovation number.

    A gene that several parents have is usually their mean, and otherwise comes from any one of
    them. The mean of several keeps what made them all fit, and cancels what was only noise.
    """
    fittest = parents[0]
    weights, holders = fittest.weights.copy(), np.ones(len(fittest.weights))
    blend = rng.random() < _BLEND_CHANCE
    for other in parents[1:]:
        genes, held = _aligned_genes(other, fittest.topology)
        holders += held
        if blend:
            weights += genes
        else:
            shared = held.nonzero()[0]
            taken = shared[rng.random(len(shared)) * holders[shared] < 1]
            weights[taken] = genes[taken]
    weights = weights / holders if blend else weights
    return Genome(fittest.topology, weights, fittest.enabled, fittest.functions)


@lru_cache(maxsize=256)  # a generation's few parents meet each other many times
def _aligned_genes(parent: Genome, shape: Topology) -> tuple[Floats, Floats]:
    """For each link of `shape`, the parent's weight and 1, or 0 and 0 if it is absent or off."""
    ours, theirs = align(shape.links, parent.topology.links)
    genes, held = np.zeros((2, len(shape.links)))
    held[ours] = parent.enabled[theirs]
    genes[ours] = parent.weights[theirs]
    return genes * held, held


def distance(first: Genome, second: Genome) -> float:
    """The share of genes that only one has, plus the mean difference of those that both have."""
    mine, theirs = align(first.topology.links, second.topology.links)
    total = len(first.weights) + len(second.weights)
    unmatched = (total - 2 * len(mine)) / max(total - len(mine), 1)
    apart = float(np.abs(first.weights[mine] - second.weights[theirs]).sum()) / max(len(mine), 1)
    return 2 * unmatched + apart + _unlike_functions(first, second) / 4


def _unlike_functions(first: Genome, second: Genome) -> float:
    if first.functions is second.functions or not (first.functions.any() or second.functions.any()):
        return 0
    mine, theirs = align(first.topology.hidden, second.topology.hidden)
    return int((first.functions[mine] != second.functions[theirs]).sum()) / max(len(mine), 1)
