import pytest

from tests.support.headless import Browser, with_streak


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ("computer", "hard", "O")),
        ("opponent=Friend", ("friend", "hard", "X")),
        ("level=best&side=x", ("computer", "best", "X")),
        ("opponent=evolving", ("computer", "hard", "O")),
    ],
)
def test_a_link_may_say_how_to_play_on(query, expected):
    settings = Browser().open("?level=hard").go(f"?{query}#moves=b2").app.mode.settings
    assert (settings.opponent.name, settings.level, settings.side) == expected


def test_a_shared_game_outlasts_a_reload_and_back_leaves_it():
    sender = (
        Browser().open("?game=4x4&opponent=friend").play("a1").press("sharing.share").play("b2")
    )
    assert sender["share"]["link"] == sender.page_url + "?game=4x4#moves=a1,b2"
    reader = with_streak(2).open().play("c3 a1")
    own = reader.address
    assert reader.go(sender["share"]["link"]).reload().moves == "a1 b2"
    assert (reader.go(own).moves, reader.streak, reader.app.mode.title) == ("c3 a1", 2, "")
