"""Gomoku's search, against plain arithmetic and a referee that shares no code with it."""

import itertools
from functools import cache

import numpy as np
import pytest

from engine.chance import Chance
from engine.rules import make_game, parse_moves, replay
from engine.rules.gomoku import CELLS, SIZE, cells_of
from engine.rules.match import Match
from engine.rules.symmetry import symmetries
from engine.search.gomoku.board import Boards
from engine.search.gomoku.fours import any_win, defences, linked_win
from engine.search.gomoku.network import GROUPS, WEIGHTS, WORTH_UNITS, Network, worth_in
from engine.search.gomoku.shapes import PAIRS, SHAPES, TWO, shape
from engine.search.service import level_move
from engine.work import finish
from tests.support.searching import ask, ticking
from tools.bench.search.fours import runs_of_fours
from tools.bench.search.referee import is_won, shortest_run, sides_after
from tools.tuning.gomoku.proofs import Prover

GAME = make_game("gomoku")
BOARDS = Boards(Network())


@cache
def played(seed, level="medium"):
    chance, match = Chance(seed), Match(GAME, [Chance(seed).below(CELLS)])
    while not match.result:
        match = match.played(level_move(level, match, 0.01, chance, ticking()))
    return list(match.moves)


@cache
def runs():
    return list(runs_of_fours(3, 7, seed=1))


def board_after(moves, boards=BOARDS):
    board = boards.empty()
    for cell in moves:
        board = boards.after(board, cell)
    return board


def best(moves):
    return ask("analyse", GAME, moves, seconds=0.3)["moves"][0]["cell"]


def squares(moves, marks):
    """The empty ones in a window with so many of the mover's marks, and of the other side's."""
    sides = sides_after(moves)
    return [set(cells_of(Prover().squares(*pair, marks)[0])) for pair in (sides, sides[::-1])]


