"""Vanishing's rules and its tablebase, against the game's known figures."""

from collections import Counter
from pathlib import Path

import pytest

from engine.players.perfect import WIN, move_values, value
from engine.players.tablebases import vanishing as tablebase
from engine.rules import IllegalMove, make_game, parse_moves, replay
from tools.tuning.tablebase import all_positions, solve, table

GAME = make_game("vanishing")


def after(moves):
    return replay(GAME, parse_moves(GAME, moves))


def test_move_counts():
    counts, positions = [], Counter([GAME.start])
    for _ in range(9):
        earlier, positions = positions, Counter()
        for position, ways in earlier.items():
            for cell in GAME.legal_moves(position):
                positions[GAME.after(position, cell)] += ways
        counts.append(positions.total())
    assert counts[6:] == [148_176, 396_576, 1_059_984]


def test_the_mark_that_is_about_to_leave_holds_its_square_but_makes_no_line():
    position = after("a1 a2 b1 b2 a3 c3")
    with pytest.raises(IllegalMove, match="vanishes only after"):
        GAME.play(position, 0)
    position = GAME.play(position, 2)
    assert GAME.marks(position)[:3] == ["", "X", "X"] and GAME.result(position) is None
    assert 0 in GAME.legal_moves(position)


def test_only_an_edge_wins_and_it_takes_thirteen_moves():
    assert move_values(GAME, GAME.start) == {cell: cell % 2 * (WIN - 13) for cell in range(9)}


def test_a_hundred_moves_are_a_draw_and_a_win_that_comes_too_late_is_none():
    cycle = parse_moves(GAME, "a1 b1 c1 a2 b2 c2 c3") * 15
    assert [GAME.result(replay(GAME, cycle[:count])) for count in (99, 100)] == [None, "draw"]
    mine, theirs, _, *cells = after("b1 b2")
    plies = WIN - value(GAME, (mine, theirs, 2, *cells))
    in_time = 100 - plies - 1  # X moves after an even number
    assert value(GAME, (mine, theirs, in_time, *cells)) == WIN - plies
    assert value(GAME, (mine, theirs, in_time + 2, *cells)) == 0


@pytest.mark.slow
def test_the_tablebase_is_what_the_solver_writes_and_holds_together():
    children = all_positions()
    distances = solve(children)
    assert len(children) == 73_450
    assert max(plies for plies in distances.values() if plies % 2) == 17
    assert table(distances) == Path(tablebase.DATA_FILE).read_bytes()
    assert all(tablebase.moves_to_end(cells) == distances.get(cells) for cells in children)
