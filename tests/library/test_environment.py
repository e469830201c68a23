"""The games as PettingZoo environments."""

import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from engine.bots.board import Board, match_of
from engine.rules import make_game
from engine.rules.catalog import all_games
from engine.rules.match import Match
from tests.support.searching import random_game
from tictactoe.environment import env

every_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)


def after(moves, key="classic", render_mode=None):
    environment = env(key, render_mode)
    environment.reset()
    for cell in match_of(Board(key, moves)).moves:
        environment.step(cell)
    return environment


def last_rewards(environment):
    rewards = {}
    for agent in environment.agent_iter():
        _observation, rewards[agent], terminated, _truncated, _info = environment.last()
        assert terminated
        environment.step(None)
    return rewards["player_0"], rewards["player_1"]


def squares_in(environment, agent, plane):
    ones = environment.observe(agent)["observation"][:, :, plane].ravel()
    return " ".join(np.array(environment.unwrapped.board.squares)[ones == 1])


# PettingZoo gives these for every masked game but its own, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@every_game
def test_it_passes_pettingzoos_own_tests(game, capsys):
    api_test(env(game.key), num_cycles=200)
    seed_test(lambda: env(game.key))
    assert "Passed API test" in capsys.readouterr().out


@every_game
def test_it_follows_the_rules_and_an_observation_tells_the_whole_position(game):
    positions = {}
    for seed in range(6):
        environment, match = after("", game.key), Match(game)
        for cell in random_game(game, seed):
            mover, waiting = ("player_0", "player_1")[:: 1 if match.turn == "X" else -1]
            mine, theirs = environment.observe(mover), environment.observe(waiting)
            assert environment.agent_selection == mover and not theirs["action_mask"].any()
            assert np.flatnonzero(mine["action_mask"]).tolist() == match.legal_moves()
            for seen in (mine, theirs):
                known = positions.setdefault(seen["observation"].tobytes(), match.position)
                assert known == match.position
            environment.step(np.int64(cell))
            match = match.played(cell)
        assert (
            last_rewards(environment) == {"X": (1, -1), "O": (-1, 1), "draw": (0, 0)}[match.result]
        )


def test_each_side_sees_its_own_marks_first():
    game = after("c1 a2 c2")
    assert [squares_in(game, "player_0", plane) for plane in range(3)] == ["c1 c2", "a2", ""]
    assert [squares_in(game, "player_1", plane) for plane in range(2)] == ["a2", "c1 c2"]
    assert game.observe("player_1")["observation"][:, :, 2].all()


def test_vanishing_shows_the_marks_ages_and_the_moves_made():
    game = after("a1 b1 c1 a2 b2", "vanishing")
    assert [squares_in(game, "player_1", plane) for plane in (3, 4, 5)] == ["a1", "b1 c1", "a2 b2"]
    assert np.allclose(game.observe("player_1")["observation"][:, :, 6], 0.05)


def test_ultimate_shows_even_the_waiting_side_where_play_goes_and_who_has_which_board():
    game, small = after(make_game("ultimate").example, "ultimate"), Board("ultimate").small_boards
    target, centre = " ".join(small[6].squares), " ".join(small[4].squares)
    assert [squares_in(game, "player_1", plane) for plane in (3, 4, 5)] == [target, centre, ""]
    assert squares_in(game, "player_0", 5) == centre


def test_an_illegal_action_loses_and_one_off_the_board_is_an_error():
    game = after("b2")
    for action in (9, -1, None, "a1"):
        with pytest.raises(AssertionError, match="action space"):
            game.step(action)
    game.step(4)
    assert last_rewards(game) == (0, -1)
    game.reset()
    assert game.last()[0]["action_mask"].all()


def test_a_copy_plays_on_by_itself():
    game = after("b2 a1")
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin.unwrapped.board == Board("classic", "b2 a1")
        twin.step(1)
        assert twin.unwrapped.board == game.unwrapped.board.after("b1")


def test_it_renders_as_text(capsys):
    text = str(Board("classic", "b2"))
    assert after("b2", render_mode="ansi").render() == text and capsys.readouterr().out == ""
    after("b2", render_mode="human")
    assert capsys.readouterr().out == text + "\n\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert after("b2").render() is None


def test_what_it_does_not_know_is_refused():
    with pytest.raises(ValueError, match="'chess' is not a game"):
        env("chess")
    with pytest.raises(ValueError, match="not 'rgb_array'"):
        env(render_mode="rgb_array")
