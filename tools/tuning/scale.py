"""Fits Matched's skills to ratings, and rates the levels: python -m tools.tuning.scale [GAME...]

Players meet rivals about 200 points away, by the ratings so far, and one logistic fit to all those
games gives the next ratings. Wider gaps are left out, since draws make them add up to less. It
starts from the ratings in the file, so run it again until they settle.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.chance import Chance
from engine.players.levels import RATED_GAMES, instant_move
from engine.players.scale import DATA_FILE, STEPS_A_MIND
from engine.rating.glicko2 import SCALE, expected_score
from engine.rules import Game, game_from_key
from engine.rules.game import DRAW
from engine.rules.match import Match
from engine.search.choice import matched_move
from engine.search.service import level_move, tree_of
from engine.work import finish

GAP, ROUNDS = 200, 2
MEDIUM_RATING, LOWEST_RATING = 1000, 100
MIND_LIKE_MEDIUM = {"vanishing": 2, "5x5": 2, "ultimate": 3, "gomoku": 2}
SHARES = (25, 50, 75, 90)
QUICK_WORK = 3000
_BEND = 10  # points by which one step of skill is expected to differ from the next

Player = Callable[[Match, Chance], int]
Ratings = NDArray[np.float64]  # one for each step of skill


class Pairing(NamedTuple):
    stronger: float
    weaker: float
    points: float  # the stronger one's
    games: int


def at_skill(skill: float) -> Player:
    def move(match: Match, chance: Chance) -> int:
        game, position = match.game, match.position
        return finish(matched_move(game, position, skill, tree_of, time.process_time, chance))

    return move


def at_level(level: str) -> Player:
    """Among random moves the best ones matter little, so a quicker mind stands in for them."""

    def move(match: Match, chance: Chance) -> int:
        if level == "hard":
            return level_move(level, match, np.inf, chance, time.process_time)
        cell = instant_move(level, match.game, match.position, chance)
        quick = [mind for mind in match.game.minds if mind.work <= QUICK_WORK]
        return at_skill(len(quick) - 1)(match, chance) if cell is None else cell

    return move


def points_of(game: Game, ours: Player, theirs: Player, side: str, chance: Chance) -> float:
    match = Match(game)
    while not match.result:
        match = match.played((ours if match.turn == side else theirs)(match, chance))
    return 0.5 if match.result == DRAW else float(match.result == side)


def skill_for(rating: float, ratings: Ratings) -> float:
    return float(np.interp(rating, ratings, np.arange(len(ratings)))) / STEPS_A_MIND


def fit_ratings(game: Game, known: list[int], chance: Chance) -> Ratings:
    minds = game.minds
    steps = (len(minds) - 1) * STEPS_A_MIND + 1
    ratings = np.interp(np.linspace(0, 1, steps), np.linspace(0, 1, len(known)), known)
    pairings: list[Pairing] = []
    for _round in range(ROUNDS):
        for low in np.arange(ratings[0] - GAP / 2, ratings[-1] - GAP / 2 + 1, 25):
            stronger, weaker = skill_for(low + GAP, ratings), skill_for(low, ratings)
            work = np.interp(stronger, range(len(minds)), [mind.work for mind in minds])
            most = 150 if game.is_positional else 500  # its games take far longer
            pairs = int(most / 2 / (1 + work / 4) ** 0.55 + chance.random())
            players = at_skill(stronger), at_skill(weaker)
            points = sum(points_of(game, *players, side, chance) for side in "XO" * pairs)
            pairings.append(Pairing(stronger, weaker, points, 2 * pairs))
        ratings = _refitted(ratings, pairings)
        ratings += MEDIUM_RATING - ratings[MIND_LIKE_MEDIUM[game.key] * STEPS_A_MIND]
        print(game.key, ratings[::STEPS_A_MIND].round(), file=sys.stderr)
    return ratings


def _refitted(ratings: Ratings, pairings: list[Pairing]) -> Ratings:
    """Newton's method on the points that each step adds, which are held to change gradually."""
    steps = np.diff(ratings)

    def climbed(skill: float) -> Ratings:
        return np.clip(skill * STEPS_A_MIND - np.arange(len(steps)), 0, 1)

    spans = np.array([climbed(each.stronger) - climbed(each.weaker) for each in pairings])
    is_near = spans @ steps < 1.5 * GAP
    points, games = (np.array([each[at] for each in pairings]) * is_near for at in (2, 3))
    bends = np.diff(np.eye(len(steps)), axis=0) / _BEND
    for _step in range(30):
        expected = 1 / (1 + np.exp(-spans @ steps / SCALE))
        slope = spans.T @ (points - games * expected) / SCALE - bends.T @ bends @ steps
        curvature = spans.T * (games * expected * (1 - expected)) @ spans / SCALE**2
        steps = steps + np.linalg.solve(curvature + bends.T @ bends, slope) / 2
    return np.concatenate([[0], np.maximum(steps, 2).cumsum()])


def rate_level(game: Game, level: str, ratings: Ratings, chance: Chance) -> int:
    """The rating at which it scores a half. Each game moves its rival, by less and less."""
    games = 40 if game.is_positional and level.isdigit() else 400
    rating = float(np.interp(int(level), (0, 100), ratings[[0, -1]])) if level.isdigit() else 1400
    for number in range(games):
        met = float(np.clip(rating, ratings[0], ratings[-1]))
        rival = at_skill(skill_for(met, ratings))
        points = points_of(game, at_level(level), rival, "XO"[number % 2], chance)
        rating += 5 * SCALE * (points - expected_score(rating, met)) / (number + 3)
    return max(round(rating), LOWEST_RATING)


def scale_of(game: Game, known: list[int]) -> dict[str, Any]:
    chance = Chance(1)
    ratings = fit_ratings(game, known, chance)
    shares = [[share, rate_level(game, str(share), ratings, chance)] for share in SHARES]
    easy = rate_level(game, "0", ratings, chance) if game.minds[0].sight else round(ratings[0])
    return {
        "ratings": [round(rating) for rating in ratings],
        "medium": MEDIUM_RATING,
        "hard": game.level_ratings.get("hard") or rate_level(game, "hard", ratings, chance),
        "shares": [[0, easy], *shares, [100, round(ratings[-1])]],
    }


def main(keys: list[str]) -> None:
    path = Path(DATA_FILE)
    for key in keys or RATED_GAMES:
        known = json.loads(path.read_text()).get(key, {}).get("ratings", [400, 2000])
        scale = scale_of(game_from_key(key), known)
        scales = json.loads(path.read_text()) | {key: scale}
        rows = [f"{json.dumps(name)}: {json.dumps(scales[name])}" for name in sorted(scales)]
        path.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1:])
