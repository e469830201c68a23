"""Climbing the ladder, and straying from the path."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.saves.items import DAMAGED
from engine.features.ladder.characters import CHARACTERS
from tests.support.headless import Browser
from tests.support.ladder import (
    DRAW_WITH_THE_PARROT,
    beaten,
    draw,
    facing,
    lose,
    stars,
    win,
    with_ladder,
)

FIXTURE = Path(__file__).parents[2] / "fixtures" / "ladder-1.json"


def test_a_win_teaches_the_idea_is_saved_and_leads_to_the_next():
    tab = facing("chick")
    assert "Cheep" in tab["rung"]["words"] and "Win a game." in tab.spoken[-1]
    result = win(tab)["result"]
    assert (result["standing"], result["step_up"]) == ("2 new stars", "Next: Biscuit")
    assert tab["rung"]["words"] == CHARACTERS[0].lesson and CHARACTERS[0].lesson in tab.spoken[-1]
    assert tab.reload()["result"] == result
    assert tab.press("ending.move_on")["navigation"]["heading"] == "Biscuit the puppy"
    ladder = tab.press("back")["ladder"]
    assert (ladder["count"], ladder["kind"]) == ("1 of 15 beaten", "puppy")
    assert tab.go("?screen=challenges&rung=chick").press("screen.new_game").moves == ""


@pytest.mark.parametrize("character", CHARACTERS, ids=lambda character: character.kind)
def test_any_rung_can_be_played_from_its_address_and_touches_no_score(character):
    tab = Browser().open(f"?screen=challenges&rung={character.kind.upper()}")
    assert tab.play_out() and tab.match.game is character.game
    assert not [name for name in tab.app.saves.names() if name.startswith(("scores", "games"))]


def test_an_unknown_rung_leads_to_the_list():
    tab = Browser().open("?screen=challenges&rung=<b>")
    assert "nobody on the ladder" in tab.notice and len(tab["ladder"]["rungs"]) == 15


def test_the_hint_comes_after_three_misses_of_any_kind():
    tab = lose(facing("owl")).press("ending.again")
    assert tab.place("a1").await_reply().new_game()["rung"]["label"] == ""
    assert lose(tab)["result"]["verdict"] == "Sage wins"
    assert (tab["rung"]["label"], tab["rung"]["words"]) == ("Hint:", CHARACTERS[3].hint)
    assert CHARACTERS[3].hint in tab.spoken[-1]


def test_three_draws_must_come_in_a_row():
    tab = draw(facing("parrot"))
    assert (tab["result"]["standing"], tab["result"]["again"]) == ("1 of 3 draws", "Next game")
    assert lose(tab.press("ending.again"))["result"]["standing"] == "0 of 3 draws"
    for _ in range(3):
        assert beaten(tab) == []
        draw(tab.reload().press("ending.again"))
    assert tab["result"]["step_up"] == "Next: Bramble" and beaten(tab) == ["parrot"]
    assert tab.press("ending.again")["play"]["badge"] == "0 of 3 draws"


@pytest.mark.parametrize("action", ["screen.new_game", "coach.undo", "coach.hint"])
def test_a_run_of_draws_cannot_be_saved_by_leaving_a_game_or_by_help(action):
    tab = draw(facing("parrot")).press("ending.again").await_reply().place("b1").await_reply()
    if tab.press(action).question:
        assert tab.answer(False)["play"]["badge"] == "1 of 3 draws"
        tab.press(action).answer()
    assert "count starts again" in tab.notice
    assert tab["play"]["has_new_game"] and tab.new_game()["play"]["badge"] == "0 of 3 draws"


def test_a_win_with_help_does_not_count_even_after_a_reload():
    tab = win(facing("chick").press("coach.hint").reload())
    assert (tab["result"]["standing"], tab["result"]["step_up"]) == ("Practice", "")
    assert beaten(tab) == [] and beaten(win(tab.press("ending.again"))) == ["chick"]
    assert beaten(tab.press("coach.undo")) == ["chick"] and "result stands" in tab.notice
    assert tab.press("coach.redo")["result"]["step_up"] == "Next: Biscuit"


def test_going_somewhere_costs_nothing():
    tab = draw(facing("parrot")).press("ending.again").await_reply().place("b1").await_reply()
    tab.visit("play").place("a1").visit("challenges").press("back").press("ladder.play", "chick")
    tab.press("back").press("ladder.play", "parrot").reload()
    assert (tab.moves, tab["play"]["badge"]) == ("b2 b1 b3", "1 of 3 draws")
    assert tab.visit("play").moves.startswith("a1")


def test_a_review_leads_back_to_the_ending():
    tab = lose(facing("owl")).press("coach.review")
    assert tab.screen == "learn" and tab.press("back")["result"]["verdict"] == "Sage wins"
    assert (
        tab.press("coach.review").press("screen.step", "back").press("screen.play_on").screen
        == "play"
    )
    assert tab["navigation"]["way_back"] == "Back to Challenges"
    assert tab.press("back")["result"]["verdict"] == "Sage wins"
    assert tab.visit("play").go("#moves=b2")["navigation"]["way_back"] == "Back to your game"


def test_a_review_calls_the_character_by_name_wherever_it_is_opened():
    tab = facing("chick")
    win(tab)
    assert tab.press("coach.review")["analysis"]["moves"][1]["speech"].count("by Pip") == 1
    tab.visit("learn").browser.run()
    assert "by Pip" in tab.press("learn.review", "0")["analysis"]["moves"][1]["speech"]


def test_two_tabs_share_one_game_and_count_it_once():
    first = facing("parrot")
    for square in DRAW_WITH_THE_PARROT.split()[:3]:
        first.await_reply().place(square)
    second, away = facing("parrot", first.await_reply().browser), facing("parrot", first.browser)
    away.visit("settings")
    first.place("c1")
    assert "moved on in another tab" in second.place("a3").notice
    first.browser.wait(10)
    for tab in (first, second, away.visit("challenges")):
        assert tab["result"]["standing"] == "1 of 3 draws"


def test_the_last_win_finishes_the_ladder_wherever_it_comes():
    others = {character.kind: {"beaten": True} for character in CHARACTERS[2:]}
    tab = win(facing("puppy", with_ladder(json.dumps(others))))
    assert tab["result"]["step_up"] == "Next: Pip"
    result = win(tab.press("ending.move_on"))["result"]
    assert (result["standing"], result["step_up"]) == ("✓ All beaten", "")
    assert tab.press("back")["ladder"]["count"] == "✓ 15 of 15 beaten"


def test_progress_is_exported_and_restored():
    tab = win(facing("chick")).visit("settings").press("backup.export")
    tab.browser.run()
    other = Browser().open("?screen=settings")
    other.press("backup.import", tab.asked("Download")[0].text.encode()).browser.run()
    assert "ladder progress" in other.question.text
    other.answer().browser.run()
    assert stars(other)["chick"] == "★☆★"


def test_saved_progress_of_the_first_version_opens():
    tab = facing("parrot", with_ladder(FIXTURE.read_text(encoding="utf-8")))
    assert (tab.moves, tab["play"]["badge"], beaten(tab)) == ("b2 b1 b3", "2 of 3 draws", ["chick"])
    assert tab.press("ladder.play", "owl")["rung"]["label"] == "Hint:"
    assert tab["play"]["storage_problem"] == ""


def test_damage_is_reported_and_what_is_sound_or_unknown_is_kept():
    saved = {"chick": {"beaten": True, "wins": 9, "moves": "a1,a1"}, "dragon": {"beaten": True}}
    tab = with_ladder(json.dumps(saved)).open("?screen=challenges&rung=chick").place("b2")
    assert (tab["play"]["storage_problem"], beaten(tab)) == (DAMAGED, ["chick"])
    assert tab.app.saves.get("ladder")["dragon"] == {"beaten": True}


VALUES = st.none() | st.booleans() | st.integers(-2, 5) | st.text() | st.lists(st.text())
FIELDS = st.sampled_from(["beaten", "misses", "draws", "moves", "practice", "counted", "earned"])


@given(VALUES | st.dictionaries(FIELDS, VALUES))
def test_a_rung_can_be_climbed_over_any_record(record):
    tab = with_ladder(json.dumps({"parrot": record})).open("?screen=challenges&rung=parrot")
    for _ in range(3):
        draw(tab.press("screen.new_game"))
    assert beaten(tab) == ["parrot"]


def test_a_game_is_listed_once_however_often_its_ending_is_undone():
    tab = lose(facing("owl"))
    lose(tab.press("coach.undo").reload())
    lose(tab.press("coach.undo"))
    tab.press("coach.undo").press("coach.redo")
    lose(tab.new_game()).go("?screen=learn&view=games").browser.run()
    assert tab["past-games"]["summary"] == "2 games: 0 won, 0 drawn, 2 lost"


def test_new_game_can_be_undone_and_is_then_no_miss():
    tab = facing("chick").await_reply()
    moves = tab.place(tab.match.legal_moves()[0]).await_reply().moves
    before = tab.app.saves.get("ladder")
    assert tab.new_game().await_reply().press("undo").moves == moves
    assert tab.app.saves.get("ladder") == before


def test_new_game_asks_before_it_ends_a_run_of_draws():
    tab = draw(facing("parrot")).new_game().await_reply().place("b1").new_game()
    assert tab.question.title == "End your run?"
    assert tab.answer(False)["play"]["badge"] == "1 of 3 draws"
    assert tab.new_game().answer()["play"]["badge"] == "0 of 3 draws"
