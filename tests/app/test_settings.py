import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.address import Address
from engine.app.settings import SETTING_NAMES, Settings
from tests.support.headless import Browser

DEFAULT = "?game=classic&opponent=computer&level=medium&side=X"


def settings(query):
    return Settings(Address(query, Browser().new_tab().pairs).query)


@pytest.mark.parametrize(
    ("query", "normal"),
    [
        ("", DEFAULT),
        ("?game=chess&opponent=%ff&level=101&side=Z&line=9&misere=0&other=1", DEFAULT),
        ("?LEVEL=55%25&Side=o", "?game=classic&opponent=computer&level=55&side=O"),
        (
            "?game=5X5&line=5&misere=1&opponent=FRIEND",
            "?game=5x5&line=5&misere=1&opponent=friend&level=medium&side=X",
        ),
        (
            "?game=ultimate&misere=1&line=3&opponent=evolving",
            "?game=ultimate&opponent=computer&level=medium&side=X",
        ),
    ],
)
def test_an_address_is_read_leniently(query, normal):
    assert settings(query).query() == normal


@given(st.lists(st.tuples(st.sampled_from(SETTING_NAMES), st.text() | st.text("%4x5e1"))))
def test_any_address_gives_settings_that_survive_the_address(pairs):
    query = settings("?" + "&".join(f"{name}={value}" for name, value in pairs)).query()
    assert settings(query).query() == query


def test_the_latest_choice_wins_a_contradiction():
    evolving = settings("?game=4x4&misere=1").changed(opponent="evolving")
    assert evolving.slot == "classic-misere/evolving"
    assert evolving.changed(game="5x5").slot == "5x5-misere/medium"
    assert settings("").changed(game="4x4").game.line == 4


def test_the_top_level_is_unbeatable_only_where_proven():
    def title(query):
        return Browser().open(query)["matchup"]["title"].split(" · ")[1]

    assert title("?level=best&misere=1") == "Unbeatable"
    assert title("?level=best&game=4x4&line=3&side=O") == "Unbeatable"
    assert title("?level=best&game=4x4&line=3&side=X") == "Expert"
    assert "never" not in Browser().open("?level=best&game=ultimate").sheet["how_it_plays"]
