"""The board that a bot is given."""

import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

from engine.bots import picture
from engine.bots.board import Board, board_of, match_of
from engine.bots.forfeit import Forfeit
from engine.bots.script import cell_answered
from engine.rules import cell_name
from engine.rules.catalog import all_games
from engine.rules.match import Match
from tests.support.searching import random_game


def board(moves="", key="classic"):
    return Board(key, moves)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_it_follows_the_rules_of_every_game(game):
    match, now = Match(game), board(key=game.key)
    names = [cell_name(game, cell) for cell in range(game.size**2)]
    for cell in random_game(game, 5):
        match, now = match.played(cell), now.after(names[cell])
        assert (now.game, now.turn, now.result) == (game.key, match.turn, match.result)
        assert now.history == tuple(names[cell] for cell in match.moves)
        assert now.legal_moves == tuple(names[cell] for cell in match.legal_moves())
        assert [now[name] for name in names] == match.marks()
        assert now == board_of(match) and hash(now) == hash(board_of(match))
        assert [mark for row in now.rows for mark in row] == match.marks()
        row, column = divmod(cell, now.size)
        assert now[row][column] == now[row, column] == now[names[cell]] != ""
    assert match_of(now).key == match.key and now.squares == tuple(names)
    for same in (Board(game.key.upper(), now.history), pickle.loads(pickle.dumps(now))):
        assert same == now and same.history == now.history
    assert now.result in ("X", "O", "draw") and now.legal_moves == ()


def test_it_cannot_be_changed_and_is_equal_by_position():
    first = board("b2")
    assert first.after("a1") != first == board("b2") == copy.deepcopy(first) == copy.copy(first)
    assert len({board("a1 b1 c1"), board("c1 b1 a1"), board("a1 b1 c1", "classic-misere")}) == 2
    with pytest.raises(AttributeError):
        first.turn = "X"
    with pytest.raises(TypeError):
        first["a1"] = "O"


def test_the_short_cut_to_an_empty_square_refuses_a_taken_one_and_a_finished_game():
    board = Board("gomoku", "h8 a1 i8 a2 j8 a3 k8 a4")
    with pytest.raises(ValueError, match="that square is taken"):
        board.after("a1")
    with pytest.raises(ValueError, match="the game is over"):
        board.after("l8").after("a5")


@pytest.mark.parametrize(
    ("square", "cause"),
    [("b2", "that square is taken"), ("d1", "'a1' to 'c3'"), (4, "4 is not"), ([], "not a square")],
)
def test_a_bad_square_is_named(square, cause):
    with pytest.raises(ValueError, match=cause):
        board("b2").after(square)
    with pytest.raises(KeyError, match="not a square"):
        board()["z9"]


def test_it_prints_as_a_board():
    assert str(board("b2 a1")) == "  a b c\n1 O . .\n2 . X .\n3 . . ."
    lines = str(board("e5", "ultimate")).splitlines()
    assert (lines[0], lines[4], lines[6]) == (
        "  a b c   d e f   g h i",
        "",
        "5 . . .   . X .   . . .",
    )


@pytest.mark.parametrize(
    "moves", ["c1 a2", " C1,\ta2;", ["c1", "A2"], [(0, 2), [1, 0]], np.array(["c1", "a2"])], ids=str
)
def test_it_is_made_from_text_or_from_squares(moves):
    assert Board("Classic", moves).history == ("c1", "a2")
    assert Board() == Board("classic", "") and Board().history == ()


@pytest.mark.parametrize("text", ["h8i9j10", "1. H8 I9 2. J10", "h8,i9;j10"])
def test_it_reads_a_record_as_the_commands_do(text):
    assert Board("gomoku", text).history == ("h8", "i9", "j10")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (["b2 a1"], ValueError, "'b2 a1' is not a game; the games are classic, classic-misere, "),
        (["4x4-line5"], ValueError, "not a game.* 4x4-line3,"),
        ([None], ValueError, "None is not a game"),
        (["classic", "b2 b2"], ValueError, r"move 2 \(b2\): that square is taken"),
        (["gomoku", ["h8", "h8"]], ValueError, r"move 2 \(h8\): that square is taken"),
        (["classic", "b2 d4"], ValueError, r"move 2 \(d4\): not a square"),
        (["classic", ["b2", (3, 0)]], ValueError, r"move 2: \(3, 0\) is not a square"),
        (["classic", ["b2", "b2", 7]], ValueError, "move 2 .* taken"),
        (["classic", (1, 1)], ValueError, "move 1: 1 is not a square"),
        (["ultimate", ["e5", "a1"]], ValueError, "must be in the centre board"),
        (["classic", {"a1", "b2"}], TypeError, "squares in order"),
        (["classic", 4], TypeError, "not 4"),
    ],
)
def test_what_makes_no_board_is_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Board(*arguments)


@pytest.mark.parametrize("square", ["c2", " C2\n", (1, 2), [1, 2], (np.int64(1), np.uint8(2))])
def test_a_square_is_a_name_or_a_row_and_a_column(square):
    for _ in range(2):  # the second time, the move is known
        after = Board().after(square)
        assert after.history == ("c2",) and after[square] == "X"
    assert cell_answered(match_of(Board()), square) == 5


