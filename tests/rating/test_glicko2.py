from functools import cache, partial
from statistics import mean

import pytest
from glicko2 import math as oracle
from hypothesis import given
from hypothesis import strategies as st

from engine.players import LEARNT_GAMES
from engine.players.perfect import best_moves
from engine.rating.anchors import ANCHORS, anchored_rating
from engine.rating.glicko2 import UNRATED, expected_score, update
from engine.rules.catalog import game_from_key

ratings = st.tuples(st.floats(0, 3000), st.floats(20, 350), st.floats(0.03, 0.1))


def test_the_worked_example_in_the_paper():
    games = [((1400, 30, 0.06), 1), ((1550, 100, 0.06), 0), ((1700, 300, 0.06), 0)]
    rating, deviation, volatility = update((1500, 200, 0.06), games)
    assert (round(rating, 2), round(deviation, 2)) == (1464.05, 151.52)
    assert round(volatility, 6) == 0.059996


def test_a_run_of_upsets_raises_volatility():
    rating, deviation, volatility = update((2200, 50, 0.06), [((2500, 50, 0.06), 1)] * 20)
    assert (round(rating, 3), round(deviation, 3)) == (2406.527, 46.328)
    assert round(volatility, 6) == 0.062809


def test_an_idle_period_only_widens_the_deviation_and_never_past_a_newcomers():
    assert update((1600, 50, 0.06), []) == (1600, pytest.approx(51.075, abs=0.001), 0.06)
    assert update(UNRATED, []) == UNRATED


@given(ratings, ratings)
def test_a_better_result_gives_a_higher_rating(player, opponent):
    loss, draw, win = (update(player, [(opponent, score)])[0] for score in (0, 0.5, 1))
    assert loss < draw < win
    assert loss < player[0] < win


@given(ratings, st.lists(st.tuples(ratings, st.sampled_from([0, 0.5, 1])), min_size=1, max_size=6))
def test_it_agrees_with_an_independent_library(player, games):
    def internal(rating):
        return oracle.rating_to_mu(rating[0]), oracle.rd_to_phi(rating[1])

    results = [(*internal(opponent), score) for opponent, score in games]
    theirs = oracle.update_rating(*internal(player), player[2], results, tau=0.5)
    ours = update(player, games)
    assert (*internal(ours), ours[2]) == pytest.approx(
        (theirs.mu, theirs.phi, theirs.sigma), abs=1e-4
    )


def test_an_absurd_mismatch_stays_finite():
    assert update((1e6, 50, 0.06), [((0, 50, 0.06), 0)])[0] < 1e6


@given(st.floats(500, 2500))
def test_the_anchored_rating_is_the_one_that_predicts_the_scores(rating):
    scores = {anchor: expected_score(rating, anchor) for anchor in ANCHORS["classic"].values()}
    assert anchored_rating(scores) == pytest.approx(rating, abs=0.02)


@pytest.mark.parametrize("key", LEARNT_GAMES)
def test_the_anchors_predict_their_exact_scores_against_win_or_block(key):
    game = game_from_key(key)

    @cache
    def score(choices, seat, position):
        if game.result(position):
            return {seat: 1, "draw": 0.5}.get(game.result(position), 0)
        cells = (choices if game.turn(position) == seat else game.sensible_moves)(position)
        return mean(score(choices, seat, game.after(position, cell)) for cell in cells)

    for name, choices in (("random", game.legal_moves), ("minimax", partial(best_moves, game))):
        predicted = expected_score(ANCHORS[key][name], ANCHORS[key]["blocker"])
        exact = mean(score(choices, seat, game.start) for seat in "XO")
        assert predicted == pytest.approx(exact, abs=0.001)
