"""Seeded random games of every variant: the interface's promises, and OpenSpiel as an oracle."""

import pytest

from engine.chance import Chance
from engine.remote.codes import Bits
from engine.rules import IllegalMove, format_moves, parse_moves, replay
from engine.rules.catalog import all_games
from tools.bench.search.open_spiel import Mirror

KNOWN_TO_OPEN_SPIEL = [game for game in all_games() if game.name != "vanishing"]
every_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)


@every_game
def test_playouts_keep_the_promises_of_the_interface(game):
    cells = range(game.size**2)
    for seed in range(15):
        chance, position, moves = Chance(seed), game.start, []
        while legal := game.legal_moves(position):
            side, before = "XO"[len(moves) % 2], game.marks(position)
            assert (game.turn(position), game.moves_made(position)) == (side, len(moves))
            assert game.outcome(position) is game.result(position) is None
            assert game.winning_cells(position) == []
            assert legal == [cell for cell in cells if game.objection(position, cell) is None]
            moves.append(chance.choice(legal))
            for cell, lifetime in game.lifetimes(position).items():
                before[cell] = "" if (lifetime, before[cell]) == (1, side) else before[cell]
            position = game.play(position, moves[-1])
            before[moves[-1]] = side
            assert game.marks(position) == before
            with pytest.raises(IllegalMove):
                game.play(position, moves[-1])

        assert {position} == {replay(game, parse_moves(game, format_moves(game, moves)))}
        assert all(game.objection(position, cell) for cell in cells)
        if game.result(position) == "draw":
            assert game.winning_cells(position) == []
        else:
            assert (game.result(position) == side) != game.misere
            assert moves[-1] in game.winning_cells(position)


@every_game
def test_a_link_can_count_the_moves_of_the_longest_game(game):
    longest, bits = [0] * (game.move_limit or game.size**2), Bits()
    bits.put_list(longest, 1)
    assert bits.take_list(1) == longest


@pytest.mark.parametrize("game", KNOWN_TO_OPEN_SPIEL, ids=lambda game: game.key)
def test_random_games_agree_with_open_spiel(game):
    results = set()
    for seed in range(150):
        chance, position, mirror = Chance(seed), game.start, Mirror(game)
        while True:
            legal = game.legal_moves(position)
            assert legal == mirror.legal_moves()
            assert game.result(position) == mirror.result()
            if not legal:
                break
            cell = chance.choice(legal)
            position = game.play(position, cell)
            mirror.play(cell)
        results.add(game.result(position))
    assert {"X", "O"} <= results
