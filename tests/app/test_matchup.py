"""The sheet that chooses the game and the opponent."""

import pytest

from engine.features.play.opponents import OPPONENTS
from engine.players import LEARNT_GAMES
from tests.support.headless import Browser

GAMES = ["classic", "classic-misere", "vanishing", "4x4", "5x5", "ultimate", "gomoku"]


def offer(tab):
    return tab.sheet | tab.sheet["tiles"]


def chosen(tab, group):
    return [row["value"] for row in offer(tab)[group] if row["chosen"]]


def test_every_game_has_a_picture_and_a_line():
    tiles = Browser().open().sheet["tiles"]["games"]
    assert [tile["value"] for tile in tiles] == GAMES
    assert all(
        tile["picture"]["x_path"] and tile["picture"]["o_path"] and tile["aim"] for tile in tiles
    )


@pytest.mark.parametrize("game", GAMES)
def test_one_choice_of_game_and_one_of_opponent_reach_any_pair(game):
    for opponent in OPPONENTS:
        tab = Browser().open("?game=ultimate&opponent=friend")
        tab.choose("game", game).choose("opponent", opponent.name)
        learns = opponent.name in ("evolving", "menace", "q-learning")
        expected = "classic" if learns and game not in LEARNT_GAMES else game
        assert (tab.match.game.key, chosen(tab, "games")) == (expected, [expected])
        assert chosen(tab, "opponents") == [opponent.name]


def test_only_what_applies_is_offered():
    tab = Browser().open()
    offered = {
        opponent.name: [
            key
            for key in ("has_level", "has_side", "has_options")
            if offer(tab.choose("opponent", opponent.name))[key]
        ]
        for opponent in OPPONENTS
    }
    assert offered == {
        "computer": ["has_level", "has_side"],
        "friend": [],
        "evolving": ["has_side"],
        "menace": ["has_side"],
        "q-learning": ["has_side"],
        "remote": [],
    }
    assert chosen(tab.choose("game", "4x4").choose("misere", "1"), "games") == ["4x4"]
    assert tab.sheet["tiles"]["has_options"] and "you lose" in tab.sheet["tiles"]["games"][3]["aim"]


@pytest.mark.parametrize(
    ("start", "choices", "slot"),
    [
        ("?game=ultimate", "opponent:evolving opponent:computer", "ultimate/medium"),
        ("?game=5x5&line=3", "opponent:evolving side:O opponent:friend", "5x5-line3/friend"),
        ("?game=4x4&misere=1", "opponent:evolving", "classic-misere/evolving"),
        ("?game=4x4", "opponent:evolving game:classic opponent:computer", "classic/medium"),
        ("?opponent=evolving", "game:ultimate game:4x4 game:classic", "classic/evolving"),
        ("?opponent=evolving", "game:4x4 opponent:friend game:classic", "classic/friend"),
        ("", "game:classic-misere game:4x4", "4x4-misere/medium"),
        ("?game=4x4&misere=1", "game:classic game:5x5", "5x5/medium"),
        ("?game=5x5&line=3&misere=1", "game:ultimate game:5x5", "5x5-line3-misere/medium"),
        ("", "game:classic-misere game:vanishing game:4x4", "4x4/medium"),  # by the arrow keys
    ],
)
def test_a_choice_changes_no_more_than_it_must_and_gives_that_back(start, choices, slot):
    tab = Browser().open(start).press("matchup.open")
    for choice in choices.split():
        tab.choose(*choice.split(":"))
    assert tab.app.board.settings.slot == slot


def test_a_game_that_was_pushed_out_is_forgotten_once_the_sheet_closes():
    tab = Browser().open("?game=ultimate").press("matchup.open").choose("opponent", "evolving")
    tab.press("matchup.close").press("matchup.open").choose("opponent", "computer")
    assert tab.match.game.key == "classic"
