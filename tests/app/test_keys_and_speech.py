import pytest

from engine.app.keys import NumberKeys, moved_focus
from engine.app.match import Match
from engine.app.speech import describe_move, read_board, result_line, square_labels
from engine.rules import IllegalMove, cell_name, game_from_key, parse_moves

PIECES = {"X": "X", "O": "🌈"}


def match_of(key, moves=""):
    game = game_from_key(key)
    return Match(game, parse_moves(game, moves))


def typed(match, *digits):
    keys = NumberKeys()
    cell, _ = [keys.press(match, digit) for digit in digits][-1]
    return None if cell is None else cell_name(match.game, cell)


def test_arrows_stop_at_the_edges():
    keys = ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "End", "a")
    assert [moved_focus(3, 0, key) for key in keys] == [0, 0, 1, 3, 2, None]
    assert [moved_focus(5, 24, key) for key in keys] == [23, 19, 24, 24, 24, None]


def test_number_keys_on_each_board():
    assert typed(match_of("classic"), 3) == "c1"
    assert typed(match_of("4x4"), 2) is None
    assert typed(match_of("4x4"), 2, 4) == "d2"
    assert typed(match_of("ultimate"), 3, 7) == "g3"
    assert typed(match_of("ultimate", "e5"), 1) == "d4"
    with pytest.raises(IllegalMove, match="from 1 to 4"):
        typed(match_of("4x4"), 5)
    with pytest.raises(IllegalMove, match="centre board is closed"):
        typed(match_of("ultimate", "d5 b5 f5 h5 e5"), 5)


def test_the_board_in_words():
    match = match_of("classic", "c1 b2")
    assert square_labels(match, PIECES)[1:3] == ["Row 1, column 2, empty", "Row 1, column 3, X"]
    assert describe_move(match, PIECES) == "🌈 played row 2, column 2."
    assert read_board(match, PIECES).startswith("Row 1: empty, empty, X. Row 2: empty, 🌈, empty.")
    misere = match_of("classic-misere", "a1 a2 b1 b2 c1")
    assert result_line(misere, PIECES) == "🌈 wins: X made a line"


def test_ultimate_in_words():
    match = match_of("ultimate", "d5 b5 f5 h5 e5")
    assert describe_move(match, PIECES) == (
        "X played row 5, column 5. Centre board won by X. Next move in any open board."
    )
    assert square_labels(match, PIECES)[0] == "Row 1, column 1, empty, top left board, playable"
    assert "Centre board won by X. Middle right board" in read_board(match, PIECES)
