"""Vanishing in every part of the app."""

import pytest

from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser

FULL = "a1 a2 b1 b2 a3 c3"  # each side has three marks
CYCLE = ["a1", "b1", "c1", "a2", "b2", "c2", "c3"] * 15


@pytest.fixture
def two():
    return Browser().open("?game=vanishing&opponent=friend")


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "best", "55"])
def test_every_level_plays_it_with_no_download_but_the_top_levels_tablebase(level):
    tab = Browser().open(f"?game=vanishing&level={level}&side=O")
    assert tab.play_out() and sum(tab.tally()) == 1
    assert not tab.asked("AskWorker", "StartWorker")
    downloads = [request.name for request in tab.asked("LoadFeature")]
    assert downloads == ([tab.match.game.tablebase] if level in ("best", "55") else [])


def test_the_top_level_is_unbeatable_only_when_it_starts():
    titles = [Browser().open(f"?game=vanishing&level=best&side={side}") for side in "OX"]
    assert [tab["matchup"]["title"] for tab in titles] == [
        "Vanishing · Unbeatable",
        "Vanishing · Expert",
    ]


def test_what_fades_and_what_has_left_are_spoken(two):
    assert "The mark at row 1, column 1 vanishes next." in two.play(FULL).spoken[-1]
    assert "Row 1: X fading, X next to fade, empty." in two.press("keys.read").spoken[-1]
    assert two.place("a1").notice.startswith("That mark vanishes only after")
    assert "X left row 1, column 1." in two.place("c2").spoken[-1]


def test_the_move_limit_is_counted_down_and_survives_a_reload(two):
    assert two.play(" ".join(CYCLE[:90])).reload()["play"]["badge"] == "Draw in 10 moves"
    result = two.play(" ".join(CYCLE[90:100]))["result"]
    assert (two["ending"]["outcome"], result["why"]) == ("draw", "Nobody made a line in 100 moves.")
    link = two.press("sharing.share")["share"]["link"]
    assert Browser().open(link).match.result == "draw"


def test_the_coach_is_exact_and_needs_no_worker(two):
    values = two.press("coach.values").marked("data-value")
    assert [square for square in values if values[square] == "win"] == ["b1", "a2", "c2", "b3"]
    assert list(two.play(FULL + " c1").press("coach.hint").marked("data-hint")) == ["a1"]
    two.play("a1").press("coach.review")
    assert two.app.board.summary() and not two.asked("AskWorker")


def test_friends_play_it_by_link_to_the_move_limit():
    ann, bob = Player(1, query="opponent=remote&game=vanishing"), Player(2)
    play_by_link(ann, bob, " ".join(CYCLE[:100]))
    assert ann.match.result == bob.match.result == "draw"


def test_a_better_move_in_a_review_is_shown_with_the_ages_that_it_rests_on():
    tab = Browser().open(
        "?game=vanishing&screen=learn&view=review&step=7#moves=a1,b1,a2,c3,b2,c1,a3"
    )
    assert "would have won at once" in tab["analysis"]["comment"]
    assert (tab.match.lifetimes()[3], tab.view.lifetimes[3]) == (1, 2)
