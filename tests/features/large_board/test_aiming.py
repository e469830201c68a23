"""On a large board a first touch aims and a second places. Nothing else by a finger does."""

import pytest

from engine.app.events import Answer, Signal, Touch
from engine.rules import cell_name, parse_cell
from tests.support.headless import Browser

TWO = "?game=gomoku&opponent=friend"


def aim_of(tab):
    return tab["crosshair"]["name"] if "aim" in tab.view.panels else None


def finger(tab, name, *squares):
    cells = [parse_cell(tab.match.game, square) for square in squares]
    seconds = [] if name == "slide" else [tab.clock()]
    return tab.send(Signal("large_board." + name, *cells, *seconds))


def confirm(tab):
    tab.browser.now += 1
    return tab.press("large_board.confirm")


@pytest.fixture
def tab():
    return Browser().open(TWO)


def test_a_touch_aims_another_aims_again_and_a_second_on_the_square_places(tab):
    assert (aim_of(tab.touch("h8")), tab.moves) == ("h8", "")
    assert tab["aim"] == {"label": "Place at h8", "side": "X", "is_refused": False}
    assert tab.spoken[-1] == "Place at h8. Touch it again to confirm."
    assert (aim_of(tab.touch("o15")), tab.moves) == ("o15", "")
    assert [tab["crosshair"][key] for key in ("row", "column", "ghost")] == [14, 14, "X"]
    assert (aim_of(tab.touch("o15")), tab.moves) == (None, "o15")
    assert confirm(tab.touch("a10")).moves == "o15 a10"
    assert confirm(tab.touch("b2").press("large_board.cancel")).moves == "o15 a10"
    assert (tab.touch("b2").place("c3").moves, aim_of(tab)) == ("o15 a10 c3", None)


@pytest.mark.parametrize("game", ["classic", "5x5", "ultimate"])
def test_a_smaller_board_takes_a_touch_at_once_and_fetches_nothing(game):
    tab = Browser().open(f"?game={game}&opponent=friend").touch("b2")
    assert (tab.moves, tab.asked("LoadFeature")) == ("b2", [])


def test_a_bounce_never_places_however_long_it_goes_on(tab):
    tab.touch("h8")
    for _ in range(6):
        tab.touch("h8", after=0.2)
    assert tab.press("large_board.confirm").moves == ""  # the button came up under the finger
    assert tab.touch("h8", after=0.4).moves == "h8"


def test_a_slide_moves_the_aim_names_it_clear_of_the_finger_and_never_places(tab):
    tab.touch("h8").browser.now += 1
    assert finger(tab, "land", "h8")["crosshair"]["callout"] == "above"
    callouts = [finger(tab, "slide", each)["crosshair"]["callout"] for each in ("a1", "o2", "h8")]
    assert callouts == ["right", "left", "above"]
    assert confirm(tab).moves == ""  # by another finger
    finger(tab, "lift").send(Touch(112))
    assert (aim_of(tab), tab["crosshair"]["callout"], tab.moves) == ("h8", None, "")
    assert tab.touch("h8", after=0.1).moves == ""


@pytest.mark.parametrize("start", ["h8", "c3"])
def test_a_scroll_or_a_pinch_leaves_the_aim_as_it_was(tab, start):
    assert aim_of(finger(finger(tab, "land", start), "stray")) is None
    tab.touch("h8").browser.now += 1
    assert aim_of(finger(finger(tab, "land", start), "stray")) == "h8"
    assert tab.send(Touch(112)).moves == ""


def test_a_taken_square_can_be_aimed_at_but_not_played(tab):
    tab.place("h8").touch("h8")
    assert (tab["aim"]["label"], tab["aim"]["is_refused"]) == ("h8: that square is taken", True)
    assert tab["crosshair"]["ghost"] is None
    assert (tab.touch("h8").moves, tab.notice) == ("h8", "That square is taken.")