@pytest.mark.parametrize(
    "square",
    [4, np.int64(4), True, (True, False), (np.True_, 0), (-1, 0), (0, -1), (0, 3), (1.0, 0.0)]
    + [(1,), (1, 1, 1), ("b", 2), ("1", "1"), ([], []), {0, 1}, b"b2", "11", "b 2", ""],
    ids=repr,
)
def test_nothing_else_is_taken_for_a_square(square):
    Board().after((1, 0))  # which (True, False) and (1.0, 0.0) are equal to
    with pytest.raises(ValueError, match="is not a square"):
        Board().after(square)
    with pytest.raises(Forfeit):
        cell_answered(match_of(Board()), square)


def test_a_number_gives_a_row():
    now = board("c1 a3")
    assert now.rows == (("", "", "X"), ("", "", ""), ("O", "", ""))
    assert (now[0], now[np.int64(2)], now[-1]) == (now.rows[0], now.rows[2], now.rows[2])
    with pytest.raises(IndexError, match="no row 4; they run from 0 to 2"):
        now[4]
    for key in (True, (0, 3), (-1, 0), slice(2)):
        with pytest.raises(KeyError, match="not a square"):
            now[key]


def test_looping_and_searching_are_refused_with_what_to_use():
    with pytest.raises(TypeError, match="board.rows"):
        list(Board())
    with pytest.raises(TypeError, match="in board.legal_moves"):
        assert "b2" in Board()


@pytest.mark.parametrize("game", [g for g in all_games() if g.size < 9], ids=lambda game: game.key)
def test_a_game_ends_when_one_of_its_lines_is_made(game):
    for seed in range(10):
        now = Board(game.key)
        for cell in random_game(game, seed):
            now = now.after(divmod(cell, game.size))
            is_made = any({now[square] for square in line} in ({"X"}, {"O"}) for line in now.lines)
            assert is_made == (now.result in ("X", "O"))
    assert now.small_boards == now.lines_of_boards == ()
    assert len(Board().lines) == 8 and ("a1", "b2", "c3") in Board().lines


@pytest.mark.parametrize("seed", range(4))
def test_the_small_boards_tell_all_of_ultimate(seed):
    now = Board("ultimate")
    assert now.small_boards[1].squares[:4] == ("d1", "e1", "f1", "d2")
    assert now.lines == sum((small.lines for small in now.small_boards), ())
    for cell in random_game(match_of(now).game, seed):
        now, free = now.after(divmod(cell, 9)), set()
        for small in now.small_boards:
            assert small.marks == tuple(now[square] for square in small.squares)
            lines = [{now[square] for square in line} for line in small.lines]
            winners = [side for side in "XO" if {side} in lines]
            assert [small.result] == (winners or ["draw" if all(small.marks) else None])
            free |= {square for square in small.squares if small.playable and not now[square]}
        assert free == set(now.legal_moves)
        lines = [{small.result for small in line} for line in now.lines_of_boards]
        assert all(({side} in lines) == (now.result == side) for side in "XO")


def drawn(board, tag):
    return ElementTree.fromstring(board._repr_svg_()).findall(f".//{{*}}{tag}")


def tinted(board, colour):
    """The top left square of each."""
    boxes = [box for box in drawn(board, "rect") if box.get("fill") == colour]
    corners = [(int(box.get("y")) // 10, int(box.get("x")) // 10) for box in boxes]
    return [board.squares[row * board.size + column] for row, column in corners]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_it_draws_itself_for_a_notebook(game):
    match = Match(game, random_game(game, 5))
    end = board_of(match)
    marks = match.marks() + [small.result for small in end.small_boards]
    assert [len(drawn(end, tag)) for tag in ("path", "circle")] == [marks.count(s) for s in "XO"]
    assert len(drawn(end, "line")) == len(game.winning_lines(match.position))
    assert {label.text for label in drawn(end, "text")} == {
        part for square in end.squares for part in (square[0], square[1:])
    }
    assert tinted(end, picture._LAST_MOVE) == [end.history[-1]]
    assert tinted(Board(game.key), picture._LAST_MOVE) == []


def test_the_picture_shows_the_line_the_board_to_play_in_and_the_marks_that_go_next():
    (line,) = drawn(board("a2 a1 b2 b1 c2"), "line")
    assert [line.get(end) for end in ("x1", "y1", "x2", "y2")] == ["5", "15", "25", "15"]
    assert tinted(board("f4", "ultimate"), picture._PLAYABLE) == ["g1"]
    crosses = drawn(board("a1 b1 c1 a2 b2", "vanishing"), "path")
    assert [cross.get("opacity") for cross in crosses] == ["0.4", "1", "1"]


def test_whatever_shows_the_order_of_the_moves_reads_history(monkeypatch):
    """The audit counts on that."""
    one, other = board("a1 b1 c1"), board("c1 b1 a1")
    monkeypatch.setattr(Board, "history", one.history)
    for show in (repr, str, pickle.dumps, Board._repr_svg_, lambda board: match_of(board).key):
        assert show(one) == show(other)


def test_near_moves_touch_a_mark_on_a_large_board_and_are_all_the_moves_on_any_other():
    assert Board("gomoku").near_moves == ("h8",)
    corners = ("b1", "n1", "a2", "b2", "n2", "o2", "a14", "b14", "n14", "o14", "b15", "n15")
    assert Board("gomoku", "a1 o1 a15 o15").near_moves == corners
    assert Board("gomoku", "o15").near_moves == ("n14", "o14", "n15")
    assert Board("gomoku", "a1 a2 b1 b2 c1 c2 d1 d2 e1").near_moves == ()
    assert Board("5x5", "a1").near_moves == Board("5x5", "a1").legal_moves
