"""NEAT: the genome is the playing network, gene for link."""

from engine.evolution.encodings.base import SingleGenome
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.mutation import Rates, Sprout
from engine.evolution.wiring import FIXED, Wiring, wire
from engine.players.network import CELLS, INPUTS

RATES = Rates(
    add_node=0.01,
    add_link=0.05,
    remove_node=0.02,
    remove_link=0.02,
    toggle_link=0.01,
    change_function=0,
    power=(0.13, 0.17),
    share=(1, 1),
    max_hidden=20,
    sprout=Sprout(chance=1, reads=1.8, writes=0.05, rarity=0.6, input_means=(0.3,) * INPUTS),
)


class Neat(SingleGenome):
    patience = 45

    def __init__(self) -> None:
        super().__init__(minimal_topology(FIXED, CELLS), 0.3, RATES)

    def decode(self, genome: Genome) -> Wiring:
        return wire(genome.matrix(), genome.topology.layers)
