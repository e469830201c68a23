"""Ultimate's move counts, and whole games through its rare rules."""

import pytest

from engine.rules import IllegalMove, make_game, parse_cell, parse_moves, replay
from engine.rules.ultimate import board_of, square_of
from tests.support.searching import random_game

GAME = make_game("ultimate")
GAMES = {
    "closes the board it sends to": (
        "X",
        "e5 e4 f3 i8 i5 g4 a2 b5 d6 b7 f2 h6 d9 a8 b4 e3 f9 i7 g1 a1 b3 f7 g2 c5 g6 b9 e9 b8 f4 "
        "h3 f1",
    ),
    "sent to drawn board": (
        "draw",
        "b8 d5 b4 d2 c4 g2 b5 f4 i1 g1 a1 c1 i3 i7 i2 h4 e2 f5 i5 i6 h9 d8 a4 b2 e5 e4 f3 h7 d1 "
        "b3 e8 e6 e9 f9 i8 h6 e7 g6 c9 g8 d4 c2 a7 c3 g9 i9 h8 d6 g7 f6",
    ),
    "choose with one board left": (
        "X",
        "b6 d8 b5 f6 i9 g7 c3 g8 b4 e1 f3 i8 i6 h8 e5 d4 c1 g1 c2 g4 d1 g3 a9 a8 d9 c8 h6 e7 d2 "
        "g2 e6 d7 e8 f4 h4 e3 f9 e4 e2 g5 g6 b7 e9 b9 c7 c9 b8",
    ),
    "draw with unequal boards": (
        "draw",
        "a5 c6 g8 b6 d7 c3 h8 d5 b5 f5 g4 a2 c5 h5 d6 c9 i8 h6 e8 d4 b3 e9 f9 f4 h3 f6 a3 c8 g5 "
        "g3 b9 i4 h1 e1 d3 c7 g1 b2 e3 d2 i2 g6 d1 c1 h2 c2 f2 f1 f3",
    ),
    "three drawn boards in line": (
        "draw",
        "g9 a9 c7 h1 e2 d4 b1 f1 g1 b2 e5 d6 b7 e3 f9 h7 d3 c8 h6 d7 a1 c2 i6 i9 i7 i1 h3 f7 g3 "
        "a7 a3 b8 f6 g7 c1 g2 b6 e7 f3 h8 d5 b5 e6 c6 i2 i5 g5 b4 d1 a4 a8 g4 f4 i3 g6 b9 h2 e4 "
        "c9 f5",
    ),
}


def position_after(text):
    return replay(GAME, parse_moves(GAME, text))


def steps(name):
    """Each move of a named game, with the position that it leads to."""
    position = GAME.start
    for cell in parse_moves(GAME, GAMES[name][1]):
        position = GAME.play(position, cell)
        yield cell, position


def open_boards(position):
    return [board for board, result in enumerate(GAME.board_results(position)) if not result]


@pytest.mark.slow
def test_move_counts_to_the_first_depth_that_closes_a_board():
    counts = [0] * 6

    def count(position, depth):
        moves = GAME.legal_moves(position)
        counts[depth] += len(moves)
        if depth < 5:
            for cell in moves:
                count(GAME.after(position, cell), depth + 1)

    count(GAME.start, 0)
    assert counts == [81, 720, 6_336, 55_080, 473_256, 4_020_960]


def test_winning_the_board_that_the_move_sends_to_gives_a_free_move():
    position = position_after("d5 b5 f5 h5 e5")
    assert len(GAME.legal_moves(position)) == 70
    with pytest.raises(IllegalMove, match="centre board is closed"):
        GAME.play(position, parse_cell(GAME, "d4"))


def test_a_move_outside_the_target_names_the_right_board():
    with pytest.raises(IllegalMove, match="must be in the top left board"):
        GAME.play(position_after("d4"), parse_cell(GAME, "i9"))


@pytest.mark.parametrize("name", GAMES)
def test_whole_games_end_on_their_last_move(name):
    *earlier, last = (GAME.result(position) for _, position in steps(name))
    assert set(earlier) == {None}
    assert last == GAMES[name][0]


def test_being_sent_to_a_closed_board_opens_all_the_others():
    cases = set()
    for seed in range(60):
        position = GAME.start
        for cell in random_game(GAME, seed)[:-1]:
            position = GAME.play(position, cell)
            if result := GAME.board_results(position)[square_of(cell)]:
                assert GAME.playable_boards(position) == open_boards(position)
                cases.add(
                    (result, "just closed" if board_of(cell) == square_of(cell) else "earlier")
                )
            else:
                assert GAME.playable_boards(position) == [square_of(cell)]
    assert len(cases) == 6


def test_a_free_move_with_one_board_left_is_in_that_board():
    positions = [p for _, p in steps("choose with one board left") if len(open_boards(p)) == 1]
    assert GAME.result(positions[0]) is None
    assert {board_of(cell) for cell in GAME.legal_moves(positions[0])} == {
        *open_boards(positions[0])
    }


def test_more_boards_without_a_line_is_still_a_draw():
    results = GAME.board_results(position_after(GAMES["draw with unequal boards"][1]))
    assert results.count("X") != results.count("O")


def test_a_line_of_drawn_boards_counts_for_nobody():
    position = position_after(GAMES["three drawn boards in line"][1])
    results = GAME.board_results(position)
    lines = make_game("classic").lines
    assert any(all(results[board] == "draw" for board in line) for line in lines)
    assert GAME.winning_cells(position) == []
