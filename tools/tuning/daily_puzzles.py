"""Generates the puzzles of the day, the same ones every time, and writes their data file.

python -m tools.tuning.daily_puzzles
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from math import inf
from pathlib import Path

from engine.chance import Chance
from engine.features.puzzles.days import DATA_FILE
from engine.features.puzzles.packs import all_puzzles
from engine.rules import Game, format_moves, game_from_key, replay
from engine.rules.match import Match

from .find_puzzles import Puzzle, natural_puzzles, shape
from .puzzles import replies

SEED = 2
EVERY_WEEK = "ultimate"
MOST_IN_A_WEEK = 2  # on one board
_CHOICES_TO_AN_ANSWER = 3  # at least, on the first move


@dataclass(frozen=True)
class Weekday:
    turns: int  # the solver's moves to the win
    odds: tuple[float, float]  # the least and most, against guessing them
    games: dict[str, int]  # how many puzzles each gives, which add up to the number of weeks


WEEK = (
    Weekday(2, (3, 5), {"classic-misere": 20, "vanishing": 28, "ultimate": 10}),
    Weekday(2, (6, inf), {"4x4": 32, "5x5": 21, "ultimate": 5}),
    Weekday(3, (8, 40), {"classic": 5, "vanishing": 28, "4x4": 10, "4x4-misere": 9, "ultimate": 6}),
    Weekday(3, (48, inf), {"4x4": 8, "5x5": 29, "ultimate": 21}),
    Weekday(4, (27, 140), {"vanishing": 32, "4x4-misere": 18, "ultimate": 8}),
    Weekday(4, (150, inf), {"4x4-misere": 11, "5x5": 25, "ultimate": 22}),
    Weekday(5, (500, inf), {"5x5": 28, "ultimate": 30}),
)

Entry = tuple[Game, Puzzle]
Shapes = set[tuple[str, tuple[int, ...]]]


def odds(game: Game, puzzle: Puzzle, made: tuple[int, ...] = ()) -> float:
    """Random moves solve it once in so many tries. The winning move itself is taken as seen."""
    through = [line[len(made) :] for line in puzzle.lines if line[: len(made)] == made]
    if len(through[0]) <= 2:
        return 1
    choices = len(game.legal_moves(replay(game, puzzle.moves + made)))
    steps = sorted({line[:2] for line in through})
    return choices / sum(1 / odds(game, puzzle, made + step) for step in steps)


def puzzles_for(weekday: Weekday, game: Game, seen: Shapes) -> Iterator[Puzzle]:
    plies = 2 * weekday.turns if game.misere else 2 * weekday.turns - 1
    for puzzle in natural_puzzles(game, plies, Chance(SEED + WEEK.index(weekday))):
        position, answers = replay(game, puzzle.moves), {line[0] for line in puzzle.lines}
        is_a_choice = len(game.legal_moves(position)) >= _CHOICES_TO_AN_ANSWER * len(answers)
        fits = weekday.odds[0] <= round(odds(game, puzzle), 6) <= weekday.odds[1]
        # Where marks leave the board, it can look the same with either side to move.
        passed = (position[1], position[0], *position[2:]) if game.move_limit else position
        looks = [(game.name, shape(game, each)) for each in (position, passed)]
        if is_a_choice and fits and seen.isdisjoint(looks):
            seen.add(looks[0])
            yield puzzle


def pack_shapes() -> Shapes:
    starts = [puzzle.start() for puzzle in all_puzzles()]
    return {(start.game.name, shape(start.game, start.position)) for start in starts}


def column(weekday: Weekday, seen: Shapes) -> list[Entry]:
    """That day's puzzle for each week."""
    entries = []
    for key, count in weekday.games.items():
        print(f"{key}: {count} wins in {weekday.turns}", file=sys.stderr)
        game = game_from_key(key)
        found = list(islice(puzzles_for(weekday, game, seen), count))
        if len(found) < count:
            raise SystemExit(f"{key} has only {len(found)} such puzzles")
        entries += [(game, puzzle) for puzzle in found]
    return entries


def faults(boards: list[str]) -> int:
    """Of a list of days, which goes round."""
    count = sum(first == second for first, second in pairwise(boards + boards[:1]))
    for monday in range(0, len(boards), 7):
        week = Counter(boards[monday : monday + 7])
        count += sum(max(times - MOST_IN_A_WEEK, 0) for times in week.values())
        count += EVERY_WEEK not in week
    return count


def arranged(columns: list[list[Entry]], chance: Chance) -> list[Entry]:
    """Day by day. Two weeks exchange a day's puzzles, unless that is worse, until all is well."""
    days = [entry for week in zip(*map(chance.shuffled, columns), strict=True) for entry in week]
    left = faults([game.name for game, _ in days])
    while left:
        one = chance.below(len(days))
        other = (one + 7 * chance.below(len(days) // 7)) % len(days)
        tried = list(days)
        tried[one], tried[other] = days[other], days[one]
        if (count := faults([game.name for game, _ in tried])) <= left:
            days, left = tried, count
    return days


def row(game: Game, puzzle: Puzzle) -> str:
    lines = [puzzle.moves + line for line in puzzle.lines]
    found = {} if game.is_small else replies(Match(game, puzzle.moves), lines)
    solution = "|".join(format_moves(game, line, " ") for line in puzzle.lines)
    refutations = "|".join(f"{made}={reply}" for made, reply in found.items())
    return "/".join((game.key, format_moves(game, puzzle.moves, " "), solution, refutations))


def main() -> None:
    seen = pack_shapes()
    days = arranged([column(weekday, seen) for weekday in WEEK], Chance(SEED))
    text = "".join(row(game, puzzle) + "\n" for game, puzzle in days)
    Path(DATA_FILE).write_text(text, encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
