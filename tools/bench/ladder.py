"""How often players of several strengths meet each goal on the ladder."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

from engine.chance import Chance
from engine.features.ladder.characters import CHARACTERS, DRAWS_TO_HOLD, Character
from engine.players.foresight import by_instinct, look_ahead
from engine.rules.match import Match

from .search.matches import Contestant, level, score_of

SECONDS = 0.02  # for each searched move, on either side
HORIZONS = (2, 4)
FIRST_GAME = 1_000_000  # the characters were tuned on other seeds
# Attempts in the short run and in the long one. Small games are quick, and their margins narrow.
ATTEMPTS = {True: (1000, 4000), False: (20, 200)}
TOP_LEVEL_SHARE = 4  # it makes a quarter as many


def run(long: bool) -> None:
    print("The share of attempts that meet the goal, by how far the player looks ahead")
    print(f"{'':30}  random  2 moves 4 moves   mean  top level")
    means = []
    with ProcessPoolExecutor() as pool:
        rows = pool.map(partial(successes, long=long), range(len(CHARACTERS)))
        for character, (*shares, top) in zip(CHARACTERS, rows):
            means.append(mean(shares))
            figures = " ".join(f"{share:7.1%}" for share in (*shares, means[-1], top))
            print(f"{character.kind:12} {character.game.key:17} {figures}", flush=True)
    is_rising = all(earlier > later for earlier, later in zip(means, means[1:]))
    print("Each is harder than the last." if is_rising else "Some are out of order, or too close.")


def successes(rung: int, long: bool) -> list[float]:
    """Of each stand-in, and then of the top level."""
    character = CHARACTERS[rung]
    attempts = ATTEMPTS[character.game.is_small][long]
    shares = [success(character, player, attempts) for player in STAND_INS]
    return [*shares, success(character, level("best", SECONDS), attempts // TOP_LEVEL_SHARE)]


def success(character: Character, player: Contestant, attempts: int) -> float:
    games, met = DRAWS_TO_HOLD if character.is_won_by_draws else 1, 0
    for attempt in range(attempts):
        first = FIRST_GAME + 2 * games * attempt + "XO".index(character.side)
        numbers = range(first, first + 2 * games, 2)
        score = score_of(character.game, player, as_contestant(character), numbers)
        met += not score.lost if character.is_won_by_draws else score.won
    return met / attempts


def as_contestant(character: Character) -> Contestant:
    def move(match: Match, seed: int) -> int:
        chance = Chance(seed + 1)
        cell = character.habitual_move(match, chance)
        if cell is None:
            return level(chance.choice(character.levels), SECONDS)(match, seed)
        return cell

    return move


def looking_ahead(plies: int) -> Contestant:
    """The same player in every game: it knows the rules, and has the game's hunches."""

    def move(match: Match, seed: int) -> int:
        game, position = match.game, match.position
        return look_ahead(game, position, by_instinct(game, position, Chance(seed)), plies)

    return move


STAND_INS = (level("easy"), *map(looking_ahead, HORIZONS))
