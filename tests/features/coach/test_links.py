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
    settings = Browser().open("?level=hard").go(f"?{query}#moves=b2").app.board.settings
    assert (settings.opponent.name, settings.level, settings.side) == expected


def test_a_shared_game_outlasts_a_reload_and_back_leaves_it():
    sender = (
        Browser().open("?game=4x4&opponent=friend").play("a1").press("sharing.share").play("b2")
    )
    assert sender["share"]["link"] == sender.page_url + "?game=4x4#moves=a1,b2"
    reader = with_streak(2).open().play("c3 a1")
    own = reader.address
    assert reader.go(sender["share"]["link"]).reload().moves == "a1 b2"
    assert (reader.go(own).moves, reader.streak, reader.app.board.title) == ("c3 a1", 2, "")


def practising():
    return Browser().open("?opponent=friend#moves=b2").play("a1 c3")


@pytest.mark.parametrize(
    "steps",
    [
        [("screen.new_game",)],
        [("back",)],
        [("visit", "play")],
        [("coach.review",), ("screen.step", "back"), ("screen.play_on",)],
        [("coach.review",), ("screen.step", "1"), ("screen.play_on",)],
    ],
    ids=str,
)
def test_whatever_replaces_an_unfinished_practice_game_can_be_undone(steps):
    tab = practising()
    address = tab.address
    for step in steps:
        tab.press(*step)
    assert tab.address != address and "unfinished practice game" in tab.notice
    assert (tab.press("undo").address, tab.notice) == (address, "")


def test_leaving_a_shared_game_without_a_move_in_it_needs_no_notice_or_question():
    assert Browser().open("#moves=b2").press("back").notice == ""
    assert Browser().open("#moves=b2").choose("game", "4x4").match.game.key == "4x4"


def test_choosing_another_game_asks_before_it_ends_a_practice_game():
    tab = practising()
    assert tab.choose("game", "4x4").answer(False).moves == "b2 a1 c3"
    assert (tab.choose("game", "4x4").answer().match.game.key, tab.notice) == ("4x4", "")


def test_trying_a_practice_game_again_can_be_undone():
    tab = practising().play("a2 c1 a3")
    assert (tab.press("ending.again").moves, tab.press("undo").moves) == ("b2", "b2 a1 c3 a2 c1 a3")
