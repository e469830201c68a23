"""A large board by keyboard and screen reader."""

import pytest

from engine.app.board.speech import square_labels
from engine.app.events import Signal
from engine.features.large_board.field import typed_cell
from engine.rules import cell_name, game_from_key
from tests.support.headless import Browser


@pytest.fixture
def tab():
    return Browser().open("?game=gomoku&opponent=friend")


def focus_of(tab):
    return tab.asked("Focus")[-1].target


@pytest.mark.parametrize(
    ("text", "square"),
    [
        *[(text, "j10") for text in ("j10", " J10 ", "j 10", "ｊ１０", "j١٠", "10 10")],
        *[(text, "b10") for text in ("10 2", "10,2", "10.2", "١٠،٢", "۱۰ ۲", "１０，２")],
        *[(text, None) for text in ("", "j", "10", "p1", "a0", "a16", "a1 5", "16 1", "1 16")],
        *[(text, None) for text in ("² 2", "2 ²", "a1 b1", "1 2 3", "🦄")],
    ],
)
def test_a_square_is_read_as_any_keyboard_would_type_it(text, square):
    game = game_from_key("gomoku")
    cell = typed_cell(game, text)
    assert (None if cell is None else cell_name(game, cell)) == square


def test_a1_waits_for_enter_since_it_may_become_a10(tab):
    assert (tab.press("large_board.key", "a")["typing"]["text"], focus_of(tab)) == (
        "a",
        "typed-square",
    )
    assert (tab.press("large_board.type", "a1")["crosshair"]["name"], tab.moves) == ("a1", "")
    assert tab.press("large_board.type", "a10").spoken[-1] == "a10, empty"
    assert (tab.press("large_board.enter").moves, focus_of(tab)) == ("a10", 135)
    assert tab["typing"]["text"] == "" and "crosshair" not in tab.view.panels


def test_whoever_came_to_the_field_stays_in_it_and_is_told_what_is_wrong(tab):
    tab.press("large_board.type", "h8").press("large_board.enter")
    assert (tab.moves, focus_of(tab)) == ("h8", "typed-square")
    tab.press("large_board.type", "h8").press("large_board.enter")
    assert tab.notice == "That square is taken."
    tab.press("large_board.type", "h16").press("large_board.enter")
    assert (tab.notice, tab["typing"]["text"]) == ("Type a square from a1 to o15.", "h16")
    assert tab.send(Signal("large_board.leave"))["typing"]["text"] == ""


def test_digits_begin_a_row_and_place_nothing_by_themselves(tab):
    tab.press("keys.digit", 1).press("keys.digit", 2)
    assert (tab.moves, tab["typing"]["text"]) == ("", "12")


def test_escape_goes_to_the_typed_square_and_p_to_the_last_move(tab):
    assert tab.press("large_board.key", "p").notice == "No move has been played yet."
    assert focus_of(tab.press("large_board.escape")) == 112
    tab.press("large_board.type", "b1").press("large_board.escape")
    assert (focus_of(tab), tab.moves) == (1, "")
    tab.play("h8 o15").press("large_board.key", "p")
    assert (focus_of(tab), tab.spoken[-1]) == (224, "Last move: O at o15.")
    assert tab.press("large_board.key", "z")["typing"]["text"] == ""


def test_a_threat_is_said_once_with_its_move_and_again_on_request(tab):
    assert tab.press("large_board.key", "t").notice == "Neither side has a threat."
    three = "X has an open three: h8, i8, j8, with room at g8, k8."
    assert tab.play("h8 a1 i8 a3 j8").spoken[-2:] == ["X played j8. O to play.", three]
    assert tab.play("a5").spoken[-1] == "O played a5. X to play."
    assert tab.press("large_board.key", "t").notice == three
    assert tab.play("k8").spoken[-1] == "X has an open four: h8, i8, j8, k8, with room at g8, l8."
    assert tab.notice == ""


def test_the_computers_threats_are_said_too():
    tab = Browser().open("?game=gomoku&level=easy").play("a1 h8 a3 h9 a5 h10")
    assert tab.spoken[-1] == "O has an open three: h8, h9, h10, with room at h7, h11."


def test_reading_the_board_names_only_its_marks(tab):
    assert tab.press("keys.read").spoken[-1] == "The board is empty. X to play."
    assert tab.play("h8 a1 j10").press("keys.read").spoken[-1] == (
        "Last move: X at j10. X is on h8, j10. O is on a1. O to play."
    )
    assert square_labels(tab.view)[:2] == ["a1, O", "b1, empty"]


def test_keys_do_nothing_to_a_large_board_that_is_out_of_sight(tab):
    tab.press("large_board.key", "h").visit("learn").press("large_board.key", "a")
    assert "typing" not in tab.view.panels and tab.visit("play")["typing"]["text"] == ""
