"""The tables that a worker works out as it starts, against the rules' own slower ways."""

import numpy as np
import pytest

from engine.evolution.positions import CHILD, OPEN, POSITIONS
from engine.evolution.problem import problem_for
from engine.players import LEARNT_GAMES
from engine.players.perfect import best_moves
from engine.rules import make_game
from engine.rules.symmetry import canonical, symmetries


def test_each_move_leads_to_the_canonical_position():
    game = make_game("classic")
    for position, children in zip(POSITIONS[:OPEN], CHILD, strict=True):
        for cell in game.legal_moves(position):
            assert (
                POSITIONS[children[cell]] == canonical(symmetries(3), game.after(position, cell))[0]
            )


@pytest.mark.parametrize("key", LEARNT_GAMES)
def test_minimax_plays_each_of_the_perfect_players_moves_alike(key):
    problem = problem_for(key)
    for position, chances in zip(POSITIONS[:OPEN], problem.policies["minimax"], strict=True):
        best = best_moves(problem.game, position)
        assert list(np.flatnonzero(chances)) == best
        assert set(chances[best]) == {1 / len(best)}
