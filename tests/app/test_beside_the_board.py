"""Who is playing, the moves so far, and the line that points to the next challenge."""

from engine.app.saves.ratings import rating_in
from engine.features.ladder.characters import CHARACTERS
from engine.features.play.level_game import rival_rating
from engine.players.scale import level_rating
from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser
from tests.support.puzzles import solve

X_WINS = "a1 a2 b1 b2 c1"


def seats(tab):
    panel = tab["seats"]
    return (panel["own"], panel["own_side"]), (panel["other"], panel["other_side"])


def moves(tab):
    return [(row["number"], row["side"], row["square"]) for row in tab["moves"]["rows"]]


def downloads(tab):
    return [request.name for request in tab.asked("LoadFeature")]


def challenge(tab):
    tab.browser.wait(2)
    return tab.view.panels.get("challenge", {}).get("text")


def test_the_seats_follow_the_opponent_the_side_and_the_names():
    tab = Browser().open("?level=easy&side=O")
    assert seats(tab) == (("You", "O"), ("Easy", "X"))
    assert tab["seats"]["about"] == "Plays at random."
    assert seats(tab.choose("opponent", "menace"))[1] == ("Matchboxes", "X")
    tab.choose("opponent", "friend").press("screen.name", "Ann", "Bob")
    assert seats(tab) == (("Ann", "X"), ("Bob", "O"))
    assert seats(tab.play(X_WINS).new_game()) == (("Ann", "O"), ("Bob", "X"))
    assert "seats" not in tab.visit("learn").view.panels


def test_ratings_are_shown_where_they_bear_on_the_game():
    tab = Browser().open("?game=vanishing&level=easy")
    easy = str(level_rating(tab.match.game, "easy"))
    assert (tab["scores"]["rating"], tab["seats"]["other_rating"]) == ("", easy)
    rating = rating_in(tab.play(X_WINS).app.saves, tab.match.game)
    assert tab["scores"]["rating"] == f"{rating.value}?"
    assert f"Provisional rating {rating.value}. 1 won" in tab["scores"]["speech"]
    matched = rival_rating(tab.app.saves, tab.choose("level", "matched").app.board.settings)
    assert (seats(tab)[1][0], tab["seats"]["other_rating"]) == ("Matched", str(matched))
    assert tab["scores"]["rating"] == rating.text() and not tab["scores"]["has_no_games"]
    tab.choose("opponent", "friend")
    assert (tab["scores"]["rating"], tab["seats"]["other_rating"]) == ("", "")


def test_the_moves_are_those_of_the_game_on_show():
    tab = Browser().open("?opponent=friend")
    assert tab["moves"]["is_empty"]
    assert moves(tab.play("b2 a1").reload()) == [(1, "X", "b2"), (2, "O", "a1")]
    assert moves(tab.press("coach.undo")) == [(1, "X", "b2")]
    assert moves(tab.go("?opponent=friend#moves=c3")) == [(1, "X", "c3")]


def test_todays_puzzle_is_pointed_to_only_while_a_game_is_over():
    tab = Browser().open("?level=easy").play("a1 a2 b1 b2")
    assert (challenge(tab), downloads(tab)) == (None, [])
    assert challenge(tab.play("c1")) == "Try today's puzzle"
    assert "ladder" not in downloads(tab)
    assert challenge(tab.new_game()) is None


def test_a_solved_puzzle_gives_way_to_the_ladder_and_a_beaten_ladder_to_nothing():
    tab = Browser().open("?level=easy").play(X_WINS)
    solve(tab.press("puzzles.daily"))
    assert challenge(tab.press("back")) == "Next on the ladder: " + CHARACTERS[0].name
    assert tab.press("ladder.play", tab["challenge"]["kind"]).screen == "challenges"
    tab.app.saves.put("ladder", {each.kind: {"beaten": True} for each in CHARACTERS})
    assert challenge(tab.press("back")) is None and "result" in tab.view.panels


def test_a_match_is_not_interrupted():
    tab = Browser().open("?opponent=friend").press("screen.goal", "goal", "3")
    o_wins = "c3 " + X_WINS
    for game in (X_WINS, o_wins):
        assert challenge(tab.play(game)) is None and tab.new_game()
    assert challenge(tab.play(X_WINS)) == "Try today's puzzle"


def test_a_friend_online_is_named_and_not_interrupted():
    ann, bob = Player(1).press("friends.set", "name", "Ann"), Player(2)
    play_by_link(ann, bob, X_WINS)
    assert seats(bob) == (("You", "O"), ("Ann", "X"))
    assert bob.match.result and challenge(bob) is None


def test_a_failed_download_is_not_mentioned_and_is_tried_again_at_the_next_ending():
    tab = Browser().open("?level=easy")
    tab.browser.missing.add("puzzles")
    assert challenge(tab.play(X_WINS)) is None
    assert (tab.notice, tab["play"]["can_try_again"]) == ("", False)
    assert downloads(tab).count("puzzles") == 1
    assert "could not be downloaded" in tab.visit("challenges").notice
    tab.browser.missing.clear()
    assert challenge(tab.visit("play").new_game().play(X_WINS)) == "Try today's puzzle"
