"""Matched's moves, and the scale that it stands on."""

import itertools

import pytest

from engine.chance import Chance
from engine.players.levels import RATED_GAMES
from engine.players.scale import level_rating, skill_at, span_of
from engine.rules import game_from_key
from engine.rules.match import Match
from engine.search.service import level_move

GAMES = [game_from_key(key) for key in RATED_GAMES]
each_game = pytest.mark.parametrize("game", GAMES, ids=RATED_GAMES)


def rated_move(match, rating, seed, clock=lambda: 0):
    return level_move(f"rated:{rating}", match, 1, Chance(seed), clock)


def random_positions(game, games):
    chance = Chance(5)
    for _game in range(games):
        match = Match(game)
        while not match.result:
            yield match
            match = match.played(chance.choice(game.natural_moves(match.position)))


def wins_in_one(match):
    return [cell for cell in match.legal_moves() if match.played(cell).result == match.turn]


@each_game
def test_the_scale_runs_through_every_mind_from_easy_to_the_top_level(game):
    lowest, highest = span_of(game)
    skills = [skill_at(game, rating) for rating in range(lowest, highest + 1)]
    assert skills == sorted(set(skills))
    assert (skills[0], skills[-1]) == (0, len(game.minds) - 1)
    assert lowest < 1000 and highest > 1800
    named = [level_rating(game, level) for level in ("easy", "medium", "hard", "best")]
    shares = [level_rating(game, str(share)) for share in range(101)]
    for ratings in (named, shares):
        assert ratings == sorted(ratings) and ratings[-1] == highest
        # Where its weakest mind already looks ahead, Easy is weaker still.
        assert 0 < ratings[0] < lowest if game.minds[0].sight else ratings[0] == lowest


@each_game
def test_it_takes_a_win_in_one_from_710_and_gives_none_away_from_1000(game):
    chance, taken, saved = Chance(1), 0, 0
    for seed, match in enumerate(random_positions(game, max(12, 2 * game.size))):
        if wins := wins_in_one(match):
            taken += 1
            for rating in (710, 710 + chance.below(span_of(game)[1] - 710)):
                assert rated_move(match, rating, seed) in wins
        elif len(match.moves) > 40 or not game.is_positional:
            moves = match.legal_moves()
            afters = [(cell, game.after(match.position, cell)) for cell in moves]
            safe = [
                c for c, after in afters if not game.ending_moves(after, game.legal_moves(after))
            ]
            if 0 < len(safe) < len(moves):
                saved += 1
                for rating in (1000, 1000 + chance.below(1000)):
                    assert rated_move(match, rating, seed) in safe
    assert taken > 8 and saved > 8


@pytest.mark.parametrize(("key", "skill"), [("5x5", 6.5), ("ultimate", 9.5), ("gomoku", 5.5)])
def test_neither_the_clock_nor_earlier_searches_change_its_move(key, skill):
    game = game_from_key(key)
    rating = next(each for each in range(*span_of(game)) if skill_at(game, each) > skill)
    matches = list(itertools.islice(random_positions(game, 2), 2, 14))
    racing = itertools.count(step=10).__next__
    on_a_fast_device = [rated_move(match, rating, 3) for match in matches]
    on_a_slow_one = [rated_move(match, rating, 3, racing) for match in reversed(matches)]
    assert on_a_fast_device == on_a_slow_one[::-1]
