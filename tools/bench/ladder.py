"""How often players of several strengths earn each star on the ladder.

For the long run of a few characters alone: python -m tools.bench.ladder sloth ram
"""

import sys
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from statistics import mean
from typing import TYPE_CHECKING

from engine.bots.arena import Bout
from engine.chance import Chance
from engine.features.ladder.characters import CHARACTERS, Character
from engine.features.ladder.gomoku_habits import BUILDING, SPOILING, appeals
from engine.players.foresight import by_instinct, look_ahead
from engine.rules.gomoku import Gomoku, cells_of
from engine.rules.match import Match

from ..tuning.gomoku.proofs import Prover
from .search.matches import Contestant, level, score_of

if TYPE_CHECKING:
    from engine.rules.game import Position

SECONDS = 0.02  # for each searched move, on either side
HORIZONS = (2, 4)
GOMOKU_BLUR = 8  # how far a stand-in may overrate a square: two windows with a pair of its own
FIRST_GAME = 1_000_000  # the characters and their goals were tuned on other seeds
# Attempts in the short run and in the long one. Small games are quick, and their margins narrow.
ATTEMPTS = {True: (1000, 4000), False: (20, 200)}
TOP_LEVEL_SHARE = 4  # it makes a quarter as many

Row = tuple[float, ...]  # the share of each stand-in, their mean, and the top level's share


def run(long: bool, kinds: Collection[str] = ()) -> None:
    """Of those characters, or of all."""
    rungs = [rung for rung, each in enumerate(CHARACTERS) if each.kind in kinds or not kinds]
    print("The share of attempts that meet the goal, by how far the player looks ahead")
    print(f"{'':12} star  random 2 moves 4 moves    mean     top")
    tables = []
    with ProcessPoolExecutor() as pool:
        for rung, rows in zip(rungs, pool.map(partial(table, long=long), rungs)):
            tables.append(rows)
            show(CHARACTERS[rung], rows)
    print(*verdicts(tables), sep="\n")


def show(character: Character, rows: list[Row]) -> None:
    for star, row in zip(character.stars, rows):
        figures = " ".join(f"{share:7.1%}" for share in row)
        print(f"{character.kind:12} {star:4} {figures}  {character.goal(star).text()}", flush=True)


def verdicts(tables: list[list[Row]]) -> list[str]:
    def gets_harder(rows: list[Row]) -> bool:
        """By the stand-ins' mean, and where that cannot tell, by the top level."""
        return all(earlier[-2:] > later[-2:] for earlier, later in pairwise(rows))

    claims = {
        "Every star was earned": all(any(row) for rows in tables for row in rows),
        "Each character is harder than the last": gets_harder([rows[0] for rows in tables]),
        "Each star is harder than the one before": all(map(gets_harder, tables)),
    }
    return [f"{claim}: {'yes' if holds else 'not shown'}" for claim, holds in claims.items()]


def table(rung: int, long: bool) -> list[Row]:
    """A row for each of the character's stars."""
    character = CHARACTERS[rung]
    attempts = ATTEMPTS[character.game.is_small][long]
    columns = [successes(character, player, attempts) for player in STAND_INS]
    top = successes(character, level("best", SECONDS), attempts // TOP_LEVEL_SHARE)
    return [(*shares, mean(shares), best) for *shares, best in zip(*columns, top)]


def successes(character: Character, player: Contestant, attempts: int) -> list[float]:
    """For each star. Those that have the same side are judged on the same games."""
    game_numbered = cache(partial(play, character, player))
    return [success(character, star, game_numbered, attempts) for star in character.stars]


def success(
    character: Character, star: int, game_numbered: Callable[[int], Match], attempts: int
) -> float:
    goal, side, met = character.goal(star), character.side_for(star), 0
    for attempt in range(attempts):
        first = FIRST_GAME + 2 * goal.games * attempt + "XO".index(side)
        numbers = range(first, first + 2 * goal.games, 2)
        met += all(goal.counts(game_numbered(number), side) for number in numbers)
    return met / attempts


def play(character: Character, player: Contestant, number: int) -> Match:
    """The player is X in a game with an even number."""
    bouts: list[Bout] = []
    rival = as_contestant(character)
    score_of(character.game, player, rival, range(number, number + 1), bouts.append)
    return bouts[0].match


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
        if isinstance(game, Gomoku):
            return look_ahead_in_gomoku(game, position, Chance(seed), plies)
        return look_ahead(game, position, by_instinct(game, position, Chance(seed)), plies)

    return move


def look_ahead_in_gomoku(game: Gomoku, position: "Position", chance: Chance, plies: int) -> int:
    """It sees just as far, but is quick on 225 squares. Its hunches are the characters' own."""
    mine, theirs = position
    prover, turns, appeal = Prover(), plies // 2, appeals(position, BUILDING, SPOILING)
    if winning := prover.run_of_fours(mine, theirs, turns):
        return cells_of(winning)[0]
    noticed = sorted({*game.natural_moves(position), *appeal})
    liked = sorted(noticed, key=lambda cell: -appeal.get(cell, 0) - GOMOKU_BLUR * chance.random())
    return next(
        cell
        for reach in range(turns, -1, -1)
        for cell in liked
        if not prover.wins(theirs, mine | 1 << cell, reach)
    )


STAND_INS = (level("easy"), *map(looking_ahead, HORIZONS))

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - {each.kind for each in CHARACTERS}:
        sys.exit(f"nobody on the ladder is called {min(unknown)!r}")
    run(True, sys.argv[1:])
