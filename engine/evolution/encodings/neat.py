"""NEAT: the genome is the playing network, gene for link."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.evolution.aiming import aimed_children, can_aim, pruned, rebased
from engine.evolution.arrays import Rng
from engine.evolution.encodings.base import Brood, Family, SingleGenome, dealt, says_by_rank
from engine.evolution.gene_pool import GenePool
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.hunter import Pursuit
from engine.evolution.losses import Losses
from engine.evolution.mutation import Rates, Sprout, mirrored_nudges, restructure
from engine.evolution.topology import FIRST_INNOVATION
from engine.evolution.wiring import FIXED, Wiring, grains
from engine.players.network import CELLS, GRAIN, INPUTS

RATES = Rates(
    add_node=0.01,
    add_link=0.05,
    remove_node=0.02,
    remove_link=0.02,
    toggle_link=0.01,
    change_function=0,
    power=(0.06, 0.12),
    share=(1, 1),
    max_hidden=48,
    sprout=Sprout(chance=0.01, reads=1.8, writes=0.05, rarity=0.9, input_means=(0.3,) * INPUTS),
)

_AIMED_SHARE = 0.45  # of the children
_AIMED_PER_PARENT = 12
_CROSSED_PER_FAMILY = 16
_MATE_CHANCE = 0.7  # that a parent, of any species, is in a family
_DECAY = 0.96


class Neat(SingleGenome):
    patience = 45
    pursuit = Pursuit(rise=(1.1, 1.4), fade=1, position_rise=0.22)

    def __init__(self) -> None:
        super().__init__(minimal_topology(FIXED, CELLS), 0.3, RATES)

    def decode(self, genome: Genome) -> Wiring:
        # No gene is beyond a network's limit, and the genes are far fewer than the matrix's cells.
        weights = grains(genome.weights * genome.enabled) * (1 / GRAIN)
        return Wiring(genome.topology.laid_out(weights), genome.topology.layers)

    def broods(
        self,
        parents: Sequence[Genome],
        losses: Sequence[Losses],
        wanted: Sequence[Brood],
        activation: str,
        rng: Rng,
    ) -> list[list[Family]]:
        # A silent tanh gives -1. With that folded into the biases, nodes can come and go freely.
        silence = -1 if activation == "tanh" else 0
        parents = [rebased(parent, silence) for parent in parents]
        pool, limit = GenePool(parents), self.rates.max_hidden
        says = says_by_rank(len(parents))
        broods = []
        for own, size in wanted:
            families = []
            losers = [parent for parent in own if can_aim(losses[parent])]
            aimed = int(_AIMED_SHARE * size + rng.random()) if losers else 0
            for parent, count in dealt(losers, aimed, _AIMED_PER_PARENT):
                roomy = pruned(parents[parent], losses[parent].visits, limit - 1)
                families.append(aimed_children(roomy, losses[parent], count, rng))
            for parent, count in dealt(own, size - aimed, _CROSSED_PER_FAMILY):
                family = rng.random(len(parents)) < _MATE_CHANCE
                family[parent] = True
                mean = pruned(
                    pool.crossed(parent, says * family, rng), losses[parent].visits, limit
                )
                nudged = mirrored_nudges(_decayed(mean), count, self.rates, rng)
                families.append([restructure(child, self.rates, rng) for child in nudged])
            broods.append([[rebased(child, -silence) for child in each] for each in families])
        return broods


def _decayed(genome: Genome) -> Genome:
    """Shrinks the direct links, so that they never outgrow what a nudge or a node can change."""
    shape = genome.topology
    direct = np.maximum(shape.sources, shape.targets) < FIRST_INNOVATION
    return replace(genome, weights=np.where(direct, _DECAY * genome.weights, genome.weights))
