"""The Swiss tournament among networks, which gives each a Glicko-2 rating."""

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.positions import CHILD, OPEN, POSITIONS
from engine.evolution.problem import Problem
from engine.players.network import CELLS
from engine.rating import glicko2
from engine.rating.swiss import Swiss

_SEED_SPAN = 1000  # rating points from the worst gauntlet score to the best
_SEED_DEVIATION = 100.0
_TRUST = glicko2.trust_in(_SEED_DEVIATION)

# The position after each move. An ending leads to itself, whatever move is read for it.
_NEXT = np.append(CHILD, np.arange(OPEN, len(POSITIONS)).repeat(CELLS)).astype(np.intp)


def scaled(values: Floats) -> Floats:
    """From 0 for the least to 1 for the greatest; all 0.5 if they are equal."""
    span = values.max() - values.min()
    return (values - values.min()) / span if span else np.full(len(values), 0.5)


def play_games(problem: Problem, tables: Ints, as_x: Ints, as_o: Ints) -> Floats:
    """X's score in each game between the networks that `as_x` and `as_o` index."""
    moves, starts = np.ascontiguousarray(tables).ravel(), (as_x * OPEN, as_o * OPEN)
    position = np.zeros(len(as_x), dtype=np.intp)
    for turn in range(CELLS):
        cells = moves.take(starts[turn % 2] + position, mode="clip")
        position = _NEXT[position * CELLS + cells]
    scores: Floats = (problem.result[0][position - OPEN] + 1) / 2
    return scores


def tournament_ratings(
    problem: Problem, tables: Ints, gauntlet_scores: Floats, rounds: int
) -> Floats:
    """Ratings seeded by the gauntlet, after two-game matches that form one rating period."""
    seeds = glicko2.UNRATED[0] + _SEED_SPAN * (scaled(gauntlet_scores) - 0.5)
    tables, swiss = np.ascontiguousarray(tables), Swiss(seeds.tolist())
    information, surprise = np.zeros((2, len(seeds)))
    for _ in range(min(rounds, swiss.max_rounds)):
        pairs, _bye = swiss.pair_round()
        first, second = zip(*pairs)
        players, rivals = np.array(first + second), np.array(second + first)
        as_x = play_games(problem, tables, players, rivals)
        scores = as_x + 1 - np.concatenate([as_x[len(pairs) :], as_x[: len(pairs)]])
        for pair, score in zip(pairs, (scores / 2).tolist()):
            swiss.record(pair, score)
        # Glicko-2's two sums over a period's games, for all the players at once.
        expected = 1 / (1 + np.exp(_TRUST / glicko2.SCALE * (seeds[rivals] - seeds[players])))
        information[players] += 2 * _TRUST**2 * expected * (1 - expected)
        surprise[players] += _TRUST * (scores - 2 * expected)
    return np.array(
        [
            glicko2.revised((seed, _SEED_DEVIATION, glicko2.UNRATED[2]), *sums)[0]
            for seed, *sums in zip(seeds.tolist(), information.tolist(), surprise.tolist())
        ]
    )
