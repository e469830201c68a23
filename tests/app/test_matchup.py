"""The sheet that chooses the game and the opponent."""

import pytest

from engine.app.opponents import OPPONENTS
from engine.players import LEARNT_GAMES
from tests.support.headless import Browser

GAMES = ["classic", "classic-misere", "vanishing", "4x4", "5x5", "ultimate"]


def chosen(tab, group):
    return [row["value"] for row in tab.sheet[group] if row["chosen"]]


def test_every_game_has_a_picture_and_a_line():
    tiles = Browser().open().sheet["games"]
    assert [tile["value"] for tile in tiles] == GAMES
    assert all(tile["x_path"] and tile["o_path"] and tile["aim"] for tile in tiles)


@pytest.mark.parametrize("game", GAMES)
def test_one_choice_of_game_and_one_of_opponent_reach_any_pair(game):
    for opponent in OPPONENTS:
        tab = Browser().open("?game=5x5&line=3&misere=1&opponent=friend")
        tab.choose("game", game).choose("opponent", opponent.name)
        expected = "classic" if opponent.name == "evolving" and game not in LEARNT_GAMES else game
        assert (tab.match.game.key, chosen(tab, "games")) == (expected, [expected])
        assert chosen(tab, "opponents") == [opponent.name]


def test_only_what_applies_is_offered():
    tab = Browser().open()
    offered = {
        opponent.name: [
            key
            for key in ("has_level", "has_side", "has_options")
            if tab.choose("opponent", opponent.name).sheet[key]
        ]
        for opponent in OPPONENTS
    }
    assert offered == {
        "computer": ["has_level", "has_side"],
        "friend": [],
        "evolving": ["has_side"],
        "remote": [],
    }
    assert chosen(tab.choose("game", "4x4").choose("misere", "1"), "games") == ["4x4"]
    assert tab.sheet["has_options"] and "you lose" in tab.sheet["games"][3]["aim"]
