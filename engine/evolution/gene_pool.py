"""Crossover among many parents, whose genes are aligned by innovation number just once."""

from collections.abc import Sequence

import numpy as np

from engine.evolution.arrays import Floats, Rng
from engine.evolution.genome import Genome
from engine.evolution.topology import FIRST_INNOVATION, Topology


class GenePool:
    """For genomes whose nodes all have the same function."""

    def __init__(self, parents: Sequence[Genome]) -> None:
        self._parents = parents
        shapes = dict.fromkeys(parent.topology for parent in parents)
        # A stable sort merges lists that are in order already, and is quick at it.
        links = np.sort(np.concatenate([shape.links for shape in shapes]), kind="stable")
        links = np.concatenate([links[:1], links[1:][links[1:] != links[:-1]]])
        nodes = sorted(set().union(*(shape.depths for shape in shapes)))
        like = parents[0].topology
        self._all = Topology(like.inputs, like.outputs, np.array(nodes, dtype=np.int64), links)
        self._places = {shape: links.searchsorted(shape.links) for shape in shapes}
        self._genes, self._held = np.zeros((2, len(parents), len(links)))
        for genes, held, parent in zip(self._genes, self._held, parents):
            held[self._places[parent.topology]] = parent.enabled
            genes[self._places[parent.topology]] = parent.weights
        self._genes *= self._held
        # A link between a node and an input or output goes with that node, and can close no cycle.
        sources, targets = self._all.sources, self._all.targets
        self._portable = (sources < FIRST_INNOVATION) != (targets < FIRST_INNOVATION)
        self._node_of = self._all.hidden.searchsorted(np.maximum(sources, targets))

    def crossed(self, first: int, says: Floats, rng: Rng) -> Genome:
        """A child of the parents that have a say, each gene their weighted mean.

        It has the structure of parent `first`. Each other parent passes on each of its own nodes
        with a chance that grows with its say, so that what several have mended adds up.
        """
        base, shape = self._parents[first], self._parents[first].topology
        own = set(shape.depths)
        nodes = set(own)
        for parent, chance in zip(self._parents, ((says / says.max()) ** 2).tolist()):
            if chance:
                extra = sorted(parent.topology.depths.keys() - nodes)
                nodes.update(node for node in extra if rng.random() < chance)
        adopted = [node in nodes and node not in own for node in self._all.hidden.tolist()]
        holders, places = says @ self._held, self._places[shape]
        enabled = np.array([*adopted, False])[self._node_of] & self._portable & (holders > 0)
        kept = enabled.copy()
        kept[places], enabled[places] = True, base.enabled
        weights = np.zeros(len(kept))
        weights[places] = base.weights
        np.divide(says @ self._genes, holders, out=weights, where=holders > 0)
        if nodes != own:
            hidden = np.array(sorted(nodes), dtype=np.int64)
            shape = Topology(shape.inputs, shape.outputs, hidden, self._all.links[kept])
        return Genome(shape, weights[kept], enabled[kept], np.zeros(len(nodes), dtype=np.uint8))
