"""Playouts, against the rules."""

import random
from collections import Counter

import numpy as np
import pytest

from engine.bots.board import Board, board_of
from engine.bots.playouts import playout
from engine.rules.catalog import all_games
from engine.rules.grid import Classic
from engine.rules.match import Match
from engine.rules.ultimate import board_of as small_board_of
from tests.support.searching import random_game


def by_the_rules(game, position, chance):
    while moves := game.legal_moves(position):
        if game.name == "ultimate":  # a playout counts the moves board by board
            moves.sort(key=small_board_of)
        position = game.after(position, moves[int(chance.random() * len(moves))])
    return game.result(position)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_from_any_position_it_ends_as_the_rules_do_and_after_as_many_moves(game):
    ours, theirs, results = random.Random(1), random.Random(1), set()
    for seed in range(8):
        match = Match(game)
        for cell in [None, *random_game(game, seed)]:
            match = match if cell is None else match.played(cell)
            result = board_of(match).playout(ours)
            assert result == by_the_rules(game, match.position, theirs)
            assert ours.random() == theirs.random()
            results.add(result)
    assert results >= {"X", "O"}


def test_vanishing_is_drawn_at_its_limit():
    board = Board("vanishing")
    while len(board.history) < 99:
        board = next(after for after in map(board.after, board.legal_moves) if not after.result)
    possible = {board.after(square).result for square in board.legal_moves}
    chance = random.Random(1)
    assert "draw" in possible and {board.playout(chance) for _ in range(50)} == possible


def test_a_game_that_changes_the_rules_is_played_by_them():
    class NoCentre(Classic):
        name = "no-centre"

        def legal_moves(self, position):
            return [cell for cell in super().legal_moves(position) if cell != 4]

        def outcome(self, position):
            return super().outcome((position[0] | 1 << 4, position[1]))

    game = NoCentre()
    ours = [playout(game, game.start, random.Random(n).random) for n in range(100)]
    assert ours == [by_the_rules(game, game.start, random.Random(n)) for n in range(100)]
    assert set(ours) == {"X", "O", "draw"}


def test_classic_has_its_known_odds():
    chance, board = np.random.default_rng(1), Board()
    results = Counter(board.playout(chance) for _ in range(20_000))
    for result, odds in {"X": 737 / 1260, "O": 121 / 420, "draw": 8 / 63}.items():
        assert results[result] / 20_000 == pytest.approx(odds, abs=0.01)


def test_it_draws_from_the_random_module_as_it_is_at_the_call(monkeypatch):
    board, chance = Board("ultimate"), random.Random(7)
    expected = [board.playout(chance) for _ in range(30)]
    monkeypatch.setattr(random, "random", random.Random(7).random)
    assert [board.playout() for _ in range(30)] == expected
