"""The array code against plain walks of the game tree and the plain forward pass."""

import math
from functools import cache

import numpy as np
import pytest

from engine.evolution import hunter
from engine.evolution.audit import audit, losing_games, table_of
from engine.evolution.behaviour import behaviour, behaviours_of, gaps_of, tables_of
from engine.evolution.encodings import ENCODINGS
from engine.evolution.evaluator import outputs
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.positions import EMPTY, OPEN, POSITIONS
from engine.evolution.problem import OPPONENTS, problem_for
from engine.evolution.tournament import play_games, tournament_ratings
from engine.evolution.wiring import FIXED, to_network, wire
from engine.players import ALGORITHMS
from engine.players.network import ACTIVATIONS, GRAIN, encode
from engine.players.perfect import best_moves
from engine.rating import glicko2
from engine.rules import replay
from tests.support.classic import has_line, plain_minimax, with_mark
from tests.support.evolution import grown, small_run

CLASSIC = problem_for("classic")
GAME, LOST = CLASSIC.game, CLASSIC.lost
PERFECT = np.array([best_moves(GAME, position)[0] for position in POSITIONS[:OPEN]])


@cache
def sample(seed):
    wiring = ENCODINGS["neat"].decode(grown("neat", seed))
    return to_network(wiring, "relu"), tables_of(behaviour(wiring, "relu"))


def walk(network, seat, opponent, board="........."):
    """Every game as (chance, result for the network), on text boards with no symmetry."""
    mover, other = ("X", "O") if board.count(".") % 2 else ("O", "X")
    if has_line(board, other) or "." not in board:
        return [(1, has_line(board, other) * (1 if other == seat else -1))]
    if mover == seat:
        bits = [sum(1 << i for i in range(9) if board[i] == side) for side in (mover, other)]
        cells = [network.move(tuple(bits))]
    else:
        cells = opponent(board, mover)
    return [
        (chance / len(cells), result)
        for cell in cells
        for chance, result in walk(network, seat, opponent, with_mark(board, cell, mover))
    ]


def anything(board, mover):
    return [cell for cell in range(9) if board[cell] == "."]


def minimax(board, mover):
    outcome, moves = plain_minimax(board)
    best = (-outcome, moves - 1)
    return [c for c in anything(board, mover) if plain_minimax(with_mark(board, c, mover)) == best]


def sleeper(board, mover):
    return (anything if board.count(mover) < 2 else minimax)(board, mover)


def test_the_game_has_765_positions_and_627_are_unfinished():
    assert (len(POSITIONS), OPEN) == (765, 627)


@pytest.mark.parametrize("seed", range(3))
def test_the_audit_agrees_with_a_walk_of_the_game_tree(seed):
    network, table = sample(seed)
    found = audit(CLASSIC, table)
    for index, seat in enumerate("XO"):
        games = walk(network, seat, anything)
        assert found.losing_lines[index] == sum(result < 0 for _, result in games) > 0
        assert found.loss_chance[index] == pytest.approx(sum(c for c, r in games if r < 0))
        assert found.win_chance[index] == pytest.approx(sum(c for c, r in games if r > 0))


@pytest.mark.parametrize("opponent", [minimax, sleeper])
def test_gauntlet_scores_agree_with_a_walk_of_the_game_tree(opponent):
    networks, tables = zip(sample(0), sample(1))
    scores = play_gauntlet(CLASSIC, np.array(tables), list(OPPONENTS)).score(opponent.__name__)
    for network, score in zip(networks, scores):
        games = walk(network, "X", opponent) + walk(network, "O", opponent)
        assert score == pytest.approx(sum(chance * (result + 1) / 4 for chance, result in games))


def test_perfect_play_has_no_losing_line_and_outrates_a_random_network():
    assert audit(CLASSIC, PERFECT).unbeatable
    assert losing_games(GAME, PERFECT, "O")[0] is None
    assert audit(CLASSIC, PERFECT).rating > 1600 > audit(CLASSIC, sample(0)[1]).rating


@pytest.mark.parametrize("seat", "XO")
def test_the_example_line_is_the_networks_own_play_and_it_loses(seat):
    network, table = sample(1)
    moves = losing_games(GAME, table, seat)[0]
    for turn in range("XO".index(seat), len(moves), 2):
        assert network.move(replay(GAME, moves[:turn])) == moves[turn]
    assert GAME.result(replay(GAME, moves)) == {"X": "O", "O": "X"}[seat]


def plain_units(wiring, activation):
    return outputs([wiring], activation)[..., 0] / GRAIN**2


