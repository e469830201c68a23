"""What random games against OpenSpiel seldom reach: edges, long lines, a full board and threats."""

import pytest

from engine.chance import Chance
from engine.rules import cell_name, make_game, parse_cell
from engine.rules.game import bits_of
from engine.rules.gomoku import CELLS, fives
from engine.rules.grid import lines_on
from engine.rules.match import Match
from engine.rules.threats import threats_in
from tools.bench.search.open_spiel import Mirror

GAME = make_game("gomoku")


def bits(squares):
    return bits_of([parse_cell(GAME, square) for square in squares.split()])


def names(cells):
    return " ".join(cell_name(GAME, cell) for cell in cells)


def test_every_row_of_five_wins_and_none_runs_over_an_edge():
    rows = set(lines_on(15, 5))
    for step in (1, 14, 15, 16):
        for first in range(CELLS - 4 * step):
            row = tuple(range(first, first + 5 * step, step))
            assert GAME.winning_lines((0, bits_of(row))) == ([row] if row in rows else [])
            assert GAME.outcome((0, bits_of(row))) == (-1 if row in rows else None)
            for gap in row:
                assert (gap in fives(bits_of(row) ^ 1 << gap, 0)) == (row in rows)


def test_more_than_five_win_too_as_one_line():
    moves = [15 * row + column for column in (0, 2, 4, 6, 1, 5, 3) for row in (7, column + 8)]
    match = Match(GAME, moves[:-1])
    assert match.result == Mirror(GAME, moves[:-1]).result() == "X"
    assert [names(line) for line in GAME.winning_lines(match.position)] == ["a8 b8 c8 d8 e8 f8 g8"]


def test_a_full_board_with_no_five_is_a_draw():
    crosses = [cell for cell in range(CELLS) if (cell % 15 + cell // 15 * 2) % 4 < 2]
    noughts = [cell for cell in range(CELLS) if cell not in crosses]
    moves = [cell for pair in zip(crosses, noughts) for cell in pair] + crosses[-1:]
    assert Match(GAME, moves).result == Mirror(GAME, moves).result() == "draw"


@pytest.mark.parametrize(
    ("marks", "blocks", "threats"),
    [
        ("g8 h8 i8", "", [("an open three", "f8 j8")]),
        ("g8 h8 j8", "", [("an open three", "i8")]),
        ("g8 h8 i8", "e8", [("an open three", "j8")]),
        ("g8 h8 i8", "f8", []),
        ("g8 h8 i8", "e8 k8", []),
        ("a8 b8 c8", "", []),
        ("f8 h8 j8", "", []),
        ("g8 h8 i8 j8", "", [("an open four", "f8 k8")]),
        ("g8 h8 i8 j8", "f8", [("a four", "k8")]),
        ("g8 h8 j8 k8", "", [("a four", "i8")]),
        ("l12 m13 n14 o15", "", [("a four", "k11")]),
    ],
)
def test_threats_have_their_usual_names(marks, blocks, threats):
    found = threats_in(GAME, (bits(blocks), bits(marks)))
    assert [(each.name, names(sorted(each.squares))) for each in found] == threats


def test_easy_plays_beside_a_mark():
    chance, match = Chance(1), Match(GAME, [14, 210])
    assert names(GAME.natural_moves(match.position)) == "n1 n2 o2 a14 b14 b15"
    assert names([chance.choice(GAME.natural_moves(GAME.start))]) == "h8"
