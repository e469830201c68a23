"""Two people at one device."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.headless import Browser

X_WINS, O_WINS, DRAWN = "a1 a2 b1 b2 c1", "a1 b2 c3 c1 b1 a3", "b2 a1 c1 a3 a2 c2 b1 b3 c3"


@pytest.fixture
def tab():
    return Browser().open("?opponent=friend").press("mode.name", " Ann ", "Bob\n")


def columns(tab):
    return [(column["name"], column["tone"]) for column in tab["scores"]["tallies"][::2]]


def test_the_first_move_alternates_and_the_score_follows_the_person(tab):
    assert tab.view.status == "Ann to play"
    assert tab.play(X_WINS)["result"]["verdict"] == "Ann wins!"
    assert (tab.new_game().view.status, tab.match.turn) == ("Bob to play", "X")
    assert columns(tab) == [("Ann", "O"), ("Bob", "X")]
    assert tab.play("a1").spoken[-1] == "Bob played row 1, column 1. Ann to play."
    assert tab.reload().play("a2 b1 b2 c1")["result"]["why"] == "Bob made three in a row."
    assert tab.reload().play(DRAWN).new_game().play(O_WINS).tally() == (2, 1, 1)


def test_a_game_that_was_given_up_is_started_by_the_same_person(tab):
    assert tab.play("b2 a1").new_game().view.status == "Ann to play"


def test_a_game_that_waits_keeps_its_sides(tab):
    tab.play("b2").choose("game", "classic-misere").play(X_WINS).choose("game", "classic")
    assert (tab.moves, tab.view.status) == ("b2", "Bob to play")


def test_without_names_messages_use_the_pieces_and_an_emoji_goes_with_its_owner():
    tab = Browser({"pieces": {"X": "🦄", "O": "O"}}).open("?opponent=friend")
    assert tab.play(X_WINS).view.status == "🦄 wins!"
    assert tab.new_game().view.pieces == {"X": "X", "O": "🦄"}
    assert tab.play(O_WINS)["result"]["verdict"] == "Player 1 wins!"
    assert tab.press("coach.review").reload().view.pieces == {"X": "X", "O": "🦄"}
    assert tab.visit("settings")["preferences"]["x"] == "🦄"


def test_a_game_from_version_1_keeps_its_pieces_and_its_column():
    games = {"classic/friend": {"moves": "a1,a2,b1,b2", "side": "O"}}
    tab = Browser({"games": games, "pieces": {"X": "🦄", "O": "🌈"}}).open("?opponent=friend")
    assert (tab.play("c1").view.status, tab.tally()) == ("🦄 wins!", (1, 0, 0))


def test_a_match_to_three(tab):
    tab.press("mode.goal", "goal", "3")
    for moves in (X_WINS, X_WINS, DRAWN, O_WINS):
        assert tab.reload().play(moves)["result"]["again"] == "Next game"
    result = tab.new_game().play(X_WINS)["result"]
    assert (result["verdict"], result["standing"]) == ("Ann wins the match!", "3–1")
    assert (result["again"], tab.press("ending.again")["match"]["score"]) == ("New match", "0–0")
    assert tab.play(X_WINS)["match"]["score"] == "0–1"


def test_changing_the_length_of_a_match_keeps_its_score(tab):
    tab.press("mode.goal", "goal", "3").play(X_WINS).new_game()
    assert "match" not in tab.press("mode.goal", "goal", "0").play(X_WINS).view.panels
    assert tab.press("mode.goal", "goal", "5")["match"] == {"goal": "First to 5", "score": "1–0"}
    assert tab.press("mode.restart_match")["match"]["score"] == "0–0"


def test_an_ending_that_is_undone_counts_once_in_the_match(tab):
    tab.press("mode.goal", "goal", "3").play(X_WINS).press("coach.undo")
    assert tab.view.status == "Ann to play" and tab.play("c1")["match"]["score"] == "1–0"
    assert tab.new_game().view.status == "Bob to play"


def test_a_different_ending_after_undo_says_that_the_first_stands(tab):
    tab.press("mode.goal", "goal", "3")
    for moves in (X_WINS, O_WINS, X_WINS):
        tab.new_game().play(moves)
    assert tab.press("coach.undo")["match"]["score"] == "3–0"
    result = tab.play("c3 c2")["result"]
    assert (result["verdict"], result["standing"]) == ("Bob wins!", "3–0")
    assert "first result" in result["why"]


def test_a_review_and_playing_on_use_the_names_but_a_strangers_game_does_not(tab):
    tab.play(DRAWN).new_game().play(X_WINS).press("coach.review").reload()
    assert tab["review"]["comment"].startswith("Ann played a2.")
    assert tab.press("mode.try_again").reload().view.status == "Ann to play"
    assert tab.go("?opponent=friend#moves=a1").view.status == "O to play"


def test_two_tabs_agree_on_who_starts(tab):
    other = tab.browser.open()
    tab.play(X_WINS).browser.run()
    assert other.view.status == "Bob to play"
    assert other.play(X_WINS).tally() == (1, 0, 1)


def test_two_of_one_name_are_told_apart(tab):
    assert columns(tab.press("mode.name", "Sam", "sam")) == [("Sam 1", "X"), ("sam 2", "O")]
    assert tab.press("mode.name", "{piece}", "").view.status == "{piece} to play"


ANYTHING = st.none() | st.booleans() | st.integers(-1, 9) | st.text() | st.lists(st.text())
FIELDS = st.sampled_from(["first", "second", "side", "goal", "won", "lost"])


@given(st.dictionaries(FIELDS, ANYTHING))
def test_a_game_can_be_played_whatever_was_saved(players):
    tab = Browser({"players": players}).open("?opponent=friend").play(X_WINS)
    assert sum(tab.tally()) == 1 and "wins" in tab["result"]["verdict"]
