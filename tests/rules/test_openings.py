"""The sets of balanced openings, whichever they hold."""

import pytest

from engine.chance import Chance
from engine.players.perfect import value
from engine.rules import make_game, parse_moves, replay
from engine.rules.catalog import all_games
from engine.rules.openings import MOST_MOVES, openings_of, random_opening, turned
from engine.rules.symmetry import canonical, symmetries_of

WITH_OPENINGS = [game for game in all_games() if game.openings]


@pytest.mark.parametrize("game", WITH_OPENINGS, ids=lambda game: game.key)
def test_openings_are_legal_short_undecided_and_differ_however_they_are_turned(game):
    lists = [parse_moves(game, opening) for opening in openings_of(game)]
    assert len(lists) > 1 and all(2 <= len(moves) <= MOST_MOVES for moves in lists)
    positions = [replay(game, moves) for moves in lists]
    assert {game.outcome(position) for position in positions} == {None}
    assert len({canonical(symmetries_of(game), each)[0] for each in positions}) == len(lists)
    assert not game.is_small or {value(game, position) for position in positions} == {0}


def test_an_opening_is_turned_in_all_eight_ways_and_its_moves_are_nobodys():
    game, chance = make_game("gomoku"), Chance(1)
    matches = [turned(game, "h8,i9,f7", chance) for _ in range(80)]
    assert len({match.position for match in matches}) == 8
    assert {(match.set_up, match.last_move) for match in matches} == {(3, None)}
    assert random_opening(game, Chance(2)).key == random_opening(game, Chance(2)).key


def test_a_game_with_no_set_has_no_openings():
    assert openings_of(make_game("ultimate")) == []
