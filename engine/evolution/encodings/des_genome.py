"""The genome of DES-HyperNEAT: a NEAT graph of substrates, each node and link with a CPPN."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.evolution import genome as genomes
from engine.evolution import mutation
from engine.evolution.arrays import Rng
from engine.evolution.encodings.base import SingleGenome
from engine.evolution.encodings.cppn_genome import BIASES, READS, RELAYS, WRITES, CppnGenetics
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.mutation import WEIGHT_LIMIT, Rates
from engine.evolution.packing import Reader, pack_genome, read_genome
from engine.evolution.topology import link_ends, link_number, split_number

INPUT_NODE, OUTPUT_NODE = 0, 1
MAX_DEPTH = 2

# A CPPN's first output weighs links. On a link from the inputs a second serves the opponent's
# cells, and on a node it gives the biases.
FIRST, SECOND = 0, 1

GRAPH_RATES = Rates(
    add_node=0.01,
    add_link=0.01,
    remove_node=0.006,
    remove_link=0.006,
    toggle_link=0.005,
    change_function=0.03,
    power=(0.005, 0.02),
    share=(1, 1),
    max_hidden=3,
    functions=MAX_DEPTH + 1,
)
_GRAPH = minimal_topology(1, 1)
DIRECT = link_number(INPUT_NODE, OUTPUT_NODE)
_NEW_GAIN = 0.2
_FIRST_SUBSTRATES = 2
_WIDEN_CHANCE = 0.01

_FROM_INPUTS = CppnGenetics((READS, READS), ripples=64, searched=True)
_TO_OUTPUTS = CppnGenetics((WRITES,), ripples=64)
_BETWEEN = CppnGenetics((RELAYS,), ripples=6, searched=True)
_WITHIN = CppnGenetics((RELAYS, BIASES), ripples=6, searched=True)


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

    graph_rates = GRAPH_RATES

    def create(self, rng: Rng) -> DesGenome:
        graph = replace(genomes.random_genome(_GRAPH, 1, rng), weights=np.ones(1))
        return self._furnished(self._first_graph(graph), {}, {}, rng)

    def mutate(self, genome: DesGenome, rng: Rng) -> DesGenome:
        graph = self._mutated_graph(genome.graph, rng)
        child = self._furnished(graph, genome.nodes, genome.links, rng)
        nodes, links = self._to_mutate(child, rng)
        for node in nodes:
            child.nodes[node] = self._node_kind().mutate(child.nodes[node], rng)
        for link in links:
            child.links[link] = self._link_kind(link).mutate(child.links[link], rng)
        return child

    def crossover(self, parents: Sequence[DesGenome], rng: Rng) -> DesGenome:
        def crossed(kind: SingleGenome, owner: int, sets: list[dict[int, Genome]]) -> Genome:
            return kind.crossover([each[owner] for each in sets if owner in each], rng)

        nodes, links = [each.nodes for each in parents], [each.links for each in parents]
        return DesGenome(
            genomes.crossover([parent.graph for parent in parents], rng),
            {node: crossed(self._node_kind(), node, nodes) for node in nodes[0]},
            {link: crossed(self._link_kind(link), link, links) for link in links[0]},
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
        graph = read_genome(reader, _GRAPH, self.graph_rates)
        nodes = {node: self._node_kind().read(reader) for node in _nodes(graph)}
        links = {link: self._link_kind(link).read(reader) for link in graph.topology.links.tolist()}
        return DesGenome(graph, nodes, links)

    def _node_kind(self) -> SingleGenome:
        return _WITHIN

    def _link_kind(self, link: int) -> SingleGenome:
        source, target = link_ends(link)
        if source == INPUT_NODE:
            return _FROM_INPUTS
        return _TO_OUTPUTS if target == OUTPUT_NODE else _BETWEEN

    def _first_graph(self, graph: Genome) -> Genome:
        for _ in range(_FIRST_SUBSTRATES):
            graph = _widened(graph)
        return _indirect(graph)

    def _mutated_graph(self, graph: Genome, rng: Rng) -> Genome:
        """Never narrower than at first: one substrate has too few neurons to hold every line."""
        child = bypassed(graph, mutation.mutate(graph, self.graph_rates, rng))
        if rng.random() < _WIDEN_CHANCE and len(child.functions) < self.graph_rates.max_hidden:
            child = _widened(child)
        return graph if width(child) < min(width(graph), _FIRST_SUBSTRATES) else _indirect(child)

    def _to_mutate(self, genome: DesGenome, rng: Rng) -> tuple[list[int], list[int]]:
        """The nodes and the links whose CPPNs change in this child."""
        return [node for node in genome.nodes if node != INPUT_NODE], list(genome.links)

    def _furnished(
        self, graph: Genome, nodes: dict[int, Genome], links: dict[int, Genome], rng: Rng
    ) -> DesGenome:
        """Each part of the graph keeps its CPPN, and a new part gets a random one."""
        return DesGenome(
            graph,
            {node: nodes.get(node) or self._node_kind().create(rng) for node in _nodes(graph)},
            {
                link: links.get(link) or self._link_kind(link).create(rng)
                for link in graph.topology.links.tolist()
            },
        )


def _nodes(graph: Genome) -> list[int]:
    return [INPUT_NODE, OUTPUT_NODE, *graph.topology.hidden.tolist()]


def width(graph: Genome) -> int:
    """How many substrates both read the inputs and write to the outputs."""
    live = set(graph.topology.links[graph.enabled].tolist())
    return sum(
        {link_number(INPUT_NODE, node), link_number(node, OUTPUT_NODE)} <= live
        for node in graph.topology.hidden.tolist()
    )


def opposite(child: DesGenome, parent: DesGenome) -> DesGenome:
    """The child with each CPPN nudged the other way, but for any that is new or reshaped."""

    def reflected(cppns: dict[int, Genome], origins: dict[int, Genome]) -> dict[int, Genome]:
        others = dict(cppns)
        for owner, cppn in cppns.items():
            if owner in origins and origins[owner].topology is cppn.topology:
                weights = 2 * origins[owner].weights - cppn.weights
                others[owner] = replace(cppn, weights=weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT))
        return others

    return DesGenome(
        child.graph, reflected(child.nodes, parent.nodes), reflected(child.links, parent.links)
    )


def _widened(graph: Genome) -> Genome:
    """With one more substrate between the inputs and the outputs."""
    node = split_number(DIRECT, graph.topology.depths)
    links = {link_number(INPUT_NODE, node): 1.0, link_number(node, OUTPUT_NODE): 1.0}
    return mutation.with_node(graph, node, 0, links)


def _indirect(graph: Genome) -> Genome:
    """Without a link from the inputs straight to the outputs, which would idle the substrates."""
    kept = graph.topology.links != DIRECT
    if kept.all():
        return graph
    shape = replace(graph.topology, links=graph.topology.links[kept])
    return Genome(shape, graph.weights[kept], graph.enabled[kept], graph.functions)


def bypassed(before: Genome, after: Genome) -> Genome:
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
