"""NEAT's mutations. Each returns a new genome, and leaves the graph acyclic."""

from bisect import bisect
from dataclasses import dataclass, replace

import numpy as np

from engine.evolution.arrays import Flags, Ints, Rng
from engine.evolution.genome import Genome
from engine.evolution.topology import (
    FIRST_INNOVATION,
    Topology,
    link_ends,
    link_number,
    node_number,
    split_number,
)

WEIGHT_LIMIT = 30.0
_DEEP_NUDGE_CHANCE = 0.1


@dataclass(frozen=True)
class Sprout:
    """How often a node sprouts, and with what weights."""

    chance: float
    reads: float  # the spread of the weights into it
    writes: float  # and of those out of it
    rarity: float  # its threshold lies this many times its weights' length above its mean sum
    input_means: tuple[float, ...]  # of every input but the bias
    functions: tuple[int, ...] = (0,)


@dataclass(frozen=True)
class Rates:
    """Each mutation's chance for a child, under its own name, and the limits that they keep."""

    add_node: float
    add_link: float
    remove_node: float
    remove_link: float
    toggle_link: float
    change_function: float
    power: tuple[float, float]  # the range of a nudge's typical size
    share: tuple[float, float]  # the range of the share of weights nudged
    max_hidden: int
    functions: int = 1  # how many activation functions there are to choose from
    sprout: Sprout | None = None


def mutate(genome: Genome, rates: Rates, rng: Rng) -> Genome:
    return nudge_weights(restructure(genome, rates, rng), rates, rng)


def restructure(genome: Genome, rates: Rates, rng: Rng) -> Genome:
    rolls = rng.random(7).tolist()
    if rolls[0] < rates.add_node:
        genome = add_node(genome, rates, rng)
    if rolls[1] < rates.add_link:
        genome = add_link(genome, rng)
    if rolls[2] < rates.remove_node:
        genome = remove_node(genome, rng)
    if rolls[3] < rates.remove_link:
        genome = remove_link(genome, rng)
    if rolls[4] < rates.toggle_link:
        genome = toggle_link(genome, rng)
    if rolls[5] < rates.change_function:
        genome = change_function(genome, rates, rng)
    if rates.sprout and rolls[6] < rates.sprout.chance:
        genome = sprout_node(genome, rates, rng)
    return genome


def pick(count: int, rng: Rng) -> int:
    return int(rng.random() * count)


def nudge_weights(genome: Genome, rates: Rates, rng: Rng) -> Genome:
    """Each child draws its own step size and share, so bold and fine changes are both tried."""
    count = len(genome.weights)
    power, share = (low * (high / low) ** rng.random() for low, high in (rates.power, rates.share))
    steps = rng.normal(0, power, count)
    if share < 1:
        steps *= rng.random(count) < share
    weights = (genome.weights + steps).clip(-WEIGHT_LIMIT, WEIGHT_LIMIT)
    return Genome(genome.topology, weights, genome.enabled, genome.functions)


def mirrored_nudges(genome: Genome, count: int, rates: Rates, rng: Rng) -> list[Genome]:
    """Children in pairs that step opposite ways, so that what harms one tends to help the other.

    Most pairs move only the links into the outputs, which leaves them their hidden neurons in
    common, and so makes them quick to evaluate.
    """
    pairs, (low, high) = (count + 1) // 2, rates.power
    outer = (genome.topology.targets < FIRST_INNOVATION).nonzero()[0]
    steps = np.zeros((pairs, len(genome.weights)))
    for row in steps:
        power = low * (high / low) ** rng.random()
        if rng.random() < _DEEP_NUDGE_CHANCE:
            row[:] = rng.normal(0, power, len(row))
        else:
            row[outer] = rng.normal(0, power, len(outer))
    weights = np.concatenate([genome.weights + steps, genome.weights - steps])[:count]
    weights = weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT)
    return [Genome(genome.topology, row, genome.enabled, genome.functions) for row in weights]


def add_node(genome: Genome, rates: Rates, rng: Rng) -> Genome:
    """Splits a link: weight 1 into the new node and the old weight out, so that little changes."""
    shape = genome.topology
    live = genome.enabled.nonzero()[0]
    if len(shape.hidden) >= rates.max_hidden or not len(live):
        return genome
    index = live[pick(len(live), rng)]
    link = int(shape.links[index])
    source, target = link_ends(link)
    node = split_number(link, shape.depths)
    enabled = genome.enabled.copy()
    enabled[index] = False
    links = {link_number(source, node): 1.0, link_number(node, target): genome.weights[index]}
    return with_node(replace(genome, enabled=enabled), node, pick(rates.functions, rng), links)


