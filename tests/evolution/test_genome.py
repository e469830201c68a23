from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.evolution import mutation, species
from engine.evolution.behaviour import behaviour
from engine.evolution.encodings import ENCODINGS
from engine.evolution.evaluator import outputs
from engine.evolution.genome import crossover, distance
from engine.evolution.packing import Reader
from engine.evolution.species import Population, Species
from engine.evolution.topology import link_ends, link_number
from engine.evolution.wiring import FIXED
from tests.support.evolution import genes, grown

NEAT = ENCODINGS["neat"]
seeds = st.integers(0, 2**32)
quickly = settings(max_examples=25)


def rng(seed=0):
    return np.random.default_rng(seed)


@quickly
@given(seeds, st.sampled_from(["neat", "hyperneat"]))
def test_mutation_keeps_a_genome_sound_and_it_survives_packing(seed, algorithm):
    encoding, genome = ENCODINGS[algorithm], grown(algorithm, seed, 40)
    packed = encoding.pack(genome)
    assert encoding.pack(encoding.read(Reader(packed))) == packed  # reading checks every rule
    matrix, shape = genome.matrix(), genome.topology
    assert np.count_nonzero(matrix) == genome.enabled.sum()
    for start, end in zip(shape.layers, shape.layers[1:]):
        assert not matrix[start:end, shape.inputs + start :].any()


@quickly
@given(seeds)
def test_breeding_never_changes_a_parent(seed):
    parents = [grown("neat", seed), grown("neat", seed + 1)]
    before = [NEAT.pack(parent) for parent in parents]
    grown("neat", seed, start=crossover(parents, rng(seed)))
    grown("neat", seed, start=parents[0])
    assert [NEAT.pack(parent) for parent in parents] == before


def test_the_same_split_gets_the_same_numbers_in_unrelated_genomes():
    first, second = NEAT.create(rng(1)), NEAT.create(rng(2))
    split = [mutation.add_node(genome, NEAT.rates, rng(7)) for genome in (first, second)]
    elsewhere = mutation.add_node(first, NEAT.rates, rng(8))
    assert genes(split[0]).keys() == genes(split[1]).keys() != genes(elsewhere).keys()


def test_a_split_replaces_one_link_by_two_and_barely_changes_play():
    genome = NEAT.create(rng())
    child = mutation.add_node(genome, NEAT.rates, rng())
    (node,), (old,) = child.topology.hidden.tolist(), child.topology.links[~child.enabled].tolist()
    source, target = link_ends(old)
    added = {link_number(source, node): 1, link_number(node, target): genes(genome)[old]}
    assert genes(child) == genes(genome) | added
    assert (
        outputs([NEAT.decode(child)], "relu")[..., 0]
        == outputs([NEAT.decode(genome)], "relu")[..., 0]
    ).all()


def test_a_sprouted_node_fires_in_few_positions():
    genome = NEAT.create(rng())
    before = outputs([NEAT.decode(genome)], "relu")[..., 0]
    children = [mutation.sprout_node(genome, NEAT.rates, rng(seed)) for seed in range(20)]
    changed = [
        (outputs([NEAT.decode(child)], "relu")[..., 0] != before).any(axis=1) for child in children
    ]
    assert 0.02 < np.mean(changed) < 0.3


@quickly
@given(seeds, st.integers(2, 4))
def test_crossover_aligns_genes_by_innovation_number(seed, count):
    ancestor = grown("neat", seed, 8)
    parents = [grown("neat", seed + index, 8, ancestor) for index in range(count)]
    child = crossover(parents, rng(seed))
    assert genes(child).keys() == genes(parents[0]).keys()
    inherited = [genes(parents[0])]
    for parent in parents[1:]:
        inherited.append(
            dict(gene for gene, on in zip(genes(parent).items(), parent.enabled) if on)
        )
    for link, weight in genes(child).items():
        options = [each[link] for each in inherited if link in each]
        assert weight in options or abs(weight - sum(options) / len(options)) < 1e-12
    assert genes(child) != genes(parents[0])


