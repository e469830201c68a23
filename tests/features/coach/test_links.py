import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.sharing import link_to
from engine.features.coach.links import read_pasted
from engine.rules import MoveError, make_game
from engine.rules.catalog import all_games
from engine.rules.match import Match
from tests.support.headless import Browser, with_streak
from tests.support.searching import random_game

CLASSIC = make_game("classic")
DEVICE = Browser().new_tab()


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_a_link_opens_the_game_that_it_was_made_from(game):
    sent = Match(game, random_game(game, 1))
    opened = read_pasted(f" https://example.org/a/{link_to(sent)}\r\n", CLASSIC, "easy", DEVICE)[0]
    assert (opened.game, opened.moves) == (game, sent.moves)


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


@pytest.mark.parametrize("text", ["b2 a1", "B2,A1", "\ufeffb2;\r\na1;\r\n", "#moves=b2%2Ca1"])
def test_moves_are_read_as_people_type_them(text):
    assert read_pasted(text, CLASSIC, "easy", DEVICE)[0].moves == (4, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b2 b2 z9", r"move 2 \(b2\): that square is taken"),
        ("b2 d1", r"move 2 \(d1\): not a square"),
        ("a1 a2 b1 b2 c1 c2", r"move 6 \(c2\): the game is over"),
        ("?game=ultimate#moves=e5,a1", r"move 2 \(a1\): this move must be in the centre board"),
        ("https://example.org/#play=abc", "holds no moves"),
        (" \n", "no moves"),
        ("b2 " * 100_000, "longer than 2000"),
        ("#moves=" + "," * 100_000 + "b2", "longer than 2000"),
    ],
    ids=range(8),
)
def test_bad_text_is_refused_with_the_first_cause(text, cause):
    with pytest.raises(MoveError, match=cause):
        read_pasted(text, CLASSIC, "easy", DEVICE)


PARTS = ["#", "?", "&", "moves=", "game=", "4x4", "line=", "misere=1", "%", "%ff", ",", "a1", "b2"]


@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3)).map("".join))
def test_any_text_opens_a_legal_game_or_is_refused(text):
    try:
        match, settings = read_pasted(text, CLASSIC, "easy", DEVICE)
    except MoveError as error:
        assert str(error)
    else:
        assert Match(settings.game, match.moves).position == match.position


def test_a_shared_game_outlasts_a_reload_and_back_leaves_it():
    sender = (
        Browser().open("?game=4x4&opponent=friend").play("a1").press("sharing.share").play("b2")
    )
    assert sender["share"]["link"] == sender.page_url + "?game=4x4#moves=a1,b2"
    reader = with_streak(2).open().play("c3 a1")
    own = reader.address
    assert reader.go(sender["share"]["link"]).reload().moves == "a1 b2"
    assert (reader.go(own).moves, reader.streak, reader.app.mode.title) == ("c3 a1", 2, "")
