"""Whatever the search calls exact must agree with known values and with plain minimax."""

import pytest

from engine.chance import Chance
from engine.players.foresight import by_instinct, forced_wins, look_ahead
from engine.rules import game_from_key, replay
from engine.rules.catalog import all_games
from engine.rules.game import bits_of
from engine.search.alphabeta import PROOF, Search
from engine.search.analysis import valued_moves, verdicts_on
from engine.search.grid import GridTree
from engine.search.root import Timer
from engine.search.service import search_for
from engine.search.tree import CELL_BITS, WIN, WIN_AT, Tree
from engine.work import finish
from tests.support.searching import ask, plain_minimax, random_game, ticking
from tests.support.variants import Wide, full_board

SEARCHED = [game for game in all_games() if game.search_tree]
every_game = pytest.mark.parametrize("game", SEARCHED, ids=lambda game: game.key)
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


@pytest.mark.slow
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


@pytest.mark.parametrize("key", ["5x5-misere", "5x5-line5-misere"])
def test_with_no_time_to_think_x_still_cannot_lose_misere_on_5x5(key):
    game = game_from_key(key)
    for seed in range(6):
        chance, moves = Chance(seed), []
        while not game.result(position := replay(game, moves)):
            if len(moves) % 2:
                moves.append(look_ahead(game, position, by_instinct(game, position, chance), 4))
            else:
                moves.append(ask("choose", game, moves, seconds=0, seed=seed)["cell"])
        assert game.result(position) != "O"


@pytest.mark.parametrize("key", ["classic-misere", "4x4-misere", "5x5-misere", "5x5-line3-misere"])
def test_bounds_seen_at_a_glance_hold_in_mirrored_games(key):
    game, checked = game_from_key(key), 0
    minimax, tree, last = plain_minimax(game), search_for(game).tree, game.size**2 - 1
    for seed in range(60):
        chance, position = Chance(seed), game.after(game.start, last // 2)
        while len(legal := game.legal_moves(position)) > 8:
            image = [cell for cell in legal if position[1] >> last - cell & 1]
            position = game.after(position, chance.choice(image or legal))
        if legal:
            checked += 1
            _, floor, ceiling, _ = tree.node(position)
            truth = max(minimax(position, cell)[0] for cell in legal)
            assert (floor > 0) - (floor < 0) <= truth <= (ceiling > 0) - (ceiling < 0)
    assert checked


class ByTheRules(Tree):
    """It guesses nothing."""

    scale = WIN

    def __init__(self, game):
        self.game = game

    def node(self, position):
        return hash(position), -WIN, WIN, position

    def child(self, state, cell):
        return self.node(self.game.after(state, cell))

    def options(self, state, enough):
        def value(after):
            outcome = self.game.outcome(after)
            return 1 if outcome is None else -outcome * WIN_AT[self.game.moves_made(after)]

        moves = self.game.legal_moves(state)
        return [value(self.game.after(state, cell)) << CELL_BITS | cell for cell in moves]


def test_the_search_takes_225_squares_and_a_win_on_the_225th_move():
    game = Wide()
    # X is one short of five at each of the last two squares, and O has the move.
    marks = dict(zip(full_board(game), "XO" * 113))
    marks |= dict(zip(range(218, 225), ["O", "", *"XXXX", ""]))
    position = tuple(bits_of([cell for cell in marks if marks[cell] == side]) for side in "OX")
    assert game.moves_made(position) == 223 and game.outcome(position) is None
    search = Search(ByTheRules(game))
    valued = finish(valued_moves(game, position, search, Timer(ticking(), 60)))
    verdicts = verdicts_on(game, position, search.tree, valued)
    found = {v["cell"]: (v["score"], v["plies"]) for v in verdicts}
    assert found == {219: (-1, 2), 224: (-1, 2)}
