"""Small runs, grown genomes and hand-made CPPNs for the evolution tests."""

from dataclasses import replace
from functools import cache

import numpy as np

from engine.evolution import trainer
from engine.evolution.encodings import ENCODINGS
from engine.evolution.encodings.cppn import CPPN_INPUTS, FUNCTIONS
from engine.evolution.genome import Genome
from engine.evolution.mutation import mutate, with_links, with_node
from engine.evolution.service import OPERATIONS
from engine.evolution.topology import FIRST_INNOVATION, Topology, link_number

CPPN_ALGORITHMS = ("hyperneat", "es-hyperneat", "des-hyperneat")


def call(operation, **request):
    """A worker operation, run to its end on a clock that stands still."""
    reply = OPERATIONS[operation](request, lambda: 0.0)
    while not isinstance(reply, dict):
        try:
            next(reply)
        except StopIteration as stop:
            return stop.value
    return reply


@cache
def small_run(algorithm, generations=6, activation="relu"):
    run = trainer.start({"algorithm": algorithm, "population": 12, "activation": activation})
    for _ in range(generations):
        run = trainer.step(run)
    return run


def grown(algorithm, seed, steps=25, start=None):
    """A genome after many structural mutations, far more often than in training."""
    encoding, rng = ENCODINGS[algorithm], np.random.default_rng(seed)
    chances = {"add_node": 0.4, "add_link": 0.9, "remove_node": 0.1}
    sprout = replace(encoding.rates.sprout, chance=0.2)
    rates = replace(encoding.rates, **chances, sprout=sprout, remove_link=0.3, toggle_link=0.3)
    genome = start or encoding.create(rng)
    for _ in range(steps):
        genome = mutate(genome, rates, rng)
    return genome


def genes(genome):
    return dict(zip(genome.topology.links.tolist(), genome.weights.tolist()))


def made_cppn(outputs, direct=(), nodes=()):
    """`direct` is {(input, output): weight}. A node is (function, {input: w}, {output: w})."""
    none = np.zeros(0, dtype=np.int64)
    genome = Genome(
        Topology(CPPN_INPUTS, outputs, none, none),
        np.zeros(0),
        np.zeros(0, dtype=bool),
        np.zeros(0, dtype=np.uint8),
    )
    if direct:
        links = {link_number(i, CPPN_INPUTS + o): weight for (i, o), weight in direct.items()}
        genome = with_links(genome, links)
    for node, (function, reads, writes) in enumerate(nodes, FIRST_INNOVATION):
        links = {link_number(i, node): weight for i, weight in reads.items()}
        links |= {link_number(node, CPPN_INPUTS + o): weight for o, weight in writes.items()}
        genome = with_node(genome, node, list(FUNCTIONS).index(function), links)
    return genome
