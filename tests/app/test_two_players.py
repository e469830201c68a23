"""Two people at one device."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.headless import Browser

X_WINS, O_WINS, DRAWN = "a1 a2 b1 b2 c1", "a1 b2 c3 c1 b1 a3", "b2 a1 c1 a3 a2 c2 b1 b3 c3"


@pytest.fixture
def tab():
    return Browser().open("?opponent=friend").press("screen.name", " Ann ", "Bob\n")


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
    tab.press("screen.goal", "goal", "3")
    for moves in (X_WINS, X_WINS, DRAWN, O_WINS):
        assert tab.reload().play(moves)["result"]["again"] == "Next game"
    result = tab.new_game().play(X_WINS)["result"]
    assert (result["verdict"], result["standing"]) == ("Ann wins the match!", "3–1")
    assert (result["again"], tab.press("ending.again")["match"]["score"]) == ("New match", "0–0")
    assert tab.play(X_WINS)["match"]["score"] == "0–1"


def test_changing_the_length_of_a_match_keeps_its_score(tab):
    tab.press("screen.goal", "goal", "3").play(X_WINS).new_game()
    assert "match" not in tab.press("screen.goal", "goal", "0").play(X_WINS).view.panels
    assert tab.press("screen.goal", "goal", "5")["match"] == {"goal": "First to 5", "score": "1–0"}
    assert tab.press("screen.restart_match").answer(False)["match"]["score"] == "1–0"
    assert tab.press("screen.restart_match").answer()["match"]["score"] == "0–0"


def win_for_the_first(tab, games):
    for _ in range(games):
        tab.play(X_WINS if tab.app.board.own_side == "X" else O_WINS).new_game()
    return tab


def test_a_goal_that_the_match_has_passed_is_asked_about(tab):
    win_for_the_first(tab.press("screen.goal", "goal", "5"), 3).press("screen.goal", "goal", "3")
    assert "3–0" in tab.question.text
    assert tab.answer(False)["match"] == {"goal": "First to 5", "score": "3–0"}
    tab.press("screen.goal", "goal", "3").answer()
    assert tab["match"] == {"goal": "First to 3", "score": "0–0"}


def standing(tab):
    return tab.tally(), tab.tally("visit"), tab["match"]["score"]


def test_scores_go_with_the_people(tab):
    win_for_the_first(tab.press("screen.goal", "goal", "5"), 2)
    tab.press("screen.name", "Cat", "Bob").press("screen.name", "Cat", "Dan")
    assert standing(tab) == ((0, 0, 0), (0, 0, 0), "0–0")
    assert standing(win_for_the_first(tab, 1)) == ((1, 0, 0), (1, 0, 0), "1–0")
    assert standing(tab.press("screen.name", "bob", "ANN")) == ((2, 0, 0), (2, 0, 0), "2–0")
    assert [name for name, _side in columns(tab)] == ["ANN", "bob"]
    assert (tab.reload()["players"]["first"], tab.tally()) == ("bob", (2, 0, 0))
    assert tab.press("screen.name", "Cat", "Dan").tally() == (1, 0, 0)
    assert tab["players"]["carry_over"] == ""


def test_a_name_can_be_corrected_without_losing_the_score(tab):
    win_for_the_first(tab.press("screen.goal", "goal", "5"), 2)
    tab.press("screen.name", "Anne", "Bob").press("screen.name", "Anne", "Rob")
    assert tab["players"]["carry_over"] == "Same people? Keep the score of Ann and Bob"
    assert standing(tab.press("screen.carry_over")) == ((2, 0, 0), (2, 0, 0), "2–0")
    assert columns(tab.reload())[0][0] == "Anne" and tab.tally() == (2, 0, 0)
    assert tab.press("screen.name", "Ann", "Bob").tally() == (0, 0, 0)


@pytest.mark.parametrize("games", [0, 2])
def test_names_that_change_places_in_mid_game_keep_their_marks(tab, games):
    win_for_the_first(tab, games).play("a1 a2 b1 b2")
    tab.press("screen.name", "B", "Bob").press("screen.name", "Bob", "Bob").press(
        "screen.name", "Bob", "Ann"
    )
    assert (tab.play("c1")["result"]["verdict"], tab.tally()) == ("Ann wins!", (games + 1, 0, 0))


def test_a_name_that_is_not_corrected_keeps_its_own_score(tab):
    win_for_the_first(tab, 2).press("screen.name", "Bobby", "Ann").press("screen.carry_over")
    assert (columns(tab)[0][0], tab.tally()) == ("Ann", (2, 0, 0))


def test_correcting_both_names_of_a_pair_that_was_swapped_keeps_each_ones_score(tab):
    win_for_the_first(tab, 2).press("screen.name", "Bob", "Ann").press(
        "screen.name", "Bobby", "Annie"
    )
    assert (columns(tab.press("screen.carry_over"))[0][0], tab.tally()) == ("Annie", (2, 0, 0))


def test_a_known_pair_that_takes_over_a_game_leaves_the_marks_with_their_owner(tab):
    win_for_the_first(tab, 2).press("screen.name", "Bob", "Cat").play("a1 a2 b1 b2")
    assert tab.press("screen.name", "Bob", "Ann").play("c1")["result"]["verdict"] == "Bob wins!"
    assert tab.tally() == (2, 0, 1)


def test_clearing_both_fields_still_offers_the_last_pairs_score(tab):
    win_for_the_first(tab.press("screen.name", "", ""), 1).press("screen.name", "ann", "bobb")
    win_for_the_first(tab, 3).press("screen.name", "", "").press("screen.name", "Anna", "Bob")
    assert tab.press("screen.carry_over").tally() == (3, 0, 0)


def test_a_match_that_has_just_ended_can_be_made_longer(tab):
    win_for_the_first(tab.press("screen.goal", "goal", "3"), 2).play(X_WINS)
    assert tab.press("screen.goal", "goal", "5")["match"] == {"goal": "First to 5", "score": "3–0"}


def test_new_people_are_not_shown_as_the_winners_of_the_last_game(tab):
    assert "result" not in tab.play(X_WINS).press("screen.name", "Cat", "Dan").view.panels


def test_a_tally_from_before_pairs_were_kept_belongs_to_the_saved_names():
    saved = {"players": {"first": "Ann", "second": "Bob"}, "scores": {"classic/friend": {"won": 7}}}
    tab = Browser(saved).open("?opponent=friend")
    assert tab.press("screen.name", "", "").tally() == (0, 0, 0)
    assert tab.press("screen.name", "Ann", "Bob").tally() == (7, 0, 0)


def test_reset_scores_leaves_no_score_in_any_tab_or_for_any_pair(tab):
    win_for_the_first(tab.press("screen.goal", "goal", "5"), 1).press("screen.name", "Cat", "Dan")
    win_for_the_first(tab, 3).browser.open().press(
        "preferences.reset_scores"
    ).answer().browser.run()
    assert standing(tab) == ((0, 0, 0), (0, 0, 0), "0–0")
    assert standing(tab.press("screen.name", "Ann", "Bob")) == ((0, 0, 0), (0, 0, 0), "0–0")


def test_a_game_with_a_move_taken_back_is_scored_and_is_not_called_practice(tab):
    tab.press("screen.goal", "goal", "3").play("c3").press("coach.undo")
    assert (tab.notice, tab["play"]["badge"]) == ("", "")
    assert (tab.play(X_WINS)["result"]["standing"], tab["play"]["badge"]) == ("1–0", "")
    tab.visit("learn").browser.run()
    assert "Practice" not in tab["last-game"]["details"]


def test_a_name_that_is_too_long_is_cut_in_the_open(tab):
    tab.press("screen.name", "Wolfeschlegelsteinhausen", "Bob")
    assert (
        tab.notice == "A name can be 20 characters long, so this one is now “Wolfeschlegelsteinha”."
    )


def test_an_ending_that_is_undone_counts_once_in_the_match(tab):
    tab.press("screen.goal", "goal", "3").play(X_WINS).press("coach.undo")
    assert tab.view.status == "Ann to play" and tab.play("c1")["match"]["score"] == "1–0"
    assert tab.new_game().view.status == "Bob to play"


def test_a_different_ending_after_undo_says_that_the_first_stands(tab):
    tab.press("screen.goal", "goal", "3")
    for moves in (X_WINS, O_WINS, X_WINS):
        tab.new_game().play(moves)
    assert tab.press("coach.undo")["match"]["score"] == "3–0" and "first result" in tab.notice
    result = tab.play("c3 c2")["result"]
    assert (result["verdict"], result["standing"]) == ("Bob wins!", "3–0")
    assert "first result" in result["why"]


def test_a_review_and_playing_on_use_the_names_but_a_strangers_game_does_not(tab):
    tab.play(DRAWN).new_game().play(X_WINS).press("coach.review").reload()
    assert "Ann played row 2, column 1." in tab.spoken[-1]
    assert (
        tab.press("screen.step", "back").press("screen.play_on").reload().view.status
        == "Ann to play"
    )
    assert tab.go("?opponent=friend#moves=a1").view.status == "O to play"


def test_two_tabs_agree_on_who_starts(tab):
    other = tab.browser.open()
    tab.play(X_WINS).browser.run()
    assert other.view.status == "Bob to play"
    assert other.play(X_WINS).tally() == (1, 0, 1)


def test_two_of_one_name_are_told_apart(tab):
    assert columns(tab.press("screen.name", "Sam", "sam")) == [("Sam 1", "X"), ("sam 2", "O")]
    assert tab.press("screen.name", "{piece}", "").view.status == "{piece} to play"


ANYTHING = st.none() | st.booleans() | st.integers(-1, 9) | st.text() | st.lists(st.text())
FIELDS = st.sampled_from(["first", "second", "side", "goal", "won", "lost", "number", "swapped"])
PAIR = st.dictionaries(FIELDS, ANYTHING)


@given(PAIR, ANYTHING | st.lists(PAIR | ANYTHING))
def test_a_game_can_be_played_whatever_was_saved(players, pairs):
    tab = Browser({"players": players, "pairs": {"pairs": pairs}}).open("?opponent=friend")
    tab.press("screen.name", "", "").play(X_WINS)
    assert sum(tab.tally()) == 1 and "wins" in tab["result"]["verdict"]
