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


def scaled(values: Floats) -> Floats:
    """From 0 for the least to 1 for the greatest; all 0.5 if they are equal."""
    span = values.max() - values.min()
    return (values - values.min()) / span if span else np.full(len(values), 0.5)


def play_games(problem: Problem, tables: Ints, as_x: Ints, as_o: Ints) -> Floats:
    """X's score in each game between the networks that `as_x` and `as_o` index."""
    position = np.zeros(len(as_x), dtype=np.intp)
    for turn in range(CELLS):
        going = position < OPEN
        here = position * going
        after = CHILD[here, tables[as_o if turn % 2 else as_x, here]]
        position = np.where(going, after, position)
    scores: Floats = (problem.result[0, position - len(POSITIONS)] + 1) / 2
    return scores


def tournament_ratings(
    problem: Problem, tables: Ints, gauntlet_scores: Floats, rounds: int
) -> Floats:
    """Ratings seeded by the gauntlet, after two-game matches that form one rating period."""
    seeds = (glicko2.UNRATED[0] + _SEED_SPAN * (scaled(gauntlet_scores) - 0.5)).tolist()
    players = [(seed, _SEED_DEVIATION, glicko2.UNRATED[2]) for seed in seeds]
    played: list[list[tuple[tuple[float, float, float], float]]] = [[] for _ in players]
    swiss = Swiss(seeds)
    for _ in range(min(rounds, swiss.max_rounds)):
        pairs, _bye = swiss.pair_round()
        seats = np.array(pairs)
        scores = play_games(problem, tables, seats.ravel(), seats[:, ::-1].ravel()).reshape(-1, 2)
        for (first, second), (first_as_x, second_as_x) in zip(pairs, scores.tolist()):
            swiss.record((first, second), (first_as_x + 1 - second_as_x) / 2)
            played[first] += (players[second], first_as_x), (players[second], 1 - second_as_x)
            played[second] += (players[first], second_as_x), (players[first], 1 - first_as_x)
    return np.array([glicko2.update(player, games)[0] for player, games in zip(players, played)])
