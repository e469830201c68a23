"""Earning stars, and choosing which to play for."""

import json
from pathlib import Path

import pytest

from engine.features.ladder.characters import CHARACTERS
from engine.features.ladder.goals import Goal
from engine.players.perfect import best_moves
from engine.rules.match import Match
from tests.support.headless import Browser
from tests.support.ladder import facing, lose, random_game, stars, win, with_ladder

FIXTURES = Path(__file__).parents[2] / "fixtures"


def playing_for(kind, star, browser=None):
    return (browser or Browser()).open(f"?screen=challenges&rung={kind}&star={star}")


def one_move_from_winning(key, moves, **fields):
    return with_ladder(json.dumps({key: dict(fields, moves=moves, counted=False)}))


def sheet(tab):
    goals = tab.press("ladder.show_stars")["stars"]["goals"]
    return [(each["shape"], each["goal"], each["state"], each["is_aim"]) for each in goals]


def test_the_next_star_follows_on_with_its_side_and_its_address():
    tab = facing("puppy", one_move_from_winning("puppy", "a1,a2,b1,c3")).place("c1")
    assert (tab["result"]["standing"], tab["result"]["again"]) == ("1 new star", "Next star")
    assert "1 new star" in " ".join(tab.spoken[-2:]) and tab["rung"]["has_new_star"]
    assert tab.press("ending.again").address == "?screen=challenges&rung=puppy&star=2"
    moves = tab.await_reply().moves
    assert (tab.reload().moves, tab.app.board.side, len(moves)) == (moves, "O", 2)
    assert sheet(tab) == [
        ("★", "Win a game.", "Earned", None),
        ("☆", "Win a game. You move second.", "Next star", "true"),
        ("☆", "Win 3 games in a row. You move second.", "", None),
    ]
    ladder = tab.press("ladder.close_stars").press("back")["ladder"]
    total = sum(len(each.goals) for each in CHARACTERS)
    assert ladder["stars"]["count"] == f"Stars: 1 of {total}"
    assert [rung["mood"] for rung in ladder["rungs"][:3]] == ["calm", "beaten", "calm"]


def test_a_game_earns_every_star_that_it_meets_and_each_only_once():
    tab = playing_for("crab", 3, one_move_from_winning("crab/3", "b1,b2,a2,a1,c2")).place("c3")
    assert (tab.reload()["result"]["standing"], stars(tab)["crab"]) == ("3 new stars", "★★★")
    assert tab["result"]["again"] == "Play again"
    tab.app.saves.update("ladder", {"crab": {"beaten": True, "moves": "a1,a2,b2,b1"}})
    assert playing_for("crab", 1, tab.browser).place("c3")["result"]["standing"] == "✓ Goal met"


def test_moves_are_counted_and_a_slow_win_earns_only_the_first_star():
    tab = playing_for("chick", 3, one_move_from_winning("chick/3", "a1,a2,b1,c3"))
    assert tab["play"]["badge"] == "Move 3 of 3"
    tab = playing_for("chick", 3, one_move_from_winning("chick/3", "a1,a2,b1,c3,b3,c2"))
    assert tab["play"]["badge"] == "Goal missed"
    assert (tab.place("c1")["result"]["again"], stars(tab)["chick"]) == ("Try again", "★☆☆")


def test_a_win_that_falls_short_says_so():
    browser = one_move_from_winning("chick/3", "a1,a2,b1,c3,b3,c2")
    tab = playing_for("chick", 3, browser)
    tab.app.saves.update("ladder", {"chick": {"beaten": True}})
    result = tab.place("c1")["result"]
    assert [result[key] for key in ("standing", "again", "step_up")] == [
        "Goal missed",
        "Try again",
        "",
    ]


def test_small_boards_that_are_given_up_are_counted():
    game = CHARACTERS[-1].game
    for match in (random_game(game, seed) for seed in range(6)):
        for side, other in ("XO", "OX"):
            lost = game.board_results(match.position).count(other)
            assert Goal(boards=lost).counts(match, side) == (match.result == side)
            assert lost == 0 or Goal(boards=lost - 1).is_out_of_reach(match, side)
    assert not Goal(boards=0).is_out_of_reach(Match(game), "X")


