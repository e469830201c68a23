"""NEAT: the genome is the playing network, gene for link."""

from engine.evolution.encodings.base import SingleGenome
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.mutation import Rates
from engine.evolution.wiring import FIXED, Wiring, wire
from engine.players.network import CELLS

RATES = Rates(
    add_node=0.1,
    add_link=0.1,
    remove_node=0.006,
    remove_link=0.02,
    toggle_link=0.01,
    change_function=0,
    power=(0.1, 0.6),
    share=(0.02, 0.5),
    max_hidden=16,
    extra_links=28,
)


class Neat(SingleGenome):
    def __init__(self) -> None:
        super().__init__(minimal_topology(FIXED, CELLS), 0.3, RATES)

    def decode(self, genome: Genome) -> Wiring:
        return wire(genome.matrix(), genome.topology.layers)