def assert_batch_equals_plain(wiring, activation):
    network = to_network(wiring, activation)
    plain = [network.forward(encode(position)) for position in POSITIONS[:OPEN:5]]
    assert plain_units(wiring, activation)[::5].tolist() == plain
    assert tables_of(behaviour(wiring, activation)).tolist() == table_of(network).tolist()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_batch_evaluator_equals_the_plain_pass_to_the_last_bit(algorithm):
    run = small_run(algorithm)
    assert_batch_equals_plain(run.encoding.decode(run.champion.genome), "relu")


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_ties_and_near_ties_break_the_same_way(activation):
    rng = np.random.default_rng(5)
    weights = rng.normal(0, 1, (6 + 9, FIXED + 6))
    weights[:3, FIXED:] = weights[3:6, FIXED + 3 :] = 0
    weights[6:] = weights[6].round() + rng.choice([0] * 20 + [1 / GRAIN, 1e-9], (9, FIXED + 6))
    wiring = wire(weights, (0, 3, 6))
    ranked = np.sort(np.where(EMPTY, plain_units(wiring, activation), -1e9))
    margins = ranked[:, -1] - ranked[:, -2]
    assert (margins == 0).sum() > 10 < ((margins > 0) & (margins <= 1 / GRAIN)).sum()
    assert_batch_equals_plain(wiring, activation)
    assert_batch_equals_plain(ENCODINGS["neat"].decode(grown("neat", 3)), activation)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_a_network_behaves_the_same_among_kin_and_strangers_as_alone(activation):
    run = small_run("neat", 12, activation)
    genomes = [
        *run.population.genomes,
        grown("neat", 1),
        run.encoding.create(np.random.default_rng(1)),
    ]
    wirings = [run.encoding.decode(genome) for genome in genomes * 2]
    rows = behaviours_of(run.encoding, activation, genomes * 2)
    assert rows.tolist() == [behaviour(wiring, activation).tolist() for wiring in wirings]
    for wiring in wirings[:12:4]:
        assert_batch_equals_plain(wiring, activation)


def test_the_largest_weights_overflow_nothing():
    weights = np.full((20 + 9, FIXED + 20), 64.0)
    weights[:10, FIXED:] = weights[10:20, FIXED + 10 :] = 0
    weights[-4:] *= -1
    assert_batch_equals_plain(wire(weights, (0, 10, 20)), "relu")


def test_no_error_in_a_platforms_tanh_can_change_a_rounded_value():
    totals = np.arange(0, 16 * GRAIN**2) / GRAIN**2  # every sum there can be, up to saturation
    for values in (np.tanh(totals), 0.5 + 0.5 * np.tanh(totals / 2)):
        assert np.abs(values * GRAIN % 1 - 0.5).min() > 1000 * math.ulp(GRAIN)


def test_without_exploration_the_hunters_damage_is_the_weighted_count_of_losing_lines():
    table = sample(0)[1]
    gaps = np.where(np.arange(9) == table[:, None], 0, 255)[EMPTY]
    pressure = np.random.default_rng(0).uniform(1, 9, LOST.shape)
    lines = play_gauntlet(CLASSIC, table[None], []).lines
    expected = (lines * LOST * pressure).sum()
    damage = hunter.expected_damage(CLASSIC, gaps[None], hunter.Pressure(pressure, np.ones(OPEN)))
    assert damage[0] == pytest.approx(expected, rel=1e-4)


def test_gaps_are_zero_for_the_chosen_moves():
    row = behaviours_of(ENCODINGS["neat"], "relu", [grown("neat", 2)])[0]
    chosen = (np.arange(9) == tables_of(row)[:, None])[EMPTY]
    assert gaps_of(row)[chosen].max() == 0 < np.median(gaps_of(row)[~chosen])


def test_pressure_rises_only_where_the_leaders_lose_and_fades_elsewhere():
    lines = play_gauntlet(CLASSIC, sample(0)[1][None], []).lines
    pressure = hunter.press_endings(CLASSIC, np.full(LOST.shape, 2), lines, hunter.Pursuit())
    assert ((pressure > 2) == (LOST & (lines[0] > 0))).all()
    assert pressure.min() < 2


def test_tournament_games_are_the_games_that_the_networks_play():
    networks, tables = zip(*map(sample, range(3)))
    as_x, as_o = np.divmod(np.arange(9), 3)
    for x, o, score in zip(as_x, as_o, play_games(CLASSIC, np.array(tables), as_x, as_o)):
        position = GAME.start
        while not GAME.result(position):
            position = GAME.play(
                position, networks[x if GAME.turn(position) == "X" else o].move(position)
            )
        assert score == {"X": 1, "draw": 0.5, "O": 0}[GAME.result(position)]


def test_the_gauntlet_seeds_the_ratings_and_results_move_them():
    tables = np.array([PERFECT, *(sample(seed)[1] for seed in range(4))])
    assert tournament_ratings(CLASSIC, tables, np.arange(5.0), 0).tolist() == [
        1000,
        1250,
        1500,
        1750,
        2000,
    ]
    assert tournament_ratings(CLASSIC, tables, np.ones(5), 7).argmax() == 0


def test_a_match_moves_the_ratings_as_glicko2_does_game_by_game():
    tables = np.array([PERFECT, sample(0)[1]])
    as_x, as_o = play_games(CLASSIC, tables, np.array([0, 1]), np.array([1, 0]))
    weak, strong = (1000, 100, 0.06), (2000, 100, 0.06)
    expected = [
        glicko2.update(weak, [(strong, as_x), (strong, 1 - as_o)])[0],
        glicko2.update(strong, [(weak, as_o), (weak, 1 - as_x)])[0],
    ]
    assert tournament_ratings(CLASSIC, tables, np.arange(2.0), 1) == pytest.approx(expected)
