"""Balanced openings against the computer and between two players, whichever the set holds."""

import pytest

from engine.rules import format_moves, make_game
from engine.rules.openings import _sets
from tests.support.headless import Browser

GOMOKU = make_game("gomoku")
EASY, TWO = "?game=gomoku&level=easy&opening=balanced", "?game=gomoku&opponent=friend"
TWO += "&opening=balanced"
FRESH, AGAIN = "The first marks are a balanced opening.", "The same opening, with sides swapped."


@pytest.fixture(autouse=True)
def openings(monkeypatch):
    """Clear of the edges, where the tests play. O is to move."""
    monkeypatch.setitem(_sets, GOMOKU, ["h8,i9,f7", "g9,f10,e11,f11,e10", "k9,i6,g6"])


def opening(tab):
    return tab.match.moves[: tab.match.set_up]


def finish(tab):
    """The side to move wins."""
    return tab.play("a1 a15 b1 b15 c1 c15 d1 d15 e1")


def test_it_is_offered_only_for_a_game_that_favours_x_and_kept_in_the_address_and_settings():
    tab = Browser().open("?level=easy&side=O")
    assert not tab.sheet["offers_opening"] and "openings" not in tab.app.features.loaded
    sheet = tab.choose("game", "gomoku").sheet
    assert sheet["offers_opening"] and not sheet["has_opening"] and not tab.match.moves
    assert tab.choose("opening", "1").sheet["has_opening"] and "opening=balanced" in tab.address
    assert not tab.notice
    tab.press("matchup.close")
    assert (tab.notice, tab.view.status, tab.match.last_move) == (FRESH, "Your turn", None)
    assert any("X starts with" in text and "O starts with" in text for text in tab.spoken)
    first = opening(tab)
    assert not tab.choose("game", "5x5").match.moves and not tab.notice
    assert opening(tab.choose("game", "gomoku")) == opening(tab.open("")) == first != ()
    assert not tab.choose("opening", "").match.moves and "opening" not in tab.address


def test_a_reload_and_a_second_tab_have_the_same_opening_and_follow_the_game():
    tab = Browser().open(EASY + "&side=O")
    first, other = opening(tab), tab.browser.open("")
    assert opening(other) == opening(tab.reload()) == first
    assert not tab.place("a1").notice
    assert other.catch_up().match.key == tab.match.key and opening(other) == first
    assert opening(tab.new_game()) == opening(other.catch_up()) == tab.match.moves


def test_tabs_with_different_settings_leave_each_other_alone_until_one_moves():
    tab = Browser().open(EASY + "&side=O")
    first, plain = opening(tab), tab.browser.open("?game=gomoku&opponent=computer&level=easy")
    assert not plain.catch_up().match.moves and opening(tab.catch_up()) == first
    plain.place("h8")
    assert tab.catch_up().moves == "h8" and not opening(tab)


@pytest.mark.parametrize("side", "XO")
def test_nothing_is_at_stake_before_the_players_own_move_and_undo_stops_there(side):
    tab = Browser({"scores": {"gomoku/easy": {"streak": 2}}}).open(EASY + "&side=" + side)
    seen = {opening(tab.await_reply().new_game()) for _ in range(6)}
    assert len(seen) > 3 and tab.streak == 2 and not tab.await_reply().app.board.at_stake
    start = tab.match
    assert start.played_count == (side == "X") and start.turn == side
    assert tab.press("coach.undo").match.key == start.key and tab.streak == 2
    assert tab.place("a1").await_reply().app.board.at_stake
    assert tab.press("coach.undo").press("coach.undo").match.key == start.key


def test_the_moves_that_may_be_left_unrated_are_counted_after_the_opening():
    tab = Browser().open(EASY + "&side=O").play("a1 a15 b1").new_game()
    assert not tab.app.saves.get("ratings/gomoku")
    assert "counts as a loss" in tab.play("a1 a15 b1 b15").new_game().notice


def test_changing_the_setting_half_way_costs_nothing_and_applies_from_the_next_game():
    tab = Browser({"scores": {"gomoku/easy": {"streak": 2}}}).open(EASY + "&side=O")
    before = tab.play("a1 a15").match
    assert tab.choose("opening", "").sheet["opening_note"] == "That applies from the next game."
    assert (tab.match.key, tab.match.set_up, tab.streak) == (before.key, before.set_up, 2)
    assert tab.play("b1 b15 c1 c15 d1 d15 e1").streak == 3
    assert not tab.press("ending.again").match.moves and not tab.sheet["opening_note"]


def test_links_history_and_reviews_know_which_moves_were_the_openings():
    tab = finish(Browser().open(EASY + "&side=O"))
    ended = tab.match
    link = tab.press("sharing.share")["share"]["link"]
    shared = Browser().open(link)
    assert (shared.match.key, shared.match.set_up) == (ended.key, ended.set_up)
    assert not shared.sheet["offers_opening"]
    tab.press("coach.review")
    assert f"setup={ended.set_up}" in tab.address
    assert tab.press("screen.step", "0").match.moves == ended.first(0).moves
    tab.open("?screen=learn&view=games").browser.run()
    tab.press("learn.review", "0")
    assert f"setup={ended.set_up}" in tab.address and "view=review" in tab.address


@pytest.mark.parametrize("address", [EASY, TWO])
def test_without_the_download_the_game_starts_empty_and_can_be_tried_again(address):
    browser = Browser()
    browser.missing.add("openings")
    tab = browser.open(address)
    assert "could not be downloaded" in tab.notice and not tab.view.match.moves
    assert ("opponent=friend" in tab.address) == (address == TWO) and "opening" not in tab.address
    browser.missing.clear()
    assert opening(tab.press("try_again"))


def test_a_game_under_way_goes_on_without_the_download():
    tab = Browser().open(EASY + "&side=O").play("a1 a15")
    before = tab.match
    tab.browser.missing.add("openings")
    assert (tab.reload().match.key, tab.match.set_up) == (before.key, before.set_up)


@pytest.mark.parametrize("games_before", [0, 1])
def test_two_players_have_each_opening_from_both_sides(games_before):
    tab = Browser().open("?opponent=friend")
    for _ in range(games_before):
        tab.play("a1 a2 b1 b2 c1")
    tab.open(TWO)
    other, played = tab.browser.open(""), []
    for number in range(4):
        assert tab.notice == (AGAIN if number % 2 else FRESH)
        played.append((opening(tab), tab.app.board.own_side))
        finish(tab).browser.run()
        assert number != 1 or not other.catch_up().app.saves.get("players")["opening"].get("moves")
        tab.press("ending.again") if number % 3 else tab.reload()
    openings, sides = zip(*played)
    assert openings[0] == openings[1] != openings[2] == openings[3]
    assert sides[0] == sides[2] != sides[1] == sides[3] and tab.tally() == (2, 0, 2)


@pytest.mark.parametrize("moves", ["h8,h8", "zz", 7])
def test_a_damaged_opening_that_is_owed_gives_way_to_a_new_one(moves):
    owed = {"game": "gomoku", "moves": moves, "side": "O"}
    tab = Browser({"players": {"opening": owed}}).open(TWO)
    assert len(format_moves(GOMOKU, opening(tab)).split(",")) in (3, 5)
    assert tab["play"]["storage_problem"]
