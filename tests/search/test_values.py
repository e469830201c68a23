"""Whatever the search calls exact must agree with known values and with plain minimax."""

import pytest

from engine.rules import game_from_key, replay
from engine.rules.catalog import all_games
from engine.search.alphabeta import PROOF, Search
from engine.search.grid import GridTree
from engine.search.root import search_for
from tests.support.searching import ask, finish, plain_minimax, random_game
from tools.tuning.forced import forced_wins

every_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
RESULTS = {"win": 1, "draw": 0, "loss": -1}


def endgames(game, how_many):
    """Move lists that leave few enough open cells for plain minimax."""
    for seed in range(how_many):
        moves = random_game(game, seed)
        for length in range(len(moves)):
            position = replay(game, moves[:length])
            # Without its target, an Ultimate position lists the cells of all open boards.
            anywhere = (*position[:5], -1) if game.name == "ultimate" else position
            if len(game.legal_moves(anywhere)) <= 8 + seed % 2:
                yield moves[:length], position
                break


@pytest.mark.parametrize(
    ("key", "value"), [("4x4-line3", 1), ("4x4", 0), ("5x5-line3", 1), ("5x5", 0), ("5x5-line5", 0)]
)
def test_values_of_the_empty_boards(key, value):
    game = game_from_key(key)
    search = Search(GridTree(game))
    found = finish(search.value(search.tree.node(game.start), PROOF, -1, 1))
    assert (found > 0) - (found < 0) == value


def test_only_the_centre_holds_misere():
    moves = ask("analyse", game_from_key("classic-misere"), [])["moves"]
    assert [move["value"] for move in moves] == ["draw"] + ["loss"] * 8
    assert moves[0]["cell"] == 4


@every_game
def test_endgames_are_solved_exactly_and_played_perfectly(game):
    minimax, checked = plain_minimax(game), 0
    for moves, position in endgames(game, 16):
        truth = {cell: minimax(position, cell) for cell in game.legal_moves(position)}
        worth = {cell: result * (100 - plies) for cell, (result, plies) in truth.items()}
        # A hurried search comes first, so that its guesses are in the table to mislead the others.
        for verdict in ask("analyse", game, moves, seconds=0)["moves"]:
            result, plies = truth[verdict["cell"]]
            assert not verdict["exact"] or RESULTS[verdict["value"]] == result
            assert verdict["plies"] in (None, plies)

        chosen, best = worth[ask("choose", game, moves, seconds=100)["cell"]], max(worth.values())
        assert chosen == best or best < 0

        verdicts = ask("analyse", game, moves, seconds=100)["moves"]
        assert [worth[verdict["cell"]] for verdict in verdicts] == sorted(worth.values())[::-1]
        for verdict in verdicts:
            result, plies = truth[verdict["cell"]]
            unknown = game.name == "ultimate" and result == 0
            assert verdict["exact"]
            assert RESULTS[verdict["value"]] == verdict["score"] == result
            assert verdict["plies"] == (None if unknown else plies)
        checked += 1
    assert checked >= 4


@every_game
def test_forced_wins_are_those_of_plain_minimax(game):
    minimax = plain_minimax(game)
    for _, position in endgames(game, 6):
        truth = {cell: minimax(position, cell) for cell in game.legal_moves(position)}
        for limit in range(7):
            wins = [
                cell for cell, (result, plies) in truth.items() if result > 0 and plies <= limit
            ]
            assert forced_wins(game, position, limit) == wins


@pytest.mark.parametrize("key", ["4x4", "5x5", "4x4-line3-misere", "ultimate"])
def test_short_wins_in_the_middle_game_are_found_and_taken(key):
    game, wins_seen = game_from_key(key), 0
    search_for.cache_clear()
    for seed in range(25):
        moves = random_game(game, seed)[: -3 - seed % 6]
        position = replay(game, moves)
        wins = forced_wins(game, position, 4)
        if wins:
            wins_seen += 1
            quickest = next(filter(None, (forced_wins(game, position, n) for n in range(1, 5))))
            assert ask("choose", game, moves, seconds=0.5, seed=seed)["cell"] in quickest
            verdicts = ask("analyse", game, moves, seconds=0.1)["moves"]
            assert verdicts[0]["exact"] and verdicts[0]["value"] == "win"
            for verdict in verdicts:
                if verdict["value"] == "win" and verdict["plies"]:
                    assert (verdict["cell"] in wins) == (verdict["plies"] <= 4)
    assert wins_seen
