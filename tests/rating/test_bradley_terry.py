"""The fit, against another solver and against simulated players of known strength."""

import random
from itertools import combinations

import numpy as np
import pytest

from engine.rating.bradley_terry import PRIOR_DRAWS, fit


def fitted(players, pairings):
    work = fit(players, pairings)
    try:
        while True:
            next(work)
    except StopIteration as end:
        return np.array(end.value).T


def by_zermelos_iteration(players, pairings):
    weight = sum(each[4] for each in pairings) / sum(each[3] for each in pairings)
    won = (1 - np.eye(players)) * PRIOR_DRAWS / (players - 1) / 2
    for one, other, points, games, _ in pairings:
        won[one, other] += weight * points
        won[other, one] += weight * (games - points)
    odds, before = np.ones(players), np.zeros(players)
    while not np.allclose(odds, before, rtol=1e-10, atol=0):
        odds, before = won.sum(1) / ((won + won.T) / np.add.outer(odds, odds)).sum(1), odds
    ratings = 400 * np.log10(odds)
    return 1500 + ratings - ratings.mean()


@pytest.mark.parametrize("seed", range(12))
def test_the_fit_agrees_with_zermelos_iteration(seed):
    chance, players = random.Random(seed), 2 + seed
    pairings = []
    for pair in combinations(range(players), 2):
        games = chance.choice([0, 1, 2, 20]) if pairings else 4
        points = chance.choice([0, games, chance.randint(0, 2 * games) / 2])
        pairings.append((*pair, points, games, chance.randint(min(games, 1), games)))
    ratings, _ = fitted(players, pairings)
    assert ratings == pytest.approx(by_zermelos_iteration(players, pairings), abs=0.01)


def test_two_players_have_the_textbook_rating_and_margin():
    games = 100 - PRIOR_DRAWS  # which with the prior makes 75 points of 100
    ratings, margins = fitted(2, [(0, 1, 75 - PRIOR_DRAWS / 2, games, games)])
    assert ratings[0] - ratings[1] == pytest.approx(400 * np.log10(3))
    margin_of_the_lead = 1.96 * 400 / np.log(10) / np.sqrt(100 * 0.75 * 0.25)
    assert margins == pytest.approx([margin_of_the_lead / 2] * 2)


@pytest.mark.parametrize(("players", "games"), [(2, 1), (2, 10**6), (40, 2), (40, 10**4)])
def test_players_that_always_beat_the_next_have_finite_ratings_in_order(players, games):
    pairings = [(*pair, games, games, games) for pair in combinations(range(players), 2)]
    ratings, margins = fitted(players, pairings)
    assert np.isfinite(margins).all() and (np.diff(ratings) < 0).all()
    assert ratings + ratings[::-1] == pytest.approx(3000)


def coverage(players, games, spread, repeaters=0, draws=0.0, arenas=150):
    """How often a margin holds the true rating. Two `repeaters` play the same two games over."""
    chance, held = random.Random(1), []
    for _ in range(arenas):
        truth = np.array([chance.gauss(0, spread) for _ in range(players)])
        pairings = []
        for one, other in combinations(range(players), 2):
            expected = 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
            drawn = draws * 2 * min(expected, 1 - expected)
            odds = [expected - drawn / 2, drawn, 1 - expected - drawn / 2]
            distinct = 2 if other < repeaters else games
            points = sum(chance.choices([1, 0.5, 0], odds, k=distinct)) * games / distinct
            pairings.append((one, other, points, games, distinct))
        ratings, margins = fitted(players, pairings)
        held.extend(abs(ratings - 1500 - truth + truth.mean()) <= margins)
    return np.mean(held)


@pytest.mark.parametrize(
    ("players", "games", "spread", "repeaters"),
    [(3, 20, 150, 0), (8, 2, 200, 0), (8, 10, 600, 0), (8, 20, 200, 4), (8, 20, 200, 8)],
)
def test_a_margin_holds_the_true_rating_95_times_in_100(players, games, spread, repeaters):
    assert 0.93 < coverage(players, games, spread, repeaters) < 0.985


def test_draws_only_make_a_margin_safer():
    assert coverage(8, 10, 200, draws=0.6) > 0.95
