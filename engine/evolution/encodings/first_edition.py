"""How the first edition of the CPPN algorithms differs, for the populations saved under it.

Its CPPNs start empty, its inputs also link straight to its outputs, and its quadtrees search the
weights themselves. Any change to its decoding would change people's saved champions.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.evolution import mutation
from engine.evolution.arrays import Floats, Ints, Rng
from engine.evolution.encodings import des_hyperneat, es_hyperneat, hyperneat, quadtree
from engine.evolution.encodings.base import SingleGenome
from engine.evolution.encodings.cppn import (
    CELL_TO_CELL,
    CPPN_INPUTS,
    INPUT_MEANS,
    Cppn,
    expressed,
    only,
)
from engine.evolution.encodings.des_genome import (
    DIRECT,
    FIRST,
    GRAPH_RATES,
    INPUT_NODE,
    SECOND,
    DesGenome,
    bypassed,
)
from engine.evolution.encodings.growth import Feed, Growth, Neurons
from engine.evolution.encodings.substrate import INPUT_SHEET, OUTPUT_SHEET, Substrate
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.mutation import Rates, Sprout, pick
from engine.evolution.wiring import Wiring, wire
from engine.players.network import CELLS, INPUTS

_PATIENCE = 180
_DIRECT_EDGE = (INPUT_SHEET, OUTPUT_SHEET)


class _Genetics(SingleGenome):
    def __init__(self, outputs: int, max_hidden: int) -> None:
        rates = Rates(
            add_node=0.01,
            add_link=0.03,
            remove_node=0.006,
            remove_link=0.02,
            toggle_link=0.01,
            change_function=0.02,
            power=(0.017, 0.03),
            share=(1, 1),
            max_hidden=max_hidden,
            functions=5,
            sprout=Sprout(0.9, 1.5, 0.03, 0, INPUT_MEANS, functions=(0, 1, 2, 2, 2, 2)),
        )
        super().__init__(minimal_topology(CPPN_INPUTS, outputs), 0.1, rates)


@lru_cache(maxsize=4)  # a feed is asked for its squares, and then for their weights
def _searched_weights(feed: Feed) -> Floats:
    return quadtree.search(feed.painted(slice(None))) * feed.gain


class _Growth(Growth):
    def link_inputs_to_outputs(self, cppn: Cppn, own_output: int, gain: float = 1) -> None:
        painted = cppn.query(CELL_TO_CELL, slice(own_output, own_output + 2))
        self._outputs[:, :INPUTS] = expressed(painted).reshape(INPUTS, CELLS).T * gain

    def link_to_outputs(self, neurons: Neurons, cppn: Cppn, output: int, gain: float = 1) -> None:
        found = quadtree.search(cppn.query(quadtree.TO_CELLS, only(output))[0])
        self._outputs[:, neurons.columns] = found[:, neurons.squares] * gain

    def _search(self, feed: Feed) -> Floats:
        return _searched_weights(feed)

    def _weigh(self, feed: Feed, squares: Ints) -> Floats:
        return _searched_weights(feed)[:, squares]

    def _resting_bias(self, rows: Ints) -> Floats:
        return np.zeros(len(rows))


class HyperNeat(_Genetics):
    """Two sheets. The CPPN's first two outputs weigh the direct links."""

    patience = _PATIENCE
    finds_neurons = False

    def __init__(self) -> None:
        super().__init__(outputs=11, max_hidden=64)

    def decode(self, genome: Genome) -> Wiring:
        painted = expressed(Cppn(genome).query(CELL_TO_CELL))
        weights = hyperneat.layered(painted[2:], sheets=2)
        weights[-CELLS:, :INPUTS] = painted[:2].reshape(INPUTS, CELLS).T
        return wire(weights, (0, 2 * CELLS))

    def substrate(self, genome: Genome) -> Substrate:
        shown = hyperneat.KINDS + hyperneat.FROM_OTHER
        substrate = hyperneat.on_cells(self.decode(genome), genome, shown)
        return replace(substrate, edges=[_DIRECT_EDGE, *substrate.edges])


class EsHyperNeat(_Genetics):
    """The CPPN's last three outputs weigh the direct links and bias the outputs."""

    patience = _PATIENCE
    finds_neurons = True

    def __init__(self) -> None:
        super().__init__(outputs=8, max_hidden=32)

    def decode(self, genome: Genome) -> Wiring:
        return self.substrate(genome).wiring

    def substrate(self, genome: Genome) -> Substrate:
        cppn, growth = Cppn(genome), _Growth(max_hidden=18)
        growth.link_inputs_to_outputs(cppn, own_output=5)
        growth.bias_outputs(cppn, output=7)
        substrate = es_hyperneat.on_one_sheet(cppn, growth, first_neurons=14)
        edges = [_DIRECT_EDGE, *substrate.edges]
        return replace(substrate, edges=edges, searched_output=es_hyperneat.FROM_OTHER)


class DesHyperNeat(des_hyperneat.DesDecoding):
    """The graph starts as the direct link alone, whose CPPN is the largest and always mutates."""

    patience = _PATIENCE
    first_neurons = 8
    max_neurons = 28
    graph_rates = replace(GRAPH_RATES, add_node=0.03, power=(0.02, 0.1))
    _direct = _Genetics(outputs=2, max_hidden=56)
    _searched = _Genetics(outputs=2, max_hidden=10)

    def substrate(self, genome: DesGenome) -> Substrate:
        graph, growth = genome.graph, _Growth(self.max_neurons)
        for link, gain, enabled in zip(genome.links, graph.weights.tolist(), graph.enabled):
            if enabled and link == DIRECT:
                growth.link_inputs_to_outputs(Cppn(genome.links[link]), FIRST, gain)
        return replace(self._grown(genome, growth), searched_output=SECOND)

    def _node_kind(self) -> SingleGenome:
        return self._searched

    def _link_kind(self, link: int) -> SingleGenome:
        return self._direct if link == DIRECT else self._searched

    def _first_graph(self, graph: Genome) -> Genome:
        return graph

    def _mutated_graph(self, graph: Genome, rng: Rng) -> Genome:
        return bypassed(graph, mutation.mutate(graph, self.graph_rates, rng))

    def _to_mutate(self, genome: DesGenome, rng: Rng) -> tuple[list[int], list[int]]:
        nodes: list[int] = []
        links = [link for link in genome.links if link == DIRECT]
        owners = [(links, link) for link in genome.links if link != DIRECT]
        owners += [(nodes, node) for node in genome.nodes if node != INPUT_NODE]
        for _ in range(2):
            chosen, owner = owners[pick(len(owners), rng)]
            chosen.append(owner)
        return nodes, links
