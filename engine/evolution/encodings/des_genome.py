"""The genome of DES-HyperNEAT: a NEAT graph of substrates, each node and link with a CPPN."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.evolution import genome as genomes
from engine.evolution import mutation
from engine.evolution.arrays import Rng
from engine.evolution.encodings import cppn
from engine.evolution.encodings.base import SingleGenome
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.mutation import Rates, pick
from engine.evolution.packing import Reader, pack_genome, read_genome
from engine.evolution.topology import link_ends, link_number

INPUT_NODE, OUTPUT_NODE = 0, 1
MAX_DEPTH = 2

# A CPPN's two outputs. On a link from the inputs the second serves the opponent's cells, and on a
# node it gives the biases.
FIRST, SECOND = 0, 1

GRAPH_RATES = Rates(
    add_node=0.03,
    add_link=0.01,
    remove_node=0.006,
    remove_link=0.006,
    toggle_link=0.005,
    change_function=0.03,
    power=(0.02, 0.1),
    share=(1, 1),
    max_hidden=3,
    functions=MAX_DEPTH + 1,
)
_GRAPH = minimal_topology(1, 1)
_DIRECT = link_number(INPUT_NODE, OUTPUT_NODE)
_NEW_GAIN = 0.2


@dataclass(frozen=True, eq=False)
class DesGenome:
    """In the graph, a link's weight scales its CPPN, and a node's function gene is its depth."""

    graph: Genome
    nodes: dict[int, Genome]  # CPPNs by innovation number, in the graph's order
    links: dict[int, Genome]

    @property
    def depths(self) -> dict[int, int]:
        return dict(zip(self.graph.topology.hidden.tolist(), self.graph.functions.tolist()))


class DesGenetics:
    """Everything of the encoding but decoding."""

    def __init__(self) -> None:
        start = minimal_topology(cppn.CPPN_INPUTS, 2)
        # A quadtree asks a CPPN ten times as often as the direct link does, so those stay smaller.
        self._searched = SingleGenome(start, cppn.FIRST_SPREAD, replace(cppn.RATES, max_hidden=10))
        self._direct = SingleGenome(start, cppn.FIRST_SPREAD, replace(cppn.RATES, max_hidden=56))

    def create(self, rng: Rng) -> DesGenome:
        graph = replace(genomes.random_genome(_GRAPH, 1, rng), weights=np.ones(1))
        return self._furnished(graph, {}, {}, rng)

    def mutate(self, genome: DesGenome, rng: Rng) -> DesGenome:
        graph = _bypassed(genome.graph, mutation.mutate(genome.graph, GRAPH_RATES, rng))
        child = self._furnished(graph, genome.nodes, genome.links, rng)
        # Changing every CPPN at once would nearly always do harm somewhere.
        owners = [(child.links, link) for link in child.links if link != _DIRECT]
        owners += [(child.nodes, node) for node in child.nodes if node != INPUT_NODE]
        for _ in range(2):
            cppns, owner = owners[pick(len(owners), rng)]
            cppns[owner] = self._searched.mutate(cppns[owner], rng)
        if _DIRECT in child.links:
            child.links[_DIRECT] = self._direct.mutate(child.links[_DIRECT], rng)
        return child

    def crossover(self, parents: Sequence[DesGenome], rng: Rng) -> DesGenome:
        def crossed(sets: list[dict[int, Genome]]) -> dict[int, Genome]:
            return {
                owner: genomes.crossover([each[owner] for each in sets if owner in each], rng)
                for owner in sets[0]
            }

        return DesGenome(
            genomes.crossover([parent.graph for parent in parents], rng),
            crossed([parent.nodes for parent in parents]),
            crossed([parent.links for parent in parents]),
        )

    def distance(self, first: DesGenome, second: DesGenome) -> float:
        inner = [
            genomes.distance(each, theirs[owner])
            for mine, theirs in ((first.nodes, second.nodes), (first.links, second.links))
            for owner, each in mine.items()
            if owner in theirs
        ]
        return genomes.distance(first.graph, second.graph) / 2 + sum(inner) / len(inner)

    def pack(self, genome: DesGenome) -> bytes:
        parts = [genome.graph, *genome.nodes.values(), *genome.links.values()]
        return b"".join(map(pack_genome, parts))

    def read(self, reader: Reader) -> DesGenome:
        graph = read_genome(reader, _GRAPH, GRAPH_RATES)
        nodes = {node: self._searched.read(reader) for node in _nodes(graph)}
        links = {link: self._kind(link).read(reader) for link in graph.topology.links.tolist()}
        return DesGenome(graph, nodes, links)

    def _kind(self, link: int) -> SingleGenome:
        return self._direct if link == _DIRECT else self._searched

    def _furnished(
        self, graph: Genome, nodes: dict[int, Genome], links: dict[int, Genome], rng: Rng
    ) -> DesGenome:
        """Each part of the graph keeps its CPPN, and a new part gets a random one."""
        return DesGenome(
            graph,
            {node: nodes.get(node) or self._searched.create(rng) for node in _nodes(graph)},
            {
                link: links.get(link) or self._searched.create(rng)
                for link in graph.topology.links.tolist()
            },
        )


def _nodes(graph: Genome) -> list[int]:
    return [INPUT_NODE, OUTPUT_NODE, *graph.topology.hidden.tolist()]


def _bypassed(before: Genome, after: Genome) -> Genome:
    """A new substrate cannot stand in for the link it splits, so it starts quietly beside it."""
    added = after.topology.depths.keys() - before.topology.depths.keys()
    if not added:
        return after
    links = after.topology.links.tolist()
    was_enabled = dict(zip(before.topology.links.tolist(), before.enabled.tolist()))
    leaves_new_node = [link_ends(link)[0] in added for link in links]
    return replace(
        after,
        weights=np.where(leaves_new_node, _NEW_GAIN, after.weights),
        enabled=np.array([was_enabled.get(link, True) for link in links], dtype=bool),
    )
