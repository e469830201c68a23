"""Learn from your mistakes."""

import pytest

from engine.app.board.links import link_to
from engine.rules import cell_name, game_from_key
from engine.rules.match import Match
from tests.support.coach import board_of, true_values
from tests.support.headless import Browser, with_streak
from tests.support.searching import random_game

TWICE = "b2 b1 b3 a1 a2 c1"  # X gives up a win at move 3, and fails to block at move 5


def learning(moves=TWICE, query=""):
    return Browser().open("?" + query).play(moves).press("coach.review").press("analysis.mistakes")


def words(tab):
    return tab["mistakes"]["words"]


def test_each_mistake_is_set_in_turn_and_the_end_counts_those_found():
    tab = learning()
    assert (tab.view.status, tab.moves) == ("Mistake 1 of 2", "b2 b1")
    assert (words(tab), tab.marked("data-played")) == (
        "X played b3. Find a better move.",
        {"b3": "X"},
    )
    assert words(tab.play("a1")).startswith("Yes, a1 is better. O has to block at c3")
    assert tab.view.locked and tab["mistakes"]["onward"] == "Next mistake"
    assert (tab.press("screen.next").view.status, tab.moves) == ("Mistake 2 of 2", "b2 b1 b3 a1")
    assert words(tab.press("screen.show")).startswith("Better was c1. It blocks O")
    assert words(tab.press("screen.next")) == "You found 1 of 2." and tab["mistakes"]["is_finished"]
    assert tab["mistakes"]["way_back"] == "Back to the review"
    assert tab.press("screen.restart").press("screen.next").view.status == "Mistake 2 of 2"
    assert tab.press("back").moves == TWICE[:-3] and tab.tally() == (0, 0, 1)


def test_a_wrong_try_is_told_why_and_taken_back():
    tab = learning().press("screen.next").play("c3")
    assert words(tab) == tab.spoken[-1] == "That lets O win at once. Try another move."
    assert tab.moves.endswith("c3") and tab["mistakes"]["outcome"] == "wrong"
    tab.browser.wait(1)
    assert (tab.moves, list(tab.marked("data-tried"))) == ("b2 b1 b3 a1", ["c3"])
    assert "from the game" in words(tab.play("a2"))
    assert words(tab.play("c1")).startswith("Yes")  # with no need to wait


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
def test_just_the_moves_that_keep_the_result_are_accepted_and_nothing_tells_them(key):
    game, tab, posed = game_from_key(key), Browser().open(), 0
    place = [("screen", "learn"), ("view", "review"), ("misere", str(int(game.misere)))]
    for seed in range(10):
        tab.go(link_to(Match(game, random_game(game, seed)), [*place, ("side", "XO"[seed % 2])]))
        tab.press("analysis.mistakes")
        while "mistakes" in tab.view.panels and not tab["mistakes"]["is_finished"]:
            address, truth = tab.address, true_values(board_of(tab.match), game.misere)
            right = [cell for cell in truth if truth[cell][0] == max(truth.values())[0]]
            for cell in truth:
                tab.go(address).place(cell)
                assert (tab["mistakes"]["outcome"] == "right") == (cell in right)
                if cell not in right:
                    assert not any(cell_name(game, each) in words(tab) for each in right)
                    assert not set(right) & set(tab.view.notes)
                    assert not {"analysis", "scorecard"} & set(tab.view.panels)
            assert "nothing to coach" in tab.press("coach.hint").notice
            posed += bool(tab.press("screen.next"))
    assert posed > 5


def test_it_survives_a_reload_back_and_a_second_tab():
    tab = learning().play("a1")
    assert words(tab.reload()).startswith("Yes, a1")
    tab.press("screen.next")
    assert tab.browser.open(tab.address).view.status == "Mistake 2 of 2"
    assert tab.back()["scorecard"]["sides"][1]["name"] == "Medium"
    assert tab.forward().view.status == "Mistake 2 of 2"
    assert tab.back().press("analysis.mistakes").view.status == "Mistake 2 of 2"
    assert words(tab.press("screen.show").reload()).startswith("Better was c1")
    assert words(tab.press("screen.next").reload()) == "You found 1 of 2."
    assert tab.press("back").press("analysis.mistakes").view.status == "Mistake 1 of 2"


@pytest.mark.parametrize("is_pasted", [False, True])
def test_with_no_known_side_one_is_chosen(is_pasted):
    tab = learning(query="opponent=friend")
    if is_pasted:
        tab.press("learn.open", TWICE, "classic").press("analysis.mistakes")
    choices = [(row["name"], row["count"]) for row in tab.reload()["mistakes"]["sides"]]
    names = ("X", "O") if is_pasted else ("Player 1", "Player 2")
    assert choices == list(zip(names, ("2 mistakes", "1 mistake"), strict=True))
    assert (tab.press("screen.side", "O").reload().view.status, tab.moves) == (
        "Mistake 1 of 1",
        "b2",
    )


def test_with_no_mistakes_it_says_so_and_offers_nothing():
    tab = Browser().open().play("b2 b1 a1 c3 a3 a2 c1").press("coach.review")
    card = tab["scorecard"]
    assert (card["note"], card["offers_mistakes"]) == ("You made no mistakes", False)
    assert "mistakes" not in tab.press("analysis.mistakes").view.panels


def test_in_a_big_game_a_try_waits_for_the_search_after_a_reload():
    tab = Browser().open().press("learn.open", "a3 c3 a2 c2 a1 e5 a4", "5x5")
    assert not tab["scorecard"]["offers_mistakes"] and tab.searches()
    status = tab.press("analysis.mistakes").press("screen.side", "O").view.status
    tab.searches()
    best = tab.app.board.analysis.evaluations.values(tab.match)[0].cell
    assert tab.reload().view.status == status and tab["mistakes"]["cannot_show"]
    assert words(tab.place(best)) == "Looking for the best move…"
    assert tab.searches() <= 2 and words(tab).startswith("Yes")


@pytest.mark.parametrize("query", ["of=", "of=0-99-x", "of=2&side=X", "of=9"])
def test_an_address_with_no_puzzle_in_it_opens_the_review(query):
    tab = Browser().open(f"?screen=learn&view=mistakes&{query}#moves=b2,a1,c3,c1,b1,b3,a2,c2,a3")
    assert tab["navigation"]["heading"] == "Review · Classic"


def test_it_gives_no_help_with_a_game_that_counts():
    tab = with_streak(2).open().play("b2 b1")
    tab.go("?screen=learn&view=mistakes&side=X&of=3&answer=a1#moves=b2,b1,b3")
    assert "keeps quiet" in words(tab)
    tab.go("?screen=learn&view=mistakes&side=X&of=3#moves=b2,b1,b3").press("screen.show")
    assert tab.play("a1").moves == "b2 b1" and "keeps quiet" in words(tab)
