"""Screens, their addresses, and that going somewhere never costs anything."""

import pytest

from engine.app.events import Action, Signal
from engine.app.manifest import SECTIONS
from tests.support.headless import Browser, with_streak

LOST = "a1 b2 c3 c1 b1 a3"
PLAY = "?game=classic&opponent=computer&level=medium&side=X"


def seen(tab):
    if tab["navigation"]["has_board"]:
        return tab["navigation"]["title"], tab.moves, tab.view.status
    return tab["navigation"]["title"], tab.address


@pytest.mark.parametrize("screen", [name for name in SECTIONS if name != "play"])
def test_a_screen_has_an_address_a_title_and_the_focus(screen):
    tab = with_streak(3).open().play("b2 a1").visit(screen)
    assert tab.history == [PLAY, "?screen=" + screen]
    assert tab["navigation"]["title"] == screen.title() + " · Tic-tac-toe"
    assert tab.asked("Focus")[-1].target == "heading"
    assert (tab.reload().screen, tab["navigation"]["has_board"]) == (screen, False)
    assert not tab.asked("Focus")
    assert (tab.back().screen, tab.moves, tab.streak) == ("play", "b2 a1", 3)
    assert (tab.forward().screen, len(tab.history)) == (screen, 2)


@pytest.mark.parametrize("address", ["", "?screen=play", "?screen=%3Cb%3E", "?view=review"])
def test_any_other_address_is_play_and_downloads_nothing(address):
    tab = Browser().open(address)
    assert (tab.screen, tab.history, tab.asked("LoadFeature")) == ("play", [PLAY], [])


def test_moves_and_settings_add_nothing_to_the_history():
    tab = Browser().open().play("b2 a1").choose("game", "4x4").choose("opponent", "friend")
    assert len(tab.visit("play").go("#moves=b2").play("a1 c3").history) == 2


JOURNEYS = {
    "a puzzle": [("visit", "challenges"), ("puzzles.pack", "fork"), ("screen.move_along", "1")],
    "a review": [("coach.review",), ("screen.step", "2")],
    "playing on": [
        ("coach.review",),
        ("screen.step", "back"),
        ("screen.play_on",),
        ("screen.computer_replies", "", ""),
    ],
    "a shared game": [
        ("learn.open", "#moves=e5,d4", "ultimate"),
        ("screen.computer_replies", "", ""),
    ],
    "the tree": [("visit", "learn"), ("thinking.tree",)],
    "the search": [("visit", "learn"), ("thinking.watch",), ("screen.step", "40")],
    "an analysis": [("learn.open", "b2 a1 c3", "5x5"), ("screen.step", "1"), ("screen.place", 2)],
    "setting up": [("analysis.open", "4x4"), ("analysis.set_up",), ("screen.place", 2)],
    "a guided game": [("lessons.open", "reverse")],
    "your games": [("visit", "learn"), ("learn.games",), ("screen.filter", "ended", "lost")],
    "the lesson": [("visit", "lab"), ("lab.beat",)],
}


@pytest.mark.parametrize("name", JOURNEYS)
def test_a_place_outlasts_a_reload_another_tab_and_the_history(name):
    tab = Browser().open().play(LOST)
    for step in JOURNEYS[name]:
        tab.press(*step).browser.run()
    if name in ("playing on", "a shared game", "the tree"):
        tab.place(tab.match.legal_moves()[0])
    place, screen = seen(tab), tab.screen
    assert seen(tab.visit("settings").visit(screen)) == place
    assert seen(tab.back(2)) == seen(tab.back().forward()) == place
    tab.reload().browser.run()
    assert seen(tab) == place


def test_a_shared_game_keeps_its_added_moves_side_and_level():
    tab = Browser().open("?level=easy#moves=b2").choose("level", "hard").play("a1 c3").reload()
    assert (tab.moves, tab.app.board.side, tab["matchup"]["title"]) == (
        "b2 a1 c3",
        "O",
        "Classic · Hard",
    )


def test_trying_again_starts_from_the_same_move_after_a_reload():
    tab = (
        Browser()
        .open()
        .play(LOST)
        .press("coach.review")
        .press("screen.step", "back")
        .press("screen.play_on")
    )
    assert tab.play("a3 a2").reload().play("b3").press("ending.again").moves == "a1 b2 c3 c1"


