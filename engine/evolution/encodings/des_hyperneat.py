"""DES-HyperNEAT: evolution also arranges the substrates, and quadtrees search each of them."""

from collections.abc import Sequence

from engine.evolution.arrays import Rng
from engine.evolution.encodings.base import Brood, Family, dealt, says_by_rank
from engine.evolution.encodings.cppn import Cppn
from engine.evolution.encodings.des_genome import (
    FIRST,
    INPUT_NODE,
    OUTPUT_NODE,
    SECOND,
    DesGenetics,
    DesGenome,
    opposite,
)
from engine.evolution.encodings.growth import Growth, Neurons, from_inputs, from_neurons
from engine.evolution.encodings.substrate import INPUT_SHEET, OUTPUT_SHEET, Sheet, Substrate
from engine.evolution.hunter import Pursuit
from engine.evolution.losses import Losses
from engine.evolution.topology import link_ends
from engine.evolution.wiring import Wiring

_FAMILY = 16  # children, at most
_MATES = 16  # drawn by rank, so the fittest count several times


class DesDecoding(DesGenetics):
    finds_neurons = True
    first_neurons = 16  # at most, found in a substrate by the links into it
    later_neurons = 2  # and by each round of its own CPPN
    max_neurons = 54

    def decode(self, genome: DesGenome) -> Wiring:
        return self.substrate(genome).wiring

    def substrate(self, genome: DesGenome) -> Substrate:
        return self._grown(genome, Growth(self.max_neurons))

    def _grown(self, genome: DesGenome, growth: Growth) -> Substrate:
        graph, depths = genome.graph, genome.depths
        order = graph.topology.hidden[graph.topology.order].tolist()
        links = [
            (*link_ends(link), Cppn(genome.links[link]), gain)
            for link, gain, enabled in zip(genome.links, graph.weights.tolist(), graph.enabled)
            if enabled
        ]
        found: dict[int, Neurons] = {}  # only for substrates that have any
        for sheet, node in enumerate(order):
            feeds = [
                from_neurons(found[source], cppn, FIRST, gain)
                if source in found
                else from_inputs(cppn, FIRST, gain)
                for source, target, cppn, gain in links
                if target == node and (source == INPUT_NODE or source in found)
            ]
            neurons = growth.settle(sheet, feeds, self.first_neurons)
            if len(neurons.squares):
                own = Cppn(genome.nodes[node])
                found[node] = growth.spread(
                    sheet, neurons, own, FIRST, depths[node], self.later_neurons
                )
                growth.bias(found[node], own, SECOND)
        for source, target, cppn, gain in links:
            if target == OUTPUT_NODE and source in found:
                growth.link_to_outputs(found[source], cppn, FIRST, gain)
        growth.bias_outputs(Cppn(genome.nodes[OUTPUT_NODE]), SECOND)

        wiring, homes, points = growth.finish()
        sheet_of = {node: sheet for sheet, node in enumerate(order)}
        sheet_of |= {INPUT_NODE: INPUT_SHEET, OUTPUT_NODE: OUTPUT_SHEET}
        reading = [cppn for source, _, cppn, _ in links if source == INPUT_NODE]
        return Substrate(
            wiring=wiring,
            sheets=[Sheet(graph.topology.depths[node] + 1, depths[node]) for node in order],
            homes=homes,
            points=points,
            edges=[(sheet_of[source], sheet_of[target]) for source, target, _, _ in links],
            genomes=[*genome.nodes.values(), *genome.links.values()],
            first_pattern=(reading[-1], SECOND) if reading else None,
        )


class DesHyperNeat(DesDecoding):
    patience = 60
    # Pressure that outruns the nudges only has them trade one loss for another, round and round.
    pursuit = Pursuit(rise=(1.1, 1.1))

    def broods(
        self,
        parents: Sequence[DesGenome],
        losses: Sequence[Losses],
        wanted: Sequence[Brood],
        activation: str,
        rng: Rng,
    ) -> list[list[Family]]:
        """A family is one mean of many parents, mutated in opposite pairs."""
        says = says_by_rank(len(parents))

        def family(first: int, count: int) -> Family:
            mates = rng.choice(len(parents), _MATES, p=says / says.sum()).tolist()
            mean = self.crossover([parents[index] for index in (first, *mates)], rng)
            children = [self.mutate(mean, rng) for _ in range((count + 1) // 2)]
            return children + [opposite(child, mean) for child in children[: count // 2]]

        return [[family(*share) for share in dealt(own, size, _FAMILY)] for own, size in wanted]
