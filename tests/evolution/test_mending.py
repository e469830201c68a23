"""How NEAT mends losses: where they ran, aimed nodes, and crossover among many parents."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.evolution import hunter, trainer
from engine.evolution.aiming import aimed_children, can_aim, pruned, rebased
from engine.evolution.behaviour import behaviours_of, tables_of
from engine.evolution.encodings import ENCODINGS
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.gene_pool import GenePool
from engine.evolution.losses import losses_of, verdicts
from engine.evolution.mutation import mirrored_nudges
from engine.evolution.packing import Reader
from engine.evolution.positions import CHILD, EMPTY, OPEN, POSITIONS, STONES
from engine.evolution.problem import problem_for
from engine.evolution.snapshot import read_snapshot, write_snapshot
from engine.players.network import ACTIVATIONS
from engine.players.perfect import best_moves
from tests.support.evolution import genes, grown, small_run

NEAT, CLASSIC = ENCODINGS["neat"], problem_for("classic")
PLAIN = NEAT.create(np.random.default_rng(0))


def rng(seed=0):
    return np.random.default_rng(seed)


def table(genome, activation="relu"):
    return tables_of(behaviours_of(NEAT, activation, [genome]))[0]


def losses(moves, pressure=None):
    games = play_gauntlet(CLASSIC, moves[None], [])
    return losses_of(games, pressure or hunter.no_pressure(), [0])[0]


def aimed_at(position, parent=PLAIN, activation="relu", count=1):
    only_there = losses(table(parent, activation))._replace(damage=np.arange(OPEN) == position)
    return aimed_children(parent, only_there, count, rng(position))


def test_damage_is_the_weight_of_the_lost_games_that_pass_each_position():
    moves, blank = table(PLAIN), hunter.no_pressure()
    pressure = hunter.Pressure(*(rng().uniform(1, 3, part.shape) for part in blank))
    expected = np.zeros(OPEN)

    def walk(position, seat):
        if position >= OPEN:
            return (CLASSIC.lost * pressure.endings)[seat, position - OPEN]
        if STONES[position] % 2 != seat:
            children = CHILD[position, EMPTY[position]]
            return pressure.positions[position] * sum(walk(child, seat) for child in children)
        lost = walk(CHILD[position, moves[position]], seat)
        expected[position] += lost
        return lost

    for seat in (0, 1):
        walk(0, seat)
    assert expected.any()
    assert losses(moves, pressure).damage == pytest.approx(expected)


def test_a_network_that_never_loses_has_nothing_to_aim_at_and_relieves_its_positions():
    perfect = losses(np.array([best_moves(CLASSIC.game, each)[0] for each in POSITIONS[:OPEN]]))
    assert can_aim(losses(table(PLAIN))) and not can_aim(perfect)
    beaten, safe = verdicts([perfect])
    pressed = hunter.press_positions(np.full(OPEN, 2.0), beaten, safe, NEAT.pursuit)
    assert safe.any() and (pressed == np.where(safe, 1, 2)).all()


def test_pressure_builds_sooner_on_late_positions_and_only_against_x():
    pressed = hunter.press_positions(np.ones(OPEN), np.ones(OPEN), np.zeros(OPEN), NEAT.pursuit)
    stones = STONES[:OPEN]
    left_by_x = stones % 2 == 1
    assert (np.sign(np.diff(pressed[left_by_x])) == np.sign(np.diff(stones[left_by_x]))).all()
    assert (pressed[~left_by_x] == 1).all()


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_an_aimed_node_tries_every_other_move_there_and_changes_few_others(activation):
    position, level = 100, -(activation == "tanh")
    children = [rebased(child, -level) for child in aimed_at(position, PLAIN, activation, 60)]
    before, after = table(PLAIN), np.array([table(child, activation) for child in children])
    assert set(after[:, position]) >= set(np.flatnonzero(EMPTY[position])) - {before[position]}
    assert (after[:, position] != before[position]).mean() > 0.9
    assert np.median((after != before).mean(axis=1)) < 0.03


def test_a_second_guess_about_a_position_replaces_the_first():
    (first,) = aimed_at(100)
    (second,) = aimed_at(100, first)
    assert second.topology.hidden.tolist() == first.topology.hidden.tolist()
    assert table(second)[100] != table(first)[100]


def test_pruning_drops_the_node_that_no_game_needs():
    (first,) = aimed_at(100)
    (both,) = aimed_at(500, first)
    assert genes(pruned(both, np.eye(OPEN)[100], 1)) == genes(first)
    assert genes(pruned(both, np.eye(OPEN)[500], 1)) != genes(first)
    assert pruned(both, np.eye(OPEN)[100], 2) is both


def test_crossover_can_join_what_two_parents_mended():
    parents = [*aimed_at(100), *aimed_at(500)]
    children = [GenePool(parents).crossed(0, np.array([1, 0.5]), rng(seed)) for seed in range(20)]
    found = [genes(child) for child in children]
    alone, joined = map(pytest.approx, (genes(parents[0]), genes(parents[0]) | genes(parents[1])))
    assert joined in found and alone in found
    assert all(each in (joined, alone) for each in found)


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_each_gene_is_the_weighted_mean_of_those_that_hold_it_and_the_child_is_sound(seed):
    ancestor, says = grown("neat", seed, 8), np.array([3.0, 2, 0, 1])
    parents = [grown("neat", seed + index, 8, ancestor) for index in range(4)]
    child = GenePool(parents).crossed(1, says, rng(seed))
    assert genes(NEAT.read(Reader(NEAT.pack(child)))).keys() >= genes(parents[1]).keys()
    held = [dict(gene for gene, on in zip(genes(p).items(), p.enabled) if on) for p in parents]
    for link, weight in genes(child).items():
        votes = [(each[link], say) for each, say in zip(held, says) if say and link in each]
        mean = np.average([w for w, _ in votes], weights=[s for _, s in votes]) if votes else None
        assert weight == pytest.approx(genes(parents[1])[link] if mean is None else mean)


def test_nudges_come_in_opposite_pairs():
    steps = np.array(
        [c.weights - PLAIN.weights for c in mirrored_nudges(PLAIN, 7, NEAT.rates, rng())]
    )
    assert len(steps) == 7 and steps.all()
    assert steps[:3] == pytest.approx(-steps[4:])


@pytest.mark.parametrize("population", [10, 300])
def test_the_smallest_and_largest_populations_stay_full(population):
    run = trainer.start({"population": population})
    for _ in range(4):
        run = trainer.step(run)
        assert len(run.population.genomes) == population


def test_the_pressure_on_positions_is_saved():
    run = small_run("neat")
    assert run.pressure.positions.max() > 1
    assert (read_snapshot(write_snapshot(run)).pressure.positions == run.pressure.positions).all()
