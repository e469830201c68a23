"""All that the evolution loop asks of an algorithm: a genome, and a way to decode it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

import numpy as np

from engine.evolution import genome as genomes
from engine.evolution.arrays import Floats, Rng
from engine.evolution.genome import Genome
from engine.evolution.hunter import Pursuit
from engine.evolution.losses import Losses
from engine.evolution.mutation import Rates, mutate
from engine.evolution.packing import Reader, pack_genome, read_genome
from engine.evolution.topology import Topology
from engine.evolution.wiring import Wiring

G = TypeVar("G")


class Encoding(Protocol[G]):
    patience: int  # generations without progress, after which the population starts afresh

    def create(self, rng: Rng) -> G: ...

    def mutate(self, genome: G, rng: Rng) -> G: ...

    def crossover(self, parents: Sequence[G], rng: Rng) -> G:
        """The fittest parent comes first."""

    def distance(self, first: G, second: G) -> float: ...

    def decode(self, genome: G) -> Wiring: ...

    def pack(self, genome: G) -> bytes: ...

    def read(self, reader: Reader) -> G: ...


AnyEncoding = Encoding[Any]
Family = list[Any]  # children so alike that the first decides the species of all


class Brood(NamedTuple):
    """The children that one species has earned."""

    parents: list[int]  # its own, as places among all the parents, the fittest first
    size: int


@runtime_checkable
class BreedsBroods(Protocol):
    """An encoding that makes all of a generation's children at once, knowing where games were lost.

    It mends a loss at a pace of its own, and the hunter's pursuit is set to match.
    """

    pursuit: Pursuit

    def broods(
        self,
        parents: Sequence[Any],
        losses: Sequence[Losses],
        wanted: Sequence[Brood],
        activation: str,
        rng: Rng,
    ) -> list[list[Family]]:
        """The fittest parent comes first."""


def dealt(parents: Sequence[int], children: int, most: int) -> list[tuple[int, int]]:
    """Even shares of the children for the fittest parents, as few as keep a share within `most`."""
    count = min(-(-children // most), len(parents))
    return [(parents[i], len(range(i, children, count))) for i in range(count)]


def says_by_rank(parents: int) -> Floats:
    """How much each parent counts in a mean, the fittest first."""
    return np.log((parents + 0.5) / np.arange(1, parents + 1))


class SingleGenome:
    """Everything but decoding, for an algorithm whose genome is one NEAT genome."""

    def __init__(self, start: Topology, spread: float, rates: Rates) -> None:
        self.start = start
        self.spread = spread
        self.rates = rates

    def create(self, rng: Rng) -> Genome:
        return genomes.random_genome(self.start, self.spread, rng)

    def mutate(self, genome: Genome, rng: Rng) -> Genome:
        return mutate(genome, self.rates, rng)

    def crossover(self, parents: Sequence[Genome], rng: Rng) -> Genome:
        return genomes.crossover(parents, rng)

    def distance(self, first: Genome, second: Genome) -> float:
        return genomes.distance(first, second)

    def pack(self, genome: Genome) -> bytes:
        return pack_genome(genome)

    def read(self, reader: Reader) -> Genome:
        return read_genome(reader, self.start, self.rates)