@quickly
@given(seeds)
def test_distance_is_symmetric_and_grows_with_weights_and_structure(seed):
    first, second = grown("hyperneat", seed, 8), grown("hyperneat", seed + 1, 8)
    assert distance(first, first) == 0
    assert distance(first, second) == pytest.approx(distance(second, first))
    assert distance(first, replace(first, weights=first.weights + 0.5)) == pytest.approx(0.5)
    assert distance(first, mutation.remove_link(first, rng(seed))) > 0


def test_neat_starts_with_no_hidden_node_and_grows_them():
    assert NEAT.decode(NEAT.create(rng())).weights.shape == (9, FIXED)
    assert len(NEAT.decode(grown("neat", 1, 40)).layers) > 2


def test_a_genome_with_no_links_left_still_breeds_and_plays():
    genome = NEAT.create(rng())
    for _ in range(len(genome.weights) + 1):
        genome = mutation.remove_link(genome, rng())
    assert distance(genome, genome) == 0
    child = crossover([grown("neat", 1, 3, genome), genome], rng())
    assert len(behaviour(NEAT.decode(genome), "relu")) == len(behaviour(NEAT.decode(child), "relu"))


@given(st.lists(st.floats(1e-9, 1), min_size=1, max_size=9), st.integers(10, 300), st.data())
def test_every_place_is_filled_and_the_leader_survives(shares, total, data):
    leading = data.draw(st.integers(0, len(shares) - 1))
    places = species.apportion(shares, total, leading)
    assert sum(places) == total
    assert places[leading] >= 2
    assert all(count == 0 or count >= 2 for count in places)


def shifted(genome, by):
    return replace(genome, weights=genome.weights + by)


def test_distant_genomes_found_species_and_the_threshold_moves_towards_the_target():
    base = NEAT.create(rng())
    for clusters in (2, species.TARGET_SPECIES + 1):
        genomes = [shifted(base, 3 * c + i / 10) for i in range(3) for c in range(clusters)]
        elite = Population((Species(1, (genomes[0],)),), 1.0, 2)
        after = species.speciate(elite, [[[genome] for genome in genomes[1:]]], NEAT)
        assert [len(each.members) for each in after.species] == [3] * clusters
        assert (after.threshold > 1) == (clusters > species.TARGET_SPECIES)


def test_a_family_goes_to_the_species_of_its_first_child():
    base = NEAT.create(rng())
    near, far = [shifted(base, 0.1), shifted(base, 5)], [shifted(base, 5), shifted(base, 0.1)]
    after = species.speciate(Population((Species(1, (base,)),), 1.0, 2), [[near, far]], NEAT)
    assert [each.members for each in after.species] == [(base, *near), tuple(far)]


def test_fitness_is_shared_so_a_crowd_earns_no_more_than_a_few_as_good(monkeypatch):
    monkeypatch.setattr(species, "_OUTSIDE_MATE_CHANCE", 0)  # so that a child shows its species
    base = NEAT.create(rng())
    crowd = tuple(shifted(base, i / 1000) for i in range(90))
    few = tuple(shifted(base, 9 + i / 1000) for i in range(10))
    fitness = np.concatenate([np.arange(90) / 90, (np.arange(10) + 0.5) / 10])
    population = Population((Species(1, crowd), Species(2, few)), 4.0, 3)
    elites, chosen, wanted = species.select(population, fitness)
    parents = [population.genomes[index] for index in chosen]
    after = species.speciate(elites, species.one_by_one(NEAT, parents, wanted, rng()), NEAT)
    assert [each.members[0] for each in after.species[:2]] == [crowd[-1], few[-1]]  # the elites
    assert 35 < sum(genome.weights.mean() > 4 for genome in after.genomes) < 65
