"""A character's face and lines are true of the board, give nothing away, and are few."""

import json

import pytest

from engine.features.ladder.characters import CHARACTERS
from engine.features.ladder.reactions import reaction_to
from engine.rules import parse_moves
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from tests.support.ladder import draw, facing, lose, random_game, win, with_ladder
from tools.checkout import ROOT


def reaction(key, moves):
    game = game_from_key(key)
    found = reaction_to(Match(game, parse_moves(game, moves)), "O")
    return found.mood + "!" * found.is_news


@pytest.mark.parametrize(
    ("key", "moves", "expected"),
    [
        ("classic", "", "calm"),
        ("classic", "a1", "thinking"),
        ("classic", "a1 b2", "pleased"),
        ("classic", "b2 a1", "surprised"),
        ("classic", "a1 a2 b1 c1", "pleased!"),
        ("classic", "a1 c1 a3 c2 c3", "surprised!"),
        ("classic", "b3 a1 c2 b1 c1 b2", "surprised!"),  # the block outranks the centre
        ("classic", "a1 a2 b1 b2 c1", "beaten"),
        ("classic", "a1 a2 b1 b2 c3 c2", "gloating"),
        ("classic-misere", "a1 a2 b1 c1", "calm"),  # that line would have lost
        ("classic-misere", "a1 b1 c1 b2 a2 c2 b3", "worried!"),
        ("vanishing", "a1 b3 b1 a2 c2 c1", "calm"),  # a1 would have left the line
        ("gomoku", "g7 a1 h7 a3 i7", "thinking"),
        ("gomoku", "g7 a1 h7 a3 i7 a5", "calm"),  # an open three is still to be seen
        ("gomoku", "g7 a1 h7 a3 i7 j7", "pleased!"),
        ("gomoku", "a1 g7 f7 h7 a3 i7 a5 j7 k7", "surprised!"),
    ],
)
def test_it_reacts_to_what_has_happened(key, moves, expected):
    assert reaction(key, moves) == expected


@pytest.mark.parametrize(
    "moves", ["a1 a3 b1 c2", "a1 c1 b3 c2", "a1 c2 a3 b1", "b1 c3 a2 c2", "b1 c2 a2 a3"]
)
def test_it_shows_nothing_of_a_win_a_threat_or_a_fork_on_the_board(moves):
    assert reaction("classic", moves) == "calm"
    assert reaction("classic", moves.rpartition(" ")[0]) == "thinking"


def test_in_ultimate_it_goes_by_the_small_boards():
    game, seen = game_from_key("ultimate"), set()
    for seed in range(8):
        match, results = Match(game), [""] * 9
        for cell in random_game(game, seed).moves[:-1]:
            mover, match, before = match.turn, match.played(cell), results
            results, found = game.board_results(match.position), reaction_to(match, "O")
            lead = results.count("O") - results.count("X")
            if results.count(mover) > before.count(mover):
                good, bad = ("pleased", "gloating")[lead > 1], ("surprised", "worried")[lead < -1]
                assert (found.mood, found.is_news) == (good if mover == "O" else bad, True)
                seen.add(found.mood)
            assert found.mood != "worried" or lead < 0
    assert len(seen) == 4


def test_every_mood_is_drawn():
    folder = ROOT / "page/screens/ladder"
    markup, styles = ((folder / name).read_text("utf-8") for name in ("markup.html", "faces.css"))
    for mood in ("calm", "thinking", "pleased", "worried", "surprised", "gloating", "beaten"):
        assert f'class="if-{mood}"' in markup and f'[data-mood="{mood}"] {{ --{mood}:' in styles


def test_a_line_comes_with_the_reply_goes_with_the_next_move_and_is_not_repeated():
    tab = facing("owl").place("a1")
    assert (tab["rung"]["mood"], tab["rung"]["is_quiet"]) == ("thinking", True)
    tab.await_reply().place("b1").await_reply()
    assert (tab["rung"]["mood"], tab["rung"]["words"]) == ("pleased", "“Just as I foresaw.”")
    assert tab.spoken[-1] == tab["rung"]["words"]
    assert tab.place("a3")["rung"]["is_quiet"]
    assert (tab.await_reply()["rung"]["mood"], tab["rung"]["is_quiet"]) == ("pleased", True)
    assert tab.reload()["rung"]["mood"] == "pleased"


def test_one_that_never_blocks_still_has_a_word_when_the_player_takes_the_centre():
    tab = facing("chick").place("b2").await_reply()
    assert tab["rung"]["words"] == tab.spoken[-1] == "“Eep! Can you do that?”"


@pytest.mark.parametrize("character", CHARACTERS[:-1], ids=lambda character: character.kind)
def test_nobody_says_more_than_two_lines_before_the_end(character):
    tab = facing(character.kind)
    tab.play_out()
    assert len([text for text in tab.spoken[:-1] if text.startswith("“")][1:]) <= 2


def test_the_ending_shows_on_its_face():
    assert win(facing("chick")).reload()["rung"]["mood"] == "beaten"
    rung = lose(facing("owl"))["rung"]
    assert (rung["mood"], rung["words"]) == ("gloating", "“Just as I foresaw.”")
    assert draw(facing("parrot"))["rung"]["mood"] == "worried"
    last = facing("parrot", with_ladder(json.dumps({"parrot": {"draws": 2}})))
    assert draw(last)["rung"]["mood"] == "beaten"
