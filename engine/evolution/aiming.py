"""NEAT's aimed mutation: a node that fires about one position of a lost game, and changes the move.

Both the position and the new move are guesses. Only the child's own games show if they were good.
"""

from dataclasses import replace

import numpy as np

from engine.evolution.arrays import Floats, Rng
from engine.evolution.genome import Genome
from engine.evolution.losses import Losses
from engine.evolution.mutation import WEIGHT_LIMIT, with_node, without_nodes
from engine.evolution.positions import EMPTY, ENCODED
from engine.evolution.topology import link_number, node_number
from engine.evolution.wiring import BIAS, FIXED
from engine.players.network import CELLS, INPUTS

_PEAK = 1.5  # a node's sum in its own position; one differing cell that it reads negates that
_PUSH = (0.9, 2.2)  # the range of its weight towards the new move, and away from the old
_MOST_UNREAD = 0.35  # of the inputs; the more it ignores, the more positions it fires in

_CHOICES = [cells.nonzero()[0].tolist() for cells in EMPTY]
_READS = (2 * ENCODED - 1) * 2 * _PEAK
# A late move has few alternatives and little play after it, so a guess there is right more often.
_PROMISE = np.array([(len(cells) > 1) / len(cells) ** 2 for cells in _CHOICES])


def can_aim(losses: Losses) -> bool:
    return bool(losses.damage.any())


def aimed_children(parent: Genome, losses: Losses, count: int, rng: Rng) -> list[Genome]:
    """Each has one such node more. The parent must lose somewhere, and have room for it."""
    odds = (losses.damage * _PROMISE).cumsum()
    positions = odds.searchsorted(rng.random(count) * odds[-1], side="right")
    reads = _READS[positions] * (
        rng.random((count, INPUTS)) >= rng.random((count, 1)) * _MOST_UNREAD
    )
    biases = _PEAK - (reads * ENCODED[positions]).sum(axis=1)
    children, bases = [], {}
    for position, weights, bias, push, roll in zip(
        positions.tolist(),
        reads.tolist(),
        biases.tolist(),
        rng.uniform(*_PUSH, count).tolist(),
        rng.random(count).tolist(),
    ):
        old = int(losses.table[position])
        others = [cell for cell in _CHOICES[position] if cell != old]
        # A second guess about a position has the first one's number, and takes its place.
        node = node_number(position.to_bytes(2, "little"), ())
        if node not in bases:
            bases[node] = (
                without_nodes(parent, [node]) if node in parent.topology.depths else parent
            )
        links = {link_number(source, node): w for source, w in enumerate([*weights, bias]) if w}
        links[link_number(node, FIXED + others[int(roll * len(others))])] = push
        links[link_number(node, FIXED + old)] = -push
        children.append(with_node(bases[node], node, 0, links))
    return children


def pruned(genome: Genome, visits: Floats, limit: int) -> Genome:
    """With at most `limit` hidden nodes. Those that fire in the fewest of these games go."""
    shape = genome.topology
    if len(shape.hidden) <= limit:
        return genome
    seen, reads = visits.nonzero()[0], genome.matrix()[:-CELLS]
    uses = visits[seen] @ (ENCODED[seen] @ reads[:, :INPUTS].T > -reads[:, BIAS])
    idlest = uses.argsort(kind="stable")[: len(shape.hidden) - limit]
    return without_nodes(genome, shape.hidden[shape.order[idlest]].tolist())


def rebased(genome: Genome, level: float) -> Genome:
    """With the outputs' biases moved by what the hidden nodes would add if all were at `level`."""
    if not level:
        return genome
    shape = genome.topology
    added = level * genome.matrix()[-CELLS:, FIXED:].sum(axis=1)
    biases = (shape.sources == BIAS) & (shape.targets < FIXED + CELLS)
    weights = genome.weights.copy()
    weights[biases] += added[shape.targets[biases] - FIXED]
    return replace(genome, weights=weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT))
