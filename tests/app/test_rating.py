"""The player's rating, and Matched on the page."""

import pytest

from engine.app.saves import ratings
from engine.app.saves.items import DAMAGED
from engine.chance import Chance
from engine.features.play.level_game import rival_rating
from engine.players.scale import level_rating, span_of
from engine.rating import glicko2
from engine.rules import make_game
from tests.features.test_search import SlowLine, move, operations
from tests.support.headless import Browser

WON, LOST, BEGUN = "a1 a2 b1 b2 c1", "a1 b2 c3 c1 b1 a3", "a1 b2 c3 c1"
VANISHING = make_game("vanishing")


def against(level, browser=None):
    return (browser or Browser()).open(f"?game=vanishing&level={level}")


def rating(tab):
    return ratings.rating_in(tab.app.saves, tab.match.game)


def rated_at(value, game="ultimate"):
    browser = Browser()
    browser.open().app.saves.put("ratings/" + game, {"player": [value, 60, 0.06], "games": 50})
    return browser


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "best", "60"])
@pytest.mark.parametrize(("moves", "score"), [(WON, 1), (LOST, 0)])
def test_a_game_against_a_level_moves_the_rating_by_glicko_2(level, moves, score):
    tab = against(level)
    assert rating(tab) is None
    rival = (level_rating(VANISHING, level), 50, 0.06)
    expected = round(glicko2.update((1200, 350, 0.06), [(rival, score)])[0])
    change = f"{expected - 1200:+}".replace("-", "−")
    assert tab.play(moves)["result"]["standing"] == f"Rating {expected}? ({change})"
    assert tab["result"]["standing"] in tab.spoken[-1]
    assert rating(tab.reload()).history == [(tab.minutes(), expected)]


def test_only_unhelped_games_against_the_computer_in_a_rated_game_count():
    browser = Browser()
    against("matched", browser).press("coach.hint").play(WON)
    for query in ("game=vanishing&opponent=friend", "game=classic", "game=5x5&line=3"):
        assert browser.open("?" + query).play(WON).match.result
    assert not [name for name in browser.open().app.saves.names() if name.startswith("ratings")]


def test_a_game_in_two_tabs_is_rated_once_and_undoing_its_end_changes_nothing():
    tab = against("matched").play(BEGUN)
    other = against("matched", tab.browser)
    before = rating(tab.play("b1 a3")).value
    tab.press("coach.undo").play("a3 a2 b3")
    assert (rating(other.reload()).games, rating(other).value) == (1, before)


def test_leaving_a_game_that_is_under_way_is_a_loss_which_can_be_undone():
    tab = against("matched").play("a1 b2").new_game()
    assert rating(tab) is None
    tab.play(BEGUN).new_game()
    assert f"That counts as a loss for your rating, now {rating(tab).value}." in tab.notice
    assert rating(tab).value < 1200 and not any(tab.tally())
    assert rating(tab.press("undo")) is None and len(tab.match.moves) == 4


def test_matched_keeps_its_strength_through_a_game_whatever_happens_in_another():
    tab = against("matched").play("a1 b2")
    against("best", tab.browser).play(WON)
    assert tab.reload().app.board.rival_rating == 1200
    assert tab.new_game().app.board.rival_rating > 1900


@pytest.mark.parametrize("strength", [600, 1000, 1500, 2000])
def test_players_of_a_fixed_strength_are_evenly_matched_by_their_tenth_game(strength):
    tab, chance, tenth = against("matched"), Chance(strength), []
    saves = tab.app.saves
    for _player in range(40):
        saves.put("ratings/vanishing", {})
        for _game in range(10):
            rival = rival_rating(saves, tab.app.board.settings)
            odds = glicko2.expected_score(strength, rival)
            ratings.rate_game(saves, VANISHING, "", rival, float(chance.random() < odds), 0)
        tenth.append(odds)
    assert 0.4 < sum(tenth) / len(tenth) < 0.6


def test_a_rating_never_falls_below_100():
    tab = against("easy")
    for _game in range(60):
        ratings.rate_game(tab.app.saves, VANISHING, "", 400, 0, 0)
    assert min(value for _minute, value in rating(tab).history) == rating(tab).value == 100


def test_once_placed_a_player_meets_their_own_rating_as_far_as_the_scale_goes():
    for value, met in ((1432, 1432), (100, span_of(VANISHING)[0]), (4000, span_of(VANISHING)[1])):
        assert against("matched", rated_at(value, "vanishing")).app.board.rival_rating == met
    tab = against("matched")
    for game in range(ratings.PLACING_GAMES):
        tab.play((WON, LOST)[game % 2]).new_game()
    assert tab.app.board.rival_rating == rating(tab).value and not rating(tab).is_provisional


@pytest.mark.parametrize(("moves", "review"), [(WON, ""), (LOST, "Review")])
def test_three_wins_or_losses_running_bring_the_offer_of_matched(moves, review):
    tab = against("medium")
    for _game in range(2):
        assert not tab.play(moves)["result"]["step_up"]
        tab.new_game()
    result = tab.play(moves)["result"]
    assert (result["step_up"], result["review"]) == ("Try Matched", review)
    assert "level=matched" in tab.press("ending.move_on").address
    for _game in range(3):
        assert not tab.play(moves)["result"]["step_up"]
        tab.new_game()


def test_a_game_with_no_scale_says_so_and_the_sheet_brings_matched_back():
    tab = Browser().open("?game=4x4&level=Matched")
    assert "level=medium" in tab.address and "Medium stands in" in tab.notice
    review = "?screen=learn&view=review&game=vanishing&level=matched&side=X#moves=a1,a2,b1,b2,c1"
    assert not against("Matched").notice and not Browser().open(review).notice
    tab = against("matched").press("matchup.open").choose("game", "classic")
    assert "matched" not in [each["value"] for each in tab["sheet"]["levels"]]
    assert "Medium stands in" in tab["sheet"]["how_it_plays"]
    assert "level=matched" in tab.choose("game", "ultimate").address
    assert "level=hard" in tab.choose("level", "hard").choose("game", "5x5").address


def test_a_modest_matched_downloads_no_worker():
    tab = rated_at(1300).open("?game=ultimate&level=matched")
    assert tab.play_out() and not operations(tab)


def test_a_strong_matched_makes_the_same_moves_with_or_without_its_worker():
    address = "?game=ultimate&level=matched"
    slow = SlowLine(rated_at(2100)).open(address)
    quick = SlowLine(rated_at(2100)).open(address).arrive()
    assert move(move(move(slow))).moves == move(move(move(quick))).moves
    assert "level" in operations(quick) and "level" not in operations(slow)


def test_the_coach_keeps_quiet_on_a_rated_game_that_is_set_aside():
    tab = against("matched").play(BEGUN).choose("game", "classic")
    tab.go("?game=vanishing#moves=" + BEGUN.replace(" ", ",")).press("coach.hint")
    assert "keeps quiet" in tab.notice


def test_a_damaged_field_is_dropped_alone_and_reset_scores_clears_the_rest():
    tab = against("medium").play(WON)
    value = rating(tab).value
    tab.app.saves.update("ratings/vanishing", {"history": "1:2 ²:3 x", "placing": [[1, 7], 0]})
    assert rating(tab.new_game().play(WON)).value > value and len(rating(tab).history) == 2
    assert tab["play"]["storage_problem"] == DAMAGED
    assert rating(tab.press("preferences.reset_scores").answer()) is None
