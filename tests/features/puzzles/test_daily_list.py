"""The list of daily puzzles: its shape, and each puzzle against a search by the plain rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

import pytest

from engine.chance import Chance
from engine.features.puzzles.dates import date_of, day_of
from engine.features.puzzles.day_screen import DayScreen
from engine.features.puzzles.days import DATA_FILE, FIRST_MONDAY, puzzle_of_the_day
from engine.features.puzzles.packs import all_puzzles
from engine.rules import game_from_key
from tests.support.headless import Browser
from tests.support.puzzles import check_forced_win, images, stages, turns_of
from tools.tuning import daily_puzzles

ROWS = Path(DATA_FILE).read_text("ascii").splitlines()


@cache
def weeks():
    days = [puzzle_of_the_day(FIRST_MONDAY + n) for n in range(len(ROWS))]
    return [days[monday : monday + 7] for monday in range(0, len(days), 7)]


def every_day():
    return [puzzle for week in weeks() for puzzle in week]


def test_it_lasts_a_year_from_2027_in_whole_weeks_and_then_goes_round():
    assert date_of(FIRST_MONDAY).weekday() == 0 and len(ROWS) % 7 == 0
    assert FIRST_MONDAY + len(ROWS) >= day_of(2027, 1, 1) + 53 * 7
    for rounds in (-1, 1):
        assert puzzle_of_the_day(FIRST_MONDAY + rounds * len(ROWS)).lines() == weeks()[0][0].lines()


def test_no_two_puzzles_are_alike_under_symmetry_in_the_days_or_the_packs():
    seen = set()
    for puzzle in all_puzzles() + every_day():
        turned = images(puzzle.start())
        assert not turned & seen, puzzle.id
        seen |= turned


def test_the_game_changes_every_day_and_every_week_has_ultimate():
    boards = [puzzle.start().game.name for puzzle in every_day()]
    assert all(first != second for first, second in pairwise(boards + boards[:1]))
    for monday in range(0, len(boards), 7):
        week = Counter(boards[monday : monday + 7])
        assert "ultimate" in week and max(week.values()) <= 2
    games = [{each.start().game.key for each in some} for some in (all_puzzles(), every_day())]
    assert games[0] - games[1] == {"gomoku"}  # the days were fixed before it came


def difficulty(puzzle):
    """The moves to the win, and then the odds against guessing all but the last of them."""
    chances = {}
    for match, left in sorted(stages(puzzle), key=lambda stage: stage[1]):
        onward = [chance for moves, chance in chances.items() if moves[:-2] == match.moves]
        chances[match.moves] = Fraction(sum(onward), len(match.legal_moves())) if left > 1 else 1
    return turns_of(puzzle), 1 / chances[puzzle.start().moves]


@pytest.mark.slow
def test_every_puzzle_of_a_weekday_is_harder_than_any_of_the_weekday_before():
    by_weekday = [[difficulty(week[n]) for week in weeks()] for n in range(7)]
    assert [{turns for turns, _ in each} for each in by_weekday] == [
        {n} for n in (2, 2, 3, 3, 4, 4, 5)
    ]
    assert all(max(easier) < min(harder) for easier, harder in pairwise(by_weekday))


def test_few_first_moves_are_right():
    for puzzle in every_day():
        start = puzzle.start()
        answers = {line[len(start.moves)] for line in puzzle.lines()}
        assert len(answers) <= min(2, len(start.legal_moves()) / 3)


def check(puzzles):
    tab = Browser().open("?screen=challenges")
    for puzzle in puzzles:
        board = DayScreen(tab.app.features.loaded["puzzles"], puzzle, False)
        board.open()
        tab.catch_up()  # with any tablebase that it needs
        check_forced_win(board)


@pytest.mark.slow
def test_a_sample_is_proven_by_the_plain_rules():
    """One of each game, and one of each weekday."""
    shuffled = Chance(1).shuffled(every_day())
    check({puzzle.start().game: puzzle for puzzle in shuffled}.values())
    check({puzzle.day % 7: puzzle for puzzle in shuffled}.values())


@pytest.mark.long
@pytest.mark.parametrize("weekday", range(7))
def test_all_are_proven_by_the_plain_rules(weekday):
    check([week[weekday] for week in weeks()])


def test_it_is_what_the_generator_writes():
    monday = daily_puzzles.WEEK[0]
    for game in map(game_from_key, monday.games):
        found = daily_puzzles.puzzles_for(monday, game, daily_puzzles.pack_shapes())
        assert {daily_puzzles.row(game, puzzle) for puzzle in islice(found, 2)} < set(ROWS[::7])