@pytest.mark.parametrize(
    "change",
    [
        lambda tab: tab.press("coach.undo").press("coach.redo"),
        lambda tab: tab.new_game(),
        lambda tab: tab.visit("learn").visit("play"),
        lambda tab: tab.choose("game", "classic").choose("game", "gomoku"),
        lambda tab: tab.press("large_board.key", "a"),
    ],
)
def test_the_aim_goes_for_good_once_it_is_no_longer_true(tab, change):
    change(tab.play("a1 a2").touch("h8"))
    assert aim_of(tab) is None
    assert "h8" not in confirm(tab).touch("h8").moves


def test_a_move_in_another_tab_takes_the_aim_away_even_under_the_finger(tab):
    tab.touch("h8").browser.now += 1
    finger(finger(tab, "land", "h8"), "lift")
    tab.browser.open(TWO).place("a1")
    assert tab.send(Touch(112)).moves == "a1"


def test_nothing_is_aimed_at_out_of_turn_or_after_the_end():
    tab = Browser().open("?game=gomoku&level=easy").place("h8").touch("a1")
    assert (aim_of(tab), tab.spoken[-1]) == (None, "Wait for the computer's move.")
    assert len(tab.await_reply().touch("a1").match.moves) == 2
    tab.go(TWO).play("a1 b1 a2 b2 a3 b3 a4 b4 a5").touch("h8")
    assert (aim_of(tab), tab.notice) == (None, "The game is over.")


def test_aiming_leaves_a_notice_where_it_is(tab):
    notice = tab.press("large_board.threats").notice
    assert tab.touch("h8").notice == notice != ""


@pytest.mark.parametrize(
    "address",
    [
        "?game=gomoku&level=easy",
        "?game=gomoku&opponent=remote",
        "?screen=learn&view=analysis&game=gomoku&step=2#moves=a1,a2",
    ],
)
def test_every_kind_of_board_aims_first(address):
    tab = Browser().open(address)
    assert "h8" not in tab.touch("h8").moves and tab.touch("h8").moves.endswith("h8")


def test_setting_up_keeps_the_aim_so_that_each_further_touch_changes_the_square():
    tab = Browser().open("?screen=learn&view=setup&game=gomoku")
    assert [tab.touch("h8").view.marks()[112] for _ in range(4)] == ["", "X", "O", ""]
    assert tab["aim"]["label"] == "Change h8"


def test_until_its_bundle_has_come_a_touch_places_nothing():
    tab, requests = Browser().new_tab(), []
    tab._LoadFeature = requests.append
    tab.open(TWO).touch("a1").touch("h8").touch("h8")
    assert (tab.moves, [request.name for request in requests]) == ("", ["large_board"])
    assert aim_of(tab.send(Answer(requests[0]))) == "h8"
    assert tab.touch("h8", after=0.1).moves == ""
    assert tab.touch("h8").moves == "h8"


def test_if_its_bundle_cannot_come_a_touch_says_why_and_a_mouse_still_plays():
    browser = Browser()
    browser.missing.add("large_board")
    tab = browser.open(TWO)
    assert (tab.notice, tab.place("a1").touch("h8").touch("h8").moves) == ("", "a1")
    assert "could not be downloaded: there is no connection" in tab.notice
    browser.missing.clear()
    assert (aim_of(tab.send(Signal("try_again"))), tab.moves) == ("h8", "a1")


def test_a_puzzle_judges_only_a_second_touch_and_takes_a_new_try_after_a_wrong_one():
    tab = Browser().open("?screen=challenges").press("puzzles.pack", "gomoku")
    asked, right = tab.moves, cell_name(tab.match.game, min(tab.app.board.right_moves()))
    assert tab.touch("a1").moves == asked
    tab.touch("a1").browser.wait(3)
    assert tab.moves.startswith(asked + " a1") and aim_of(tab.touch(right)) == right
    assert tab.touch(right).moves.startswith(f"{asked} {right}")
