"""The board that a bot is given."""

import copy

import pytest

from engine.bots.board import board_of
from engine.rules import cell_name, game_from_key
from engine.rules.catalog import all_games
from engine.rules.match import Match
from tests.support.coach import match_of
from tests.support.searching import random_game


def board(moves="", key="classic"):
    return board_of(match_of(game_from_key(key), moves))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_it_follows_the_rules_of_every_game(game):
    match, now = Match(game), board(key=game.key)
    names = [cell_name(game, cell) for cell in range(game.size**2)]
    for cell in random_game(game, 5):
        match, now = match.played(cell), now.after(names[cell])
        assert (now.game, now.turn, now.result) == (game.key, match.turn, match.result)
        assert now.history == tuple(names[cell] for cell in match.moves)
        assert now.legal_moves == tuple(names[cell] for cell in match.legal_moves())
        assert [now[name] for name in names] == match.marks()
        assert now == board_of(match) and hash(now) == hash(board_of(match))
    assert now.result in ("X", "O", "draw") and now.legal_moves == ()


def test_it_cannot_be_changed_and_is_equal_by_position():
    first = board("b2")
    assert first.after("a1") != first == board("b2") == copy.deepcopy(first)
    assert len({board("a1 b1 c1"), board("c1 b1 a1"), board("a1 b1 c1", "classic-misere")}) == 2
    with pytest.raises(AttributeError):
        first.turn = "X"
    with pytest.raises(TypeError):
        first["a1"] = "O"


@pytest.mark.parametrize(
    ("square", "cause"),
    [("b2", "that square is taken"), ("d1", "'a1' to 'c3'"), (4, "4 is not"), ([], "not a square")],
)
def test_a_bad_square_is_named(square, cause):
    with pytest.raises(ValueError, match=cause):
        board("b2").after(square)
    with pytest.raises(KeyError, match="not a square"):
        board()["z9"]


def test_it_prints_as_a_board():
    assert str(board("b2 a1")) == "  a b c\n1 O . .\n2 . X .\n3 . . ."
    lines = str(board("e5", "ultimate")).splitlines()
    assert (lines[0], lines[4], lines[6]) == (
        "  a b c   d e f   g h i",
        "",
        "5 . . .   . X .   . . .",
    )
