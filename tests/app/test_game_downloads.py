"""A game's search tree or tablebase is downloaded when that game needs it, before it is used."""

import pytest

from engine.features.puzzles.packs import all_puzzles
from engine.players.tablebases import vanishing
from engine.rules import make_game
from tests.support.headless import Browser

TABLEBASE = make_game("vanishing").tablebase
FAILED = "That part of the game could not be downloaded: there is no connection."


def modules(tab):
    return {request.name for request in tab.asked("LoadFeature") if "." in request.name}


@pytest.fixture
def offline(monkeypatch):
    """A browser that cannot get the tablebase until it is taken out of `missing`."""
    browser, look_up = Browser(), vanishing.plies_left
    browser.missing.add(TABLEBASE)

    def guarded(game, position):
        assert TABLEBASE not in browser.missing
        return look_up(game, position)

    monkeypatch.setattr(vanishing, "plies_left", guarded)
    return browser


@pytest.mark.parametrize(
    ("name", "level"),
    [("vanishing", "best"), ("vanishing", "matched"), ("5x5", "matched"), ("ultimate", "hard")],
)
def test_a_game_fetches_its_own_as_soon_as_it_is_chosen_and_no_other(name, level):
    tab, game = Browser().open(f"?game={name}&level={level}"), make_game(name)
    assert modules(tab) == {game.search_tree or game.tablebase}
    tab.place(tab.match.legal_moves()[0]).await_reply()
    assert len(tab.match.moves) == 2 and modules(tab) == {game.search_tree or game.tablebase}


def test_classic_fetches_none():
    tab = Browser().open("?level=best").place("b2").await_reply().press("coach.hint")
    assert "Try" in tab.notice and not modules(tab)


@pytest.mark.parametrize("level", ["best", "matched"])
def test_the_computer_says_why_it_cannot_move_and_moves_once_it_can(offline, level):
    tab = offline.open(f"?game=vanishing&level={level}")
    assert FAILED in tab.notice
    tab.place("b2").browser.run()
    assert FAILED in tab.notice and tab.moves == "b2"
    offline.missing.clear()
    assert len(tab.press("try_again").await_reply().match.moves) == 2


def test_the_coach_does_the_same(offline):
    tab = offline.open("?game=vanishing&opponent=friend").play("a1 b2").press("coach.hint")
    assert FAILED in tab.notice
    offline.missing.clear()
    assert "Try" in tab.press("try_again").notice


def test_and_a_review(offline):
    tab = offline.open("?game=vanishing&opponent=friend").play("a1 a2 b1 b2 c1")
    tab.press("coach.review").searches()
    assert FAILED in tab.notice
    assert tab.visit("learn")["learn"]
    offline.missing.clear()
    tab.visit("play").press("coach.review").searches()
    assert len(tab.app.board.report.scores) == 6 and None not in tab.app.board.report.scores


def test_and_a_puzzle_that_has_a_wrong_move_to_refute(offline):
    puzzle = next(each for each in all_puzzles() if each.pack == "vanishing")
    tab = offline.open(f"?screen=challenges&puzzle={puzzle.id}")
    wrong = min(set(tab.match.legal_moves()) - set(tab.app.board.right_moves()))
    assert FAILED in tab.place(wrong).notice
    offline.missing.clear()
    assert tab.press("try_again").view.status == "Not the answer"
