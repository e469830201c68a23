"""The packed network and the fast rules, against plain arithmetic and the plain rules."""

from functools import cache

import numpy as np
import pytest

from engine.players.foresight import forced_wins
from engine.rules import make_game, replay
from engine.rules.symmetry import symmetries
from engine.rules.ultimate import ANY_BOARD, board_bits
from engine.search.lanes import SIGN_SHIFT, ZERO
from engine.search.tree import CELL_BITS, CELL_MASK, DECIDED, WIN
from engine.search.ultimate.boards import state_of
from engine.search.ultimate.network import LINEAR_OFFSET, SCALE, WEIGHTS, Network
from engine.search.ultimate.tree import UltimateTree
from tests.support.searching import random_game

GAME = make_game("ultimate")
TREE = UltimateTree()


def positions(games):
    """Positions in which the mover has no win in one, with the moves that led there."""
    return [each for seed in range(games) for each in positions_of(seed)]


@cache
def positions_of(seed):
    moves, position, found = random_game(GAME, seed), GAME.start, []
    for length, cell in enumerate(moves):
        if not forced_wins(GAME, position, 1):
            found.append((moves[:length], position))
        position = GAME.after(position, cell)
    return found


def first_sight(position, tree=TREE):
    options = tree.options(tree.node(position)[3], WIN)
    return {option & CELL_MASK: option >> CELL_BITS for option in options}


def test_moves_made_step_by_step_match_the_plain_rules():
    for _, position in positions(12):
        state, values = TREE.node(position)[3], first_sight(position)
        assert sorted(values) == GAME.legal_moves(position)
        for cell, value in values.items():
            after = GAME.after(position, cell)
            assert (value <= -DECIDED) == bool(forced_wins(GAME, after, 1))
            assert (value == 0) == (GAME.outcome(after) == 0)
            if value & 1:
                stepped, fresh = TREE.child(state, cell), TREE.node(after)
                assert stepped[:3] == fresh[:3]
                assert stepped[3][2:] == fresh[3][2:]
                for side in (0, 1):
                    assert stepped[3][side][1:] == fresh[3][side][1:]


def test_packed_lanes_give_the_trained_networks_value_with_room_to_spare():
    # Not at the top, where every process that collects the tests would wait for Numba.
    from tools.tuning.tables import FREE, NUMBER, inputs
    from tools.tuning.ultimate import Learner

    table = np.loadtxt(WEIGHTS, np.float32)
    learner = Learner(table.shape[1] - 1, np.random.default_rng(0))
    learner.weights = table / SCALE
    values, small, targets = [], [], []
    for _, position in positions(40):
        for cell, value in first_sight(position).items():
            if value & 1:
                mine, theirs, *_, target = GAME.after(position, cell)
                states = [state_of(board_bits(mine, at), board_bits(theirs, at)) for at in range(9)]
                values.append(value)
                small.append([NUMBER[state] for state in states])
                targets.append(FREE if target == ANY_BOARD else target)
    sums = inputs(np.array(small), np.array(targets)) @ learner.unit_weights()
    expected = (np.maximum(sums, learner.floors) @ learner.signs).astype(int)
    assert values == (-expected | 1).tolist()
    assert np.abs(sums[:, :-1]).max() < (1 << SIGN_SHIFT) / 2
    assert np.abs(sums[:, -1]).max() < LINEAR_OFFSET / 2
    assert np.abs(expected).max() < ZERO / 2


def test_turning_the_board_changes_no_value():
    for moves, position in positions(2):
        values = first_sight(position)
        for turn in symmetries(9):
            turned = first_sight(replay(GAME, [turn[cell] for cell in moves]))
            assert turned == {turn[cell]: value for cell, value in values.items()}


def test_training_goes_on_from_earlier_weights_with_more_patterns_and_the_same_values(tmp_path):
    from tools.tuning.ultimate import Learner, write_weights

    earlier = np.loadtxt(WEIGHTS, np.float32) / SCALE
    learner = Learner(earlier.shape[1] + 1, np.random.default_rng(0))
    learner.start_from(earlier)
    write_weights(tmp_path / "network.txt", learner.weights, "")
    larger = UltimateTree(Network(str(tmp_path / "network.txt")))
    assert learner.weights[:, -2].any()
    for _, position in positions(1):
        assert first_sight(position, larger) == first_sight(position)


@pytest.mark.long
def test_the_tuning_script_writes_a_network_that_has_learnt_from_its_games(monkeypatch, tmp_path):
    from tools.tuning import self_play
    from tools.tuning.ultimate import Learner, train, write_weights

    short_course = {"GAMES_A_ROUND": 256, "BATCH": 512, "DEPTHS": (2,), "FIRST_RATE": 0.006}
    for name, value in (short_course | {"ROUNDS_KEPT": 6, "LESSONS_A_POSITION": 2}).items():
        monkeypatch.setattr("tools.tuning.ultimate." + name, value)
    for name in ("WIN", "FREE"):  # Numba would compile the search again for each as a plain int
        monkeypatch.setattr(self_play, name, np.int64(getattr(self_play, name)))

    @cache
    def guesses(tree):
        by_position = (first_sight(position, tree) for _, position in positions(10))
        return [value for values in by_position for value in values.values() if value & 1]

    def likeness_to_the_shipped_one(weights):
        write_weights(tmp_path / "network.txt", weights, "")
        tree = UltimateTree(Network(str(tmp_path / "network.txt")))
        return np.corrcoef(guesses(tree), guesses(TREE))[0, 1]

    assert likeness_to_the_shipped_one(Learner(2, np.random.default_rng(1)).weights) < 0.3
    *_, last = train(patterns=2, rounds=24, seed=1)
    assert likeness_to_the_shipped_one(last) > 0.5