def sprout_node(genome: Genome, rates: Rates, rng: Rng) -> Genome:
    """Adds a node that reads every input strongly, and barely moves the outputs.

    It costs nothing at first, and gives later nudges a way to make a narrow change. A node
    from a split needs many lucky links before it can do that.
    """
    shape, sprout = genome.topology, rates.sprout
    if sprout is None or len(shape.hidden) >= rates.max_hidden:
        return genome
    reads = rng.normal(0, sprout.reads, shape.inputs)
    bias = -reads[:-1] @ sprout.input_means - sprout.rarity * np.linalg.norm(reads[:-1])
    reads[-1] = bias
    node = node_number(reads.tobytes(), shape.depths)
    writes = rng.normal(0, sprout.writes, shape.outputs)
    links = {link_number(source, node): weight for source, weight in enumerate(reads.tolist())}
    for target, weight in enumerate(writes.tolist(), shape.inputs):
        links[link_number(node, target)] = weight
    return with_node(genome, node, sprout.functions[pick(len(sprout.functions), rng)], links)


def add_link(genome: Genome, rng: Rng) -> Genome:
    """Joins two nodes that were not joined, the source no deeper than the target."""
    shape = genome.topology
    hidden = list(shape.depths)
    sources = [*range(shape.inputs), *hidden]
    targets = [*range(shape.inputs, shape.inputs + shape.outputs), *hidden]
    for _ in range(8):
        source, target = sources[pick(len(sources), rng)], targets[pick(len(targets), rng)]
        inner = min(source, target) >= FIRST_INNOVATION
        if inner and (source == target or shape.depths[source] > shape.depths[target]):
            continue
        link = link_number(source, target)
        if not (shape.links == link).any():
            return with_links(genome, {link: rng.normal(0, 0.3)})
    return genome


def remove_node(genome: Genome, rng: Rng) -> Genome:
    shape = genome.topology
    if not len(shape.hidden):
        return genome
    return without_nodes(genome, [int(shape.hidden[pick(len(shape.hidden), rng)])])


def without_nodes(genome: Genome, nodes: list[int]) -> Genome:
    shape = genome.topology
    kept, links = np.ones(len(shape.hidden), dtype=bool), np.ones(len(shape.links), dtype=bool)
    for node in nodes:
        kept &= shape.hidden != node
        links &= (shape.sources != node) & (shape.targets != node)
    smaller = Topology(shape.inputs, shape.outputs, shape.hidden[kept], shape.links[links])
    return Genome(smaller, genome.weights[links], genome.enabled[links], genome.functions[kept])


def remove_link(genome: Genome, rng: Rng) -> Genome:
    count = len(genome.weights)
    return _keep_links(genome, np.arange(count) != pick(count, rng))


def toggle_link(genome: Genome, rng: Rng) -> Genome:
    count = len(genome.weights)
    return replace(genome, enabled=genome.enabled ^ (np.arange(count) == pick(count, rng)))


def change_function(genome: Genome, rates: Rates, rng: Rng) -> Genome:
    functions = genome.functions.copy()
    if len(functions):
        functions[pick(len(functions), rng)] = pick(rates.functions, rng)
    return replace(genome, functions=functions)


def with_node(genome: Genome, node: int, function: int, links: dict[int, float]) -> Genome:
    hidden, functions = genome.topology.hidden.tolist(), genome.functions.tolist()
    place = bisect(hidden, node)
    hidden.insert(place, node)
    functions.insert(place, function)
    return _joined(genome, np.array(hidden, np.int64), np.array(functions, np.uint8), links)


def with_links(genome: Genome, weights: dict[int, float]) -> Genome:
    """The genome with more links, given by innovation number."""
    return _joined(genome, genome.topology.hidden, genome.functions, weights)


def _joined(genome: Genome, hidden: Ints, functions: Ints, weights: dict[int, float]) -> Genome:
    shape, count = genome.topology, len(weights)
    links = np.concatenate([shape.links, np.fromiter(weights, np.int64, count)])
    order = links.argsort(kind="stable")
    return Genome(
        Topology(shape.inputs, shape.outputs, hidden, links[order]),
        np.concatenate([genome.weights, np.fromiter(weights.values(), float, count)])[order],
        np.concatenate([genome.enabled, np.ones(count, bool)])[order],
        functions,
    )


def _keep_links(genome: Genome, kept: Flags) -> Genome:
    shape = replace(genome.topology, links=genome.topology.links[kept])
    return Genome(shape, genome.weights[kept], genome.enabled[kept], genome.functions)