def test_back_from_a_review_finds_the_ending_as_it_was_left():
    for leave in (lambda tab: tab.back(), lambda tab: tab.press("back")):
        tab = Browser().open().play(LOST).press("coach.review")
        assert (tab.screen, tab["navigation"]["way_back"]) == ("learn", "Back to your game")
        assert (leave(tab).screen, tab.moves, tab["ending"]["outcome"]) == ("play", LOST, "loss")
        assert "learn" in tab.visit("learn").view.panels


def test_the_tab_that_is_on_show_goes_back_to_its_top():
    tab = Browser().open("?screen=challenges").press("puzzles.daily")
    assert tab["navigation"]["way_back"] == "Back to Challenges"
    assert tab.visit("challenges").address == "?screen=challenges"


def test_help_that_was_on_is_still_on_after_a_visit():
    tab = Browser().open().play("b2 a1").press("coach.values").visit("settings").visit("play")
    assert len(tab.marked("data-value")) == 7


def test_the_sheet_closes_when_the_screen_changes():
    tab = Browser().open("?screen=learn").visit("play").press("matchup.open")
    assert "sheet" in tab.view.panels and "sheet" not in tab.back().view.panels


def test_a_screen_that_cannot_be_downloaded_says_so_and_can_be_tried_again():
    browser = Browser()
    browser.missing = {"puzzles"}
    tab = browser.open("?screen=challenges&puzzle=daily")
    assert "could not be downloaded" in tab.notice and tab.address.endswith("daily")
    browser.missing = set()
    assert tab.visit("challenges")["puzzles"]["packs"] and not tab.notice


def test_a_bad_link_to_a_review_leaves_the_player_on_learn():
    tab = Browser().open("?screen=learn&view=review&step=²#moves=a1,a1")
    assert "Move 2 (a1)" in tab.notice and "learn" in tab.view.panels
    assert tab.go("?screen=learn&view=review&step=²#moves=a1,b2").moves == "a1 b2"
    assert tab.go("?screen=learn&view=review&step=999999#moves=a1,b2").moves == "a1 b2"


def test_the_lab_opens_beside_any_game_and_leaves_it_waiting():
    tab = with_streak(3, "5x5/medium").open("?game=5x5").play("c3 a1").visit("lab")
    tab.press("lab.choose", "lab-view", "network").browser.run()
    assert tab.address == "?screen=lab&view=network" and tab["figures"]["network"]
    assert tab.reload()["lab"]["is_network"] and tab.back()["lab"]["is_stage"]
    tab.press("lab.challenge").browser.run()
    assert tab["matchup"]["title"] == "Classic · Evolving"
    assert (tab.back(2).moves, tab.streak) == ("c3 a1", 3)


def test_back_does_not_undo_a_choice_made_in_the_lab():
    tab = Browser().open("?opponent=evolving").visit("lab")
    tab.press("lab.switch", "algorithm", "hyperneat")
    assert tab.screen == "lab" and tab.back().address.endswith("algorithm=hyperneat")


def test_training_goes_on_from_screen_to_screen_until_another_opponent_is_chosen():
    tab = Browser().open("?screen=lab")
    tab.browser.run()
    assert "training-on" in tab.press("training.train").visit("play").view.panels
    assert "training-on" in tab.choose("opponent", "evolving").visit("learn").view.panels
    assert "training-on" not in tab.visit("play").choose("opponent", "friend").view.panels


def test_a_control_of_a_mode_that_has_gone_does_nothing():
    tab = Browser().open("?opponent=friend").go("#moves=b2").press("screen.name", "Ann", "")
    assert tab.moves == "b2" and not tab.app.saves.get("players")


@pytest.mark.parametrize("retry", [Action("try_again"), Signal("try_again")])
@pytest.mark.parametrize("address", ["", "?screen=lab"])
def test_a_failed_download_is_tried_again_at_a_press_or_once_online(address, retry):
    browser = Browser()
    browser.missing = {"lab"}
    tab = browser.open(address) if address else browser.open().visit("lab")
    assert "no connection" in tab.notice and tab["play"]["can_try_again"]
    browser.missing = set()
    assert tab.send(retry).notice == "" and tab.screen == "lab" and tab.app.features.loaded["lab"]
    assert tab.send(retry).screen == "lab" and not tab["play"]["can_try_again"]
