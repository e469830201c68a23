from functools import cache

import pytest

from engine.chance import Chance
from engine.players import perfect
from engine.rules import make_game, other_side
from tests.support.classic import all_positions, board_text, plain_minimax

CLASSIC, MISERE = make_game("classic"), make_game("classic", misere=True)
both_games = pytest.mark.parametrize("game", [CLASSIC, MISERE], ids=lambda game: game.key)


@both_games
@pytest.mark.parametrize("seed", range(3))
def test_values_match_a_plain_search_whatever_the_memo_holds(game, seed, monkeypatch):
    monkeypatch.setattr(perfect, "_bounds_by_game", {})
    for position in Chance(seed).shuffled(all_positions(game)):
        outcome, moves = plain_minimax(board_text(game, position), game.misere)
        assert perfect.value(game, position) == outcome * (perfect.WIN - moves)


@both_games
@pytest.mark.parametrize("side", "XO")
def test_no_sequence_beats_any_best_move(game, side):
    @cache
    def results(position):
        if game.result(position):
            return {game.result(position)}
        is_ours = game.turn(position) == side
        moves = perfect.best_moves(game, position) if is_ours else game.legal_moves(position)
        return set().union(*(results(game.play(position, cell)) for cell in moves))

    assert results(game.start) == {side, "draw"}
    assert other_side(side) not in results(game.start)
    assert side in game.unbeatable_sides


@both_games
def test_best_moves_keep_the_quickest_win_or_the_slowest_loss(game):
    for position in all_positions(game):
        if not game.result(position):
            outcome, moves = plain_minimax(board_text(game, position), game.misere)
            expected = [
                cell
                for cell in game.legal_moves(position)
                if plain_minimax(board_text(game, game.play(position, cell)), game.misere)
                == (-outcome, moves - 1)
            ]
            assert perfect.best_moves(game, position) == expected


def test_only_the_centre_holds_misere():
    assert perfect.value(MISERE, MISERE.start) == 0
    assert perfect.best_moves(MISERE, MISERE.start) == [4]


def test_equal_moves_are_all_played():
    chance = Chance(1)
    openings = {perfect.perfect_player(CLASSIC, CLASSIC.start, chance) for _ in range(200)}
    assert openings == set(range(9))