def plain_pairs(moves, cell):
    """From the mover's side."""
    mine, theirs = set(moves[len(moves) % 2 :: 2]), set(moves[1 - len(moves) % 2 :: 2])
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        places = [(cell // SIZE + down * n, cell % SIZE + across * n) for n in range(-4, 5)]
        span = [r * SIZE + c if 0 <= r < SIZE and 0 <= c < SIZE else None for r, c in places]
        a, b, off = (
            sum(1 << n for n, at in enumerate(span) if at in marks)
            for marks in (mine, theirs, {None})
        )
        yield shape(a, b | off) * SHAPES + shape(b, a | off)


def test_what_is_kept_up_to_date_gives_the_networks_value_with_room_to_spare():
    weights = np.loadtxt(WEIGHTS)
    for moves in [played(seed)[:-cut] for seed in range(3) for cut in (2, 7)] + [runs()[-1][0]]:
        groups = weights[PAIRS, :GROUPS].copy()
        for cell in set(range(CELLS)) - set(moves):
            pairs = list(plain_pairs(moves, cell))
            if max(max(divmod(pair, SHAPES)) for pair in pairs) >= TWO:
                units = np.maximum(weights[pairs, :WORTH_UNITS].sum(axis=0), 0)
                up, down = units.reshape(2, -1, GROUPS).sum(axis=1)
                groups += up - down
        worth = np.maximum(groups, 0) @ np.resize([1, -1], GROUPS)
        assert worth_in(board_after(moves).total, len(moves)) == worth
        assert BOARDS.worth_after(board_after(moves[:-1]), moves[-1]) == -worth
        assert abs(groups).max() < 0.8 * 2**15


def test_turning_the_board_cannot_change_a_value():
    moves = played(4)[:-4]
    turned = [board_after([turn[cell] for cell in moves]) for turn in symmetries(SIZE)]
    assert len({board.total for board in turned}) == 1


def test_the_defences_of_an_open_three_are_all_the_quiet_moves_that_stop_it():
    seen = 0
    for moves in (played(seed)[:count] for seed in range(6) for count in range(5, 40)):
        board = board_after(moves)
        stops = defences(board.taken, board.their_gaps)
        if stops is not None and not any(squares(moves, 4)):
            seen += 1
            fours, their_fours = squares(moves, 3)
            for cell in their_fours - fours:
                assert (cell in stops) == (not shortest_run([*moves, cell], 2))
    assert seen > 20


def test_a_run_of_fours_is_found_at_its_length_and_no_sooner():
    unlinked = 0
    for moves, length in runs():
        board = board_after(moves)
        mine, taken, gaps = board.mine, board.taken, board.gaps
        assert finish(any_win(mine, taken, gaps, length - 1, {})) == []
        line = finish(any_win(mine, taken, gaps, length, {}))
        assert len(line) == 2 * length - 3 and len(squares(moves + line, 4)[1]) > 1
        unlinked += not linked_win(mine, taken, gaps)
    assert unlinked


def test_the_top_level_starts_each_run_of_fours():
    for moves, _ in runs():
        cell = ask("choose", GAME, moves, seconds=5)["cell"]
        assert is_won([*moves, cell], best)


def test_every_win_and_loss_that_it_calls_proven_is():
    claims = 0
    for moves in (played(seed, "hard")[:-cut] for seed in range(3) for cut in (6, 9)):
        verdicts = ask("analyse", GAME, moves, seconds=1)["moves"]
        for verdict in verdicts[:3]:
            after = [*moves, verdict["cell"]]
            if verdict["exact"]:
                claims += 1
                after += [best(after)] if verdict["value"] == "loss" else []
                assert is_won(after, best), after
    assert claims > 8


def test_the_referee_passes_no_win_that_can_be_stopped():
    open_three, two_threes = "h8 a1 i8 c1 j8", "h8 a1 i8 o1 j9 a15 j10 o15 j8"
    assert not is_won(parse_moves(GAME, open_three), best, threats=1)
    assert is_won(parse_moves(GAME, two_threes), best, threats=0)
    outrun = "h8 b1 i8 c1 j9 d1 j10 o15 j8"  # O has an open three, and is to move
    assert not is_won(parse_moves(GAME, outrun), best)


@pytest.mark.parametrize("level", ["medium", "hard", "best"])
def test_with_no_time_it_still_makes_five_or_blocks_one(level):
    seen = 0
    for moves in (played(seed)[:count] for seed in range(8) for count in range(len(played(seed)))):
        (wins, blocks), racing = squares(moves, 4), itertools.count(step=10).__next__
        if urgent := wins or blocks:
            seen += 1
            assert level_move(level, Match(GAME, moves), 1, Chance(seen), racing) in urgent
    assert seen > 20


def test_it_plays_on_until_the_board_is_full():
    crosses = [cell for cell in range(CELLS) if (cell % SIZE + cell // SIZE * 2) % 4 < 2]
    noughts = [cell for cell in range(CELLS) if cell not in crosses]
    moves = [cell for pair in zip(crosses, noughts) for cell in pair][:218]
    while GAME.outcome(replay(GAME, moves)) is None:
        assert len(ask("study", GAME, moves)["moves"]) == CELLS - len(moves)
        moves.append(ask("choose", GAME, moves)["cell"])
    assert len(moves) == CELLS


@pytest.mark.long
@pytest.mark.slow
def test_the_tuning_script_writes_a_network_that_has_learnt_from_its_games(monkeypatch, tmp_path):
    # Not at the top, where every process that collects the tests would wait for Numba.
    from tools.tuning.gomoku import board, network, openings

    games = [played(seed)[:count] for seed in range(6) for count in range(4, len(played(seed)) - 4)]
    shipped = [worth_in(board_after(moves).total, len(moves)) for moves in games]
    state = board.state_for(np.loadtxt(WEIGHTS))
    for moves, worth in zip(games, shipped):
        board.clear(state)
        for count, cell in enumerate(moves):
            board.play(state, count, cell)
        assert board.worth(state, len(moves)) == worth

    random = np.random.default_rng(1)
    level = next(openings.candidates(state, random))
    three_to_one = np.array(parse_moves(GAME, "h8 a1 i9 o1 h10 a15"))
    assert openings.score_from(state, three_to_one, 10, random) == 1
    assert 0.1 < openings.score_from(state, level, 20, random) < 0.9

    monkeypatch.setattr(network, "LAST_WORK", network.FIRST_WORK)
    *_, weights = network.train(rounds=6, seed=1)
    np.savetxt(tmp_path / "network.txt", weights.astype(int), "%d")
    boards = Boards(Network(str(tmp_path / "network.txt")))
    learnt = [worth_in(board_after(moves, boards).total, len(moves)) for moves in games]
    assert np.corrcoef(learnt, shipped)[0, 1] > 0.5
