"""DES-HyperNEAT: evolution also arranges the substrates, and quadtrees search each of them."""

from engine.evolution.encodings.cppn import Cppn
from engine.evolution.encodings.des_genome import (
    FIRST,
    INPUT_NODE,
    OUTPUT_NODE,
    SECOND,
    DesGenetics,
    DesGenome,
)
from engine.evolution.encodings.growth import Growth, Neurons, Offer, offer_from, offer_from_inputs
from engine.evolution.encodings.substrate import INPUT_SHEET, OUTPUT_SHEET, Sheet, Substrate
from engine.evolution.topology import link_ends
from engine.evolution.wiring import Wiring

FIRST_NEURONS = 8  # at most, found in a substrate by the links into it
LATER_NEURONS = 2  # and by each round of its own CPPN
MAX_NEURONS = 28


class DesHyperNeat(DesGenetics):
    patience = 180
    finds_neurons = True

    def decode(self, genome: DesGenome) -> Wiring:
        return self.substrate(genome).wiring

    def substrate(self, genome: DesGenome) -> Substrate:
        graph, depths = genome.graph, genome.depths
        order = graph.topology.hidden[graph.topology.order].tolist()
        links = [
            (*link_ends(link), Cppn(genome.links[link]), gain)
            for link, gain, enabled in zip(genome.links, graph.weights.tolist(), graph.enabled)
            if enabled
        ]
        growth = Growth(MAX_NEURONS)
        found: dict[int, Neurons] = {}  # only for substrates that have any
        for sheet, node in enumerate(order):
            offers = [
                _offer(found.get(source), cppn, gain)
                for source, target, cppn, gain in links
                if target == node and (source == INPUT_NODE or source in found)
            ]
            neurons = growth.settle(sheet, offers, FIRST_NEURONS)
            if len(neurons.squares):
                own = Cppn(genome.nodes[node])
                found[node] = growth.spread(sheet, neurons, own, FIRST, depths[node], LATER_NEURONS)
                growth.bias(found[node], own, SECOND)
        for source, target, cppn, gain in links:
            if target == OUTPUT_NODE and source == INPUT_NODE:
                growth.link_inputs_to_outputs(cppn, FIRST, gain)
            elif target == OUTPUT_NODE and source in found:
                growth.link_to_outputs(found[source], cppn, FIRST, gain)
        growth.bias_outputs(Cppn(genome.nodes[OUTPUT_NODE]), SECOND)

        wiring, homes, points = growth.finish()
        sheet_of = {node: sheet for sheet, node in enumerate(order)}
        sheet_of |= {INPUT_NODE: INPUT_SHEET, OUTPUT_NODE: OUTPUT_SHEET}
        from_inputs = [cppn for source, _, cppn, _ in links if source == INPUT_NODE]
        return Substrate(
            wiring=wiring,
            sheets=[Sheet(graph.topology.depths[node] + 1, depths[node]) for node in order],
            homes=homes,
            points=points,
            edges=[(sheet_of[source], sheet_of[target]) for source, target, _, _ in links],
            genomes=[*genome.nodes.values(), *genome.links.values()],
            first_pattern=(from_inputs[-1], SECOND) if from_inputs else None,
        )


def _offer(sources: Neurons | None, cppn: Cppn, gain: float) -> Offer:
    """From a hidden substrate's neurons, or else from the inputs."""
    offer = offer_from(sources, cppn, FIRST) if sources else offer_from_inputs(cppn, FIRST)
    return Offer(offer.columns, offer.weights * gain)