def test_wins_must_come_in_a_row_and_each_counts_once_through_undo_and_two_tabs():
    tab = playing_for("bear", 2)
    other = playing_for("bear", 2, tab.browser)
    other.visit("settings")
    assert win(tab)["result"]["standing"] == "1 new star"  # the first, on the way
    assert tab.press("coach.undo").press("coach.redo").new_game()["play"]["badge"] == "1 of 3 wins"
    assert other.visit("challenges")["play"]["badge"] == "1 of 3 wins"
    assert win(tab)["result"]["again"] == "Next game"
    assert tab.press("ending.again").await_reply().press("coach.hint").answer().notice
    win(tab)
    for standing in ("1 of 3 wins", "2 of 3 wins", "1 new star"):
        assert stars(tab)["bear"] == "★☆"
        assert win(tab.press("ending.again"))["result"]["standing"] == standing
    assert "Earned: Win 3 games in a row." in tab["rung"]["words"] and stars(tab)["bear"] == "★★"


def test_a_harder_run_of_draws_brings_the_first_star_too():
    tab = playing_for("owl", 2)
    for _ in range(3):
        assert stars(tab)["owl"] == "☆☆"
        tab.press("screen.new_game")
        while not tab.await_reply().match.result:
            tab.place(best_moves(tab.match.game, tab.match.position)[0])
    assert (stars(tab)["owl"], tab["rung"]["mood"]) == ("★★", "beaten")


def test_help_earns_none():
    tab = playing_for("crab", 3, one_move_from_winning("crab/3", "b1,b2,a2,a1,c2"))
    assert tab.press("coach.hint").place("c3")["result"]["standing"] == "Practice"
    assert stars(tab)["crab"] == "☆☆☆"


def test_turning_to_another_star_costs_nothing_and_the_tile_resumes_it():
    tab = facing("rabbit").press("ladder.show_stars").press("ladder.try_for", "2")
    moves = tab.place("b2").await_reply().moves
    assert "stars" not in tab.view.panels
    assert tab.press("ladder.show_stars").press("ladder.try_for", "1").moves == ""
    assert tab.press("back").press("ladder.play", "rabbit").moves == moves
    assert tab.app.saves.get("ladder")["rabbit/2"]["misses"] == 0
    assert "stars" not in tab.press("ladder.show_stars").go("?screen=challenges").view.panels


def test_a_star_has_its_own_hint_where_the_first_would_mislead():
    tab = playing_for("parrot", 2, with_ladder('{"parrot/2": {"misses": 2}}'))
    assert "mirror every move" in lose(tab)["rung"]["words"]


@pytest.mark.parametrize("star", ["0", "3", "-1", "two", "9" * 30])
def test_an_unknown_star_leads_to_the_first(star):
    tab = playing_for("owl", star)
    assert "no such star" in tab.notice and tab.address == "?screen=challenges&rung=owl"


def test_once_all_are_beaten_challenges_points_to_a_star():
    saved = {each.kind: {"beaten": True} for each in CHARACTERS}
    tab = with_ladder(json.dumps(saved)).open("?screen=challenges")
    assert tab["ladder"]["task"] == "Classic · Win a game. You move second."
    assert tab.app.features.loaded["ladder"].next_character() is None


def test_whoever_was_beaten_before_there_were_stars_has_given_its_first():
    tab = with_ladder((FIXTURES / "ladder-1.json").read_text("utf-8")).open("?screen=challenges")
    assert (stars(tab)["chick"], stars(tab)["owl"]) == ("★☆☆", "☆☆")
    assert tab.app.features.loaded["ladder"].next_character().kind == "puppy"


def test_saved_stars_open():
    tab = facing("puppy", with_ladder((FIXTURES / "ladder-2.json").read_text("utf-8")))
    assert (tab.moves, tab["play"]["badge"]) == ("a1 b2 c3", "2 of 3 wins")
    assert tab.go("?screen=challenges&rung=chick")["result"]["standing"] == "2 new stars"
    assert (stars(tab)["chick"], tab["play"]["storage_problem"]) == ("★☆★", "")


def test_stars_from_before_gomokus_characters_are_all_kept():
    earlier = [each for each in CHARACTERS if each.game.name != "gomoku"]
    keys = [
        each.kind + ending for each in earlier for ending in ("", "/2", "/3")[: len(each.goals)]
    ]
    saved = json.dumps({key: {"beaten": True} for key in keys})
    ladder = with_ladder(saved).open("?screen=challenges")["ladder"]
    assert (ladder["count"], ladder["stars"]["shapes"]) == ("12 of 15 beaten", "★ 32 of 41")
    assert ladder["kind"] == "sloth"
