"""The button and sheet that choose a game everywhere but on Play."""

import pytest

from engine.features.play.tiles import Tiles
from engine.rules.catalog import all_games, game_from_key
from tests.support.headless import Browser
from tests.support.markup import MARKUP

ARENA = "?screen=lab&view=arena"
# Each place's address, action, button, and the panel and value that the button shows.
PLACES = [
    (ARENA, "screen", "arena-game", "arena.game"),
    ("?screen=lab&view=bots", "screen", "bot-game", "workbench.game"),
    ("?screen=lab&view=teach", "screen", "assignment-game", "assignment-form.game"),
    ("?screen=lab&view=class", "screen", "class-game", "classroom.game"),
    ("?screen=lab&view=menace", "lab", "lab-game", "lab.game"),
    ("?screen=lab&view=experiments", "experiments", "experiment-game", "new-experiment.game"),
    ("?screen=learn&view=analysis", "analysis", "analysis-game", "analysed.game"),
    ("?screen=learn&view=setup", "analysis", "analysis-game", "analysed.game"),
    ("?screen=learn", "learn", "open-kind", "learn.game"),
    ("?screen=learn&view=games", "screen", "games-of", "past-games.of"),
]


def tiles(tab):
    return tab["chooser"]["tiles"]["games"]


def press_tile(tab, key):
    return tab.press("chooser.change", "chosen-game", key)


@pytest.mark.parametrize(("address", "owner", "button", "path"), PLACES)
def test_only_its_button_changes_the_game_and_the_focus_comes_back(address, owner, button, path):
    tab, (panel, value) = Browser().open(address), path.split(".")
    tab.browser.run(until=lambda: panel in tab.view.panels)
    before = tab[panel][value]
    for ending, title in (("chooser.close", before["title"]), ("chooser.done", "Reverse")):
        press_tile(tab.press(owner + ".choose_game"), "classic-misere")
        assert tab[panel][value] == before and tab["chooser"]["button"] == "Choose Reverse"
        tab.effects.clear()
        tab.press(ending).browser.run(until=lambda: tab[panel][value]["title"] == title)  # noqa: B023
        assert tab[panel][value]["title"] == title and "chooser" not in tab.view.panels
        assert [focus.target for focus in tab.asked("Focus")][-1] == button
    assert f'<button type="button" id="{button}" class="game-button"' in MARKUP


def test_it_has_plays_tiles_and_reaches_every_game():
    tab = Browser().open(ARENA)
    on_play = Browser().open().sheet["tiles"]["games"]
    assert [dict(tile, name="game") for tile in tiles(tab.press("screen.choose_game"))] == on_play
    for game in all_games():
        button = tab.choose_game(game.key)["arena"]["game"]
        assert (button["title"], button["picture"]["is_reverse"]) == (game.title(), game.misere)
        assert button["picture"]["x_path"]


def test_the_arrow_keys_pass_over_a_game_without_losing_its_options():
    tab = Browser().open(ARENA).choose_game("5x5-line3-misere").press("screen.choose_game")
    assert [tile["value"] for tile in tiles(tab) if tile["chosen"]] == ["5x5"]
    press_tile(press_tile(tab, "ultimate"), "5x5")
    assert tab["chooser"]["button"] == "Choose 5×5 reverse, three in a row"


def test_a_place_offers_only_its_own_games_and_only_a_filter_offers_all():
    tab = Browser().open("?screen=lab&view=menace").press("lab.choose_game")
    assert [tile["label"] for tile in tiles(tab)] == ["Classic", "Reverse"]
    tab.go("?screen=learn&view=games").press("screen.choose_game")
    assert [tile["label"] for tile in tiles(tab) if tile["chosen"]] == ["All games"]
    assert tab.choose_game("4x4-misere").address.endswith("&of=4x4-misere")
    assert tab.choose_game("").address == "?screen=learn&view=games"


def test_a_game_with_only_some_of_its_options_on_offer_has_a_tile_for_each():
    games = [game_from_key(key) for key in ("5x5", "5x5-line3")]
    panel = Tiles(games).panel(games[1])
    assert [(tile["value"], tile["chosen"]) for tile in panel["games"]] == [
        ("5x5", False),
        ("5x5-line3", True),
    ]
    assert not panel["has_options"] and Tiles(games).pressed("5x5", games[1]) is games[0]


def test_each_games_analysis_and_set_up_wait_while_another_is_chosen():
    tab, action = Browser().open("?screen=learn&game=ultimate"), "analysis.choose_game"
    assert tab.press("analysis.open").play("e5").choose_game("4x4", action).moves == ""
    assert tab.play("a1").press("back").press("analysis.open").moves == "a1"
    assert tab.choose_game("ultimate", action).moves == "e5"

    tab.press("back").press("analysis.open_set_up").play("a1 b1").press(action)
    assert [tile["label"] for tile in tiles(tab)] == ["Classic", "Reverse", "4×4", "5×5", "Gomoku"]
    assert tab.choose_game("5x5", action).address.endswith("marks=" + "-" * 25)
    assert tab.choose_game("classic", action).address.endswith("marks=XX-------")
    assert "analysed" not in tab.go("?screen=learn&view=review#moves=b2,a1").view.panels


def test_back_closes_it_and_changes_nothing():
    tab = Browser().open().go(ARENA)
    assert "chooser" not in press_tile(tab.press("screen.choose_game"), "4x4").back().view.panels
    assert tab.press("chooser.done").forward()["arena"]["game"]["title"] == "Classic"
