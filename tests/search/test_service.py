import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine.rules import Game, make_game, replay
from engine.rules.catalog import all_games
from engine.search import alphabeta
from engine.search.choice import FEWEST_MOVES
from engine.search.service import OPERATIONS, search_for
from engine.search.ultimate import tree
from engine.work import finish
from tests.support.searching import ask, random_game, ticking

every_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
every_operation = pytest.mark.parametrize("operation", OPERATIONS.values())
ULTIMATE = make_game("ultimate")
REQUEST = {"game": "ultimate", "moves": [40], "seconds": 0.2, "seed": 1, "level": "best"}


@every_game
def test_with_no_time_at_all_it_still_answers_for_every_position(game):
    moves = random_game(game, 1)
    for length in range(len(moves)):
        legal = game.legal_moves(replay(game, moves[:length]))
        assert ask("choose", game, moves[:length], seconds=0)["cell"] in legal
        verdicts = ask("analyse", game, moves[:length], seconds=0)["moves"]
        assert sorted(verdict["cell"] for verdict in verdicts) == legal
        scores = [verdict["score"] for verdict in verdicts]
        assert scores == sorted(scores, reverse=True)
        assert all(v["exact"] or abs(v["score"]) < 1 and v["plies"] is None for v in verdicts)


@every_game
def test_one_sequence_meets_varied_replies(game):
    games = set()
    for seed in range(8):
        moves = [1]
        for turn in range(2):
            moves.append(ask("choose", game, moves, seed=seed * 2 + turn)["cell"])
            moves.append(game.legal_moves(replay(game, moves))[-1])
        games.add(tuple(moves))
    assert len(games) > 1


@every_operation
def test_it_yields_often_and_stops_inside_the_limit(operation):
    search_for.cache_clear()
    search = search_for(ULTIMATE)

    def clock():
        return search.nodes / 10_000  # a device that searches 10,000 nodes a second

    times = [0, *(clock() for _ in operation(REQUEST, clock)), clock()]
    assert 0.1 < times[-1] <= REQUEST["seconds"]
    assert max(later - earlier for earlier, later in zip(times, times[1:])) < 0.05


@every_operation
def test_a_cancelled_search_stops_and_leaves_the_next_one_sound(operation):
    work = operation({**REQUEST, "seconds": 1000}, ticking())
    next(work)
    work.close()
    nodes = search_for(ULTIMATE).nodes
    assert list(work) == []
    assert search_for(ULTIMATE).nodes == nodes
    assert ask("choose", ULTIMATE, [40])["cell"] in ULTIMATE.legal_moves(replay(ULTIMATE, [40]))


def test_memory_stays_bounded_over_a_game(monkeypatch):
    monkeypatch.setattr(alphabeta, "MAX_ENTRIES", 200)
    monkeypatch.setattr(tree, "MAX_BOARDS", 500)
    search_for.cache_clear()
    search, moves = search_for(ULTIMATE), []
    while ULTIMATE.result(replay(ULTIMATE, moves)) is None:
        moves.append(ask("choose", ULTIMATE, moves, seconds=0.01)["cell"])
        assert len(search.table) < 300
        assert len(search.tree._boards) < 4000


@every_operation
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "game must be one of"),
        ({"game": None}, "names no game"),
        ({"moves": "e5"}, "list of cell numbers"),
        ({"moves": [True]}, "list of cell numbers"),
        ({"moves": [40, 40]}, "move 2 .* taken"),
        ({"moves": [-1]}, "not on the board"),
        ({"seconds": -1}, "time limit"),
        ({"seconds": float("nan")}, "time limit"),
        ({"seconds": "1"}, "time limit"),
    ],
)
def test_a_bad_request_is_told_the_cause(operation, change, cause):
    with pytest.raises(ValueError, match=cause):
        finish(operation({**REQUEST, **change}, ticking()))


def test_a_slow_device_searches_few_moves_but_takes_a_win_and_avoids_a_loss():
    game, tried = make_game("ultimate"), 0
    for seed in range(40):
        moves = random_game(game, seed)
        for count in range(len(moves)):
            position = replay(game, moves[:count])
            legal = game.legal_moves(position)
            sound = Game.sensible_moves(game, position)
            if len(legal) > 9 and sound != legal:
                tried += 1
                assert ask("choose", game, moves[:count], seconds=0)["cell"] in sound
    assert tried > 10


def test_a_slow_device_looks_at_no_more_moves_than_it_has_time_for(monkeypatch):
    looked_at = []
    for name in ("node", "options"):
        work = getattr(tree.UltimateTree, name)
        monkeypatch.setattr(
            tree.UltimateTree, name, lambda *given, work=work: looked_at.append(1) or work(*given)
        )

    def clock():
        return len(looked_at) / 10

    games = [random_game(ULTIMATE, seed) for seed in range(5)]
    for moves in [game[:count] for game in games for count in range(len(game))]:
        looked_at.clear()
        finish(OPERATIONS["choose"]({**REQUEST, "moves": moves, "seconds": 0.5}, clock))
        assert len(looked_at) <= FEWEST_MOVES + 6


def test_within_a_small_board_hard_plays_the_same_on_a_slow_device():
    moves = random_game(ULTIMATE, 3)
    for count in range(1, len(moves)):
        if len(ULTIMATE.legal_moves(replay(ULTIMATE, moves[:count]))) <= 9:
            request = {"game": "ultimate", "moves": moves[:count], "level": "hard", "seed": count}
            slow, quick = (request | {"seconds": seconds} for seconds in (0, 3600))
            play = OPERATIONS["level"]
            assert finish(play(slow, ticking())) == finish(play(quick, ticking()))


def test_a_finished_game_has_no_move_and_no_values():
    moves = random_game(ULTIMATE, 0)
    assert ask("analyse", ULTIMATE, moves) == {"moves": []}
    with pytest.raises(ValueError, match="the game is over"):
        ask("choose", ULTIMATE, moves)


def test_playing_needs_no_numpy():
    script = "import sys, engine.search.service, engine.search.ultimate.tree\n"
    script += "sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(engine.__file__).parents[1])
