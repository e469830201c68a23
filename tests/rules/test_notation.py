import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rules import (
    IllegalMove,
    MalformedMove,
    MoveError,
    UnknownGame,
    format_moves,
    game_from_key,
    make_game,
    parse_moves,
)
from engine.rules.catalog import all_games

CLASSIC = make_game("classic")


@pytest.mark.parametrize(
    "text", ["b2,a1,c3", "B2 A1 C3", " b2; a1 ,, c3\r\n", "\ufeffb2\ta1\u00a0c3"]
)
def test_any_case_and_separator(text):
    assert parse_moves(CLASSIC, text) == [4, 0, 8]


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("a1 d1", MalformedMove, "move 2 (d1): not a square; squares run from a1 to c3"),
        ("a1 a0", MalformedMove, "move 2 (a0)"),
        ("a1 a1 zz", IllegalMove, "move 2 (a1): that square is taken"),
        ("a1 a2 b1 b2 c1 c2", IllegalMove, "move 6 (c2): the game is over"),
        ("a1 " * 700, MalformedMove, "longer than 2000 characters"),
    ],
)
def test_the_first_bad_move_is_named(text, kind, message):
    with pytest.raises(kind) as refusal:
        parse_moves(CLASSIC, text)
    assert message in str(refusal.value)


@given(st.sampled_from(all_games()), st.text() | st.text("abcE123 ,;", max_size=20))
def test_any_text_is_read_or_refused(game, text):
    try:
        moves = parse_moves(game, text)
    except MoveError as error:
        assert str(error).startswith("move ")
    else:
        assert parse_moves(game, format_moves(game, moves)) == moves


def test_games_are_found_by_key():
    assert [game_from_key(game.key) for game in all_games()] == all_games()
    for key in ("", "6x6", "classic-line4", "ultimate-misere", "4x4-misere-line3"):
        with pytest.raises(UnknownGame):
            game_from_key(key)
