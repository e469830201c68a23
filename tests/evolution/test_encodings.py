"""What makes each CPPN algorithm itself, and not NEAT under another name."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from engine.evolution.encodings import ENCODINGS, hyperneat, quadtree
from engine.evolution.encodings import es_hyperneat as es
from engine.evolution.encodings.base import Brood
from engine.evolution.encodings.cppn import (
    CELL_POINTS,
    CELL_TO_CELL,
    FUNCTIONS,
    GAP_X,
    ONE,
    THRESHOLD,
    X1,
    X2,
    Y1,
    Y2,
    Cppn,
    pairs,
)
from engine.evolution.encodings.des_genome import INPUT_NODE, OUTPUT_NODE, DesGenome, width
from engine.evolution.encodings.substrate import Sheet, resting_bias
from engine.evolution.genome import Genome
from engine.evolution.packing import Reader
from engine.evolution.positions import ENCODED
from engine.evolution.substrate_picture import substrate_picture
from engine.evolution.topology import Topology, link_ends, link_number
from engine.evolution.wiring import BIAS, FIXED, to_network
from engine.players.network import GRAIN
from tests.support.evolution import CPPN_ALGORITHMS, genes, grown, made_cppn, small_run
from tools.bench.ablation import ablation

HYPER, ES, DES = (ENCODINGS[name] for name in CPPN_ALGORITHMS)
ES_OUTPUTS = ES.start.outputs
ES_EXPRESSION = ES_OUTPUTS - 1
each_algorithm = pytest.mark.parametrize("algorithm", CPPN_ALGORITHMS)


def links_into(genome):
    found = defaultdict(list)
    for (link, weight), is_on in zip(genes(genome).items(), genome.enabled):
        start, end = link_ends(link)
        found[end] += [(start, weight)] if is_on else []
    return found


def answer(genome, links, source, target, output):
    """One query, by recursion over the genes."""
    shape, inputs = genome.topology, pairs(np.array([source]), np.array([target]))[:, 0, 0]
    values = dict(enumerate(inputs.tolist()))

    def total(node):
        return sum(value(start) * weight for start, weight in links[node])

    def value(node):
        if node not in values:
            gene = genome.functions[shape.hidden.tolist().index(node)]
            values[node] = float(list(FUNCTIONS.values())[gene](np.clip(total(node), -8, 8)))
        return values[node]

    return total(shape.inputs + output)


def test_every_hyperneat_weight_is_a_separate_query_of_the_cppn():
    genome = grown("hyperneat", 4, 12)
    ask = partial(answer, genome, links_into(genome))
    weights, hidden = HYPER.decode(genome).weights, 9 * hyperneat.SHEETS
    expected = np.zeros_like(weights)
    for row in range(hidden):
        point, first = CELL_POINTS[row % 9], 1 + hyperneat.KINDS * (row // 9)
        for column in range(18):
            expected[row, column] = ask(CELL_POINTS[column % 9], point, first + column // 9)
        expected[row, BIAS] = ask((0, 0), point, first + hyperneat.FROM_BIAS)
        for cell, target in enumerate(CELL_POINTS):
            output = 1 + hyperneat.KINDS * hyperneat.SHEETS + row // 9
            expected[hidden + cell, FIXED + row] = ask(point, target, output)
    expected[hidden:, BIAS] = [ask((0, 0), target, 0) for target in CELL_POINTS]
    weak = np.abs(expected) < THRESHOLD
    assert expected[weak].any() and weights.min() < 0 < weights.max()
    expected[weak] = 0
    expected[:hidden, BIAS] += resting_bias(expected[:hidden, :BIAS])
    assert weights == pytest.approx(expected, abs=0.51 / GRAIN)


@pytest.mark.parametrize("seed", range(4))
def test_a_cppn_cut_down_to_one_output_answers_as_the_whole_does(seed):
    genome = grown("es-hyperneat", seed, 60)
    assert len(genome.topology.layers) > 2
    for output, whole in enumerate(Cppn(genome).query(CELL_TO_CELL)):
        assert Cppn(genome).part(output).query(CELL_TO_CELL)[0] == pytest.approx(whole, abs=1e-4)


@pytest.mark.slow
@each_algorithm
def test_the_hidden_neurons_carry_the_play(algorithm):
    run = small_run(algorithm, 30)
    lines = ablation(run)
    assert lines.whole == lines.without_direct == sum(run.champion.audit.losing_lines)
    assert lines.without_hidden > 1.5 * lines.whole


@each_algorithm
def test_a_new_networks_neurons_are_mostly_silent(algorithm):
    encoding = ENCODINGS[algorithm]
    wiring = encoding.decode(encoding.create(np.random.default_rng(1)))
    first_layer = wiring.weights[: wiring.layers[1]]
    assert 0.05 < (ENCODED @ first_layer[:, :BIAS].T + first_layer[:, BIAS] > 0).mean() < 0.25


@pytest.mark.parametrize("encoding", [ES, DES], ids=["es", "des"])
def test_most_children_keep_their_parents_neurons_but_a_lineage_moves_them(encoding):
    def places(genome):
        return {tuple(point) for point in encoding.substrate(genome).points.tolist()}

    rng = np.random.default_rng(1)
    parent = heir = encoding.create(rng)
    assert sum(places(encoding.mutate(parent, rng)) == places(parent) for _ in range(40)) >= 28
    for _ in range(200):
        heir = encoding.mutate(heir, rng)
    assert places(heir) != places(parent)


@each_algorithm
def test_play_makes_no_query(algorithm, monkeypatch):
    run = small_run(algorithm)
    network = to_network(run.encoding.decode(run.champion.genome), "relu")
    monkeypatch.delattr(Cppn, "query")
    assert network.move((0, 16)) != 4


def test_a_mirror_symmetric_cppn_gives_mirror_symmetric_weights():
    every = range(HYPER.start.outputs)
    even = [
        ("gaussian", {X1: 1, X2: 0.6}, {output: 1 + output / 7 for output in every}),
        ("sine", {Y1: 1, Y2: -2, GAP_X: 0.7}, dict.fromkeys(every, 0.8)),
    ]

    def mirror(count):
        return [cell // 3 * 3 + 2 - cell % 3 for cell in range(count)]

    def is_symmetric(genome):
        weights = HYPER.decode(genome).weights
        columns = [*mirror(18), BIAS, *(FIXED + cell for cell in mirror(len(weights) - 9))]
        return weights.std() > 0.1 and (weights == weights[mirror(len(weights))][:, columns]).all()

    assert is_symmetric(made_cppn(len(every), nodes=even))
    assert not is_symmetric(made_cppn(len(every), {(X1, 1 + hyperneat.FROM_OWN): 1}, even))


def ridge(at, sharpness=6, height=1):
    """Links are expressed where their hidden end has x = `at`, and all weigh the same."""
    node = ("gaussian", {X2: sharpness, ONE: -sharpness * 1.5 * at}, {ES_EXPRESSION: height})
    return made_cppn(ES_OUTPUTS, {(ONE, es.FROM_OWN): 1, (ONE, es.TO_OUTPUT): 1}, [node])


def test_a_constant_cppn_gives_no_hidden_neuron():
    constant = made_cppn(ES_OUTPUTS, {(ONE, output): 2 for output in range(ES_OUTPUTS)})
    assert ES.decode(constant).hidden == 0


@pytest.mark.parametrize("at", [-0.25, 0.25, 0.75])
def test_a_ridge_gives_neurons_along_the_ridge(at):
    points = ES.substrate(ridge(at)).points
    assert len(points) >= 4
    assert np.abs(points[:, 0] - at).max() <= 0.125
    assert np.ptp(points[:, 1]) >= 1.5


def test_changing_only_weights_changes_how_many_neurons_there_are_and_where():
    genomes = [ridge(0.25), ridge(0.25, sharpness=2, height=2), ridge(-0.25)]
    assert all(genes(genome).keys() == genes(genomes[0]).keys() for genome in genomes)
    narrow, wide, moved = ({tuple(point) for point in ES.substrate(g).points} for g in genomes)
    assert len(narrow) != len(wide)
    assert narrow.isdisjoint(moved)


def plain_quadtree(pattern, x=0.0, y=0.0, half=1.0):
    """The textbook recursion, one point at a time."""
    corners = [(x + a * half / 2, y + b * half / 2) for a in (-1, 1) for b in (-1, 1)]
    uneven = np.var([pattern(*corner) for corner in corners]) > quadtree.VARIANCE_THRESHOLD
    if half == 1 or (uneven and half > 1 / 2**quadtree.DEPTH):
        return [point for corner in corners for point in plain_quadtree(pattern, *corner, half / 2)]
    steps = [(-2, 0), (2, 0), (0, -2), (0, 2)]
    steps = [
        (a, b) if max(abs(x + a * half), abs(y + b * half)) < 1 else (-a, -b) for a, b in steps
    ]
    left, right, up, down = (
        abs(pattern(x, y) - pattern(x + a * half, y + b * half)) for a, b in steps
    )
    banded = max(min(left, right), min(up, down)) > quadtree.BAND_THRESHOLD
    return [(x, y)] if banded and abs(pattern(x, y)) >= THRESHOLD else []


@pytest.mark.parametrize("ripple", [0.7, 2, 3, 7])
def test_the_array_quadtree_equals_the_textbook_recursion(ripple):
    def pattern(x, y):
        return math.sin(ripple * x * (1 + y) + 0.3) + x * y / 3

    found = quadtree.search(np.array([[pattern(*point) for point in quadtree.CENTRES]]))[0]
    points = [tuple(point) for point in quadtree.CENTRES[found.nonzero()[0]].tolist()]
    assert sorted(points) == sorted(plain_quadtree(pattern)) != []


def test_neurons_that_reach_no_output_go():
    dead_end = made_cppn(ES_OUTPUTS, nodes=[("sine", {X2: 3}, {es.FROM_OWN: 1, ES_EXPRESSION: 1})])
    assert quadtree.search(Cppn(dead_end).query(quadtree.FROM_CELLS)[ES_EXPRESSION]).any()
    assert ES.decode(dead_end).hidden == 0


def test_the_search_repeats_from_found_neurons_and_all_lie_on_a_path():
    wirings = [ES.decode(grown("es-hyperneat", seed, 15)) for seed in range(8)]
    assert any(wiring.weights[: wiring.hidden, FIXED:].any() for wiring in wirings)
    for wiring in wirings:
        assert wiring.hidden <= es.FIRST_NEURONS + es.LATER_NEURONS
        assert np.delete(wiring.weights[: wiring.hidden], BIAS, axis=1).any(axis=1).all()
        assert wiring.weights[:, FIXED:].any(axis=0).all()


WAVES = made_cppn(3, nodes=[("sine", {X1: 3, Y1: 2, X2: 2.5, Y2: 3.5}, {0: 1, 1: 1, 2: 1})])


def des_genome(depths, edges):
    """Substrates with these depths by node number, and the same CPPN everywhere."""
    links = sorted(link_number(*edge) for edge in edges)
    shape = Topology(1, 1, np.array(sorted(depths), dtype=np.int64), np.array(links))
    functions = np.array([depths[node] for node in sorted(depths)], dtype=np.uint8)
    graph = Genome(shape, np.ones(len(links)), np.ones(len(links), dtype=bool), functions)
    nodes = dict.fromkeys([INPUT_NODE, OUTPUT_NODE, *sorted(depths)], WAVES)
    return DesGenome(graph, nodes, dict.fromkeys(links, WAVES))


def test_mutation_adds_substrates_and_every_node_and_link_owns_a_cppn():
    rng = np.random.default_rng(2)
    genome = DES.create(rng)
    assert DES.substrate(genome).sheets == [Sheet(column=1, depth=0)] * 2
    depths, widest = set(), genome
    for _ in range(500):
        genome = DES.mutate(genome, rng)
        widest = max(widest, genome, key=lambda each: len(each.depths))
        assert list(genome.links) == genome.graph.topology.links.tolist()
        assert list(genome.nodes) == [INPUT_NODE, OUTPUT_NODE, *genome.depths]
        assert link_number(INPUT_NODE, OUTPUT_NODE) not in genome.links
        assert width(genome.graph) >= 2
        depths |= set(genome.depths.items())
    assert len(DES.substrate(widest).sheets) > 2
    assert len(depths) > len(dict(depths))  # some substrate's depth has changed
    assert DES.pack(DES.read(Reader(DES.pack(genome)))) == DES.pack(genome)


def test_only_a_substrate_from_the_inputs_to_the_outputs_adds_to_the_width():
    graph = des_genome({70: 0, 80: 0}, [(0, 70), (0, 80), (70, 1), (80, 70)]).graph
    assert width(graph) == 1
    assert width(replace(graph, enabled=graph.topology.links != link_number(70, 1))) == 0


def test_a_des_family_is_nudged_in_opposite_pairs():
    rng = np.random.default_rng(0)
    parent = DES.create(rng)
    ((family,),) = DES.broods([parent], [], [Brood([0], 5)], "relu", rng)
    assert len(family) == 5
    steps = [
        [child.links[link].weights - cppn.weights for child in pair]
        for pair in zip(family, family[3:])
        for link, cppn in parent.links.items()
        if pair[0].links[link].topology is cppn.topology  # not reshaped
    ]
    assert len(steps) > len(parent.links)
    for one, other in steps:
        assert np.abs(one).max() > 0.01 and one == pytest.approx(-other)


def test_equal_coordinates_in_two_substrates_are_two_neurons():
    side_by_side = des_genome({70: 0, 80: 0}, [(0, 70), (0, 80), (70, 1), (80, 1)])
    substrate = DES.substrate(side_by_side)
    first, second = (substrate.points[np.equal(substrate.homes, s)].tolist() for s in (0, 1))
    assert first == second != []
    assert substrate.wiring.hidden == 2 * len(first)


def test_substrates_decode_in_topological_order_not_by_number():
    substrate = DES.substrate(des_genome({70: 0, 80: 0}, [(0, 80), (80, 70), (70, 1)]))
    weights, (_, middle, end) = substrate.wiring.weights, substrate.wiring.layers
    assert [sheet.column for sheet in substrate.sheets] == [1, 2]
    assert weights[:middle, :BIAS].any() and not weights[middle:, :BIAS].any()
    assert weights[middle:end, FIXED : FIXED + middle].any()


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_depth_is_the_number_of_rounds_of_inner_links(depth):
    wiring = DES.decode(des_genome({70: depth}, [(0, 70), (70, 1)]))
    assert len(wiring.layers) - 1 == depth + 1
    assert wiring.weights[: wiring.hidden, FIXED:].any() == (depth > 0)


@pytest.mark.parametrize(("part", "owner"), [("nodes", 70), ("links", link_number(0, 70))])
def test_crossover_and_distance_reach_into_the_cppns(part, owner):
    first = des_genome({70: 1}, [(0, 70), (70, 1)])
    changed = replace(WAVES, weights=WAVES.weights + 1)
    second = replace(first, **{part: getattr(first, part) | {owner: changed}})
    assert DES.distance(first, first) == 0 < DES.distance(first, second)
    child = DES.crossover([first, second], np.random.default_rng(0))
    # The weights out of the CPPN's node mix, except for the expression, which places the neurons.
    assert getattr(child, part)[owner].weights - WAVES.weights == pytest.approx(
        [0, 0, 0, 0, 0.5, 0.5, 0]
    )
    assert child.nodes[OUTPUT_NODE].weights == pytest.approx(WAVES.weights)


def test_a_change_of_depth_counts_towards_distance():
    shallow, deep = (des_genome({70: depth}, [(0, 70), (70, 1)]) for depth in (0, 2))
    assert DES.distance(shallow, deep) > 0


def test_the_picture_shows_the_squares_that_the_search_made():
    substrate = ES.substrate(ridge(0.25))
    squares = substrate_picture(substrate, "relu", 0, 4, searched=True)["squares"]
    assert {tuple(point) for point in substrate.points[: substrate.wiring.layers[1]].tolist()} < {
        (x, y) for x, y, _ in squares
    }
    assert len({half for _, _, half in squares}) > 1
