"""The puzzle of each day. tools/tuning/daily_puzzles.py finds them."""

from engine.features.puzzles.dates import day_of, iso_date, weekday_of
from engine.features.puzzles.puzzle import WIN, Puzzle
from engine.text import N_, _

# A line for each day, from a Monday: game/moves/solution|solution|.../made=replies|...
DATA_FILE = __file__.rpartition(".")[0] + ".txt"
FIRST_MONDAY = day_of(2026, 11, 30)
_FIRST_DAY = day_of(2026, 12, 1)
_FEWEST_PAST_DAYS = 28
_FORCE_A_LINE = N_("Force {they} to make one within {turns} of their moves.")

_rows: "list[bytes]" = []


class DailyPuzzle(Puzzle):
    def __init__(self, day: int, row: str) -> None:
        game_key, moves, solution, self._replies = row.split("/")
        super().__init__(game_key, moves, solution)
        self.day, self.id = day, iso_date(day)
        self.task = _FORCE_A_LINE if self.start().game.misere else WIN

    def replies(self) -> "dict[str, str]":
        pairs = [each.partition("=") for each in self._replies.split("|")]
        return {made: replies for made, _sign, replies in pairs}


def puzzle_of_the_day(day: int) -> DailyPuzzle:
    """The same on every device. The list is of whole weeks, and goes round."""
    if not _rows:
        with open(DATA_FILE, "rb") as file:
            _rows.extend(file.read().strip().split(b"\n"))
    return DailyPuzzle(day, _rows[(day - FIRST_MONDAY) % len(_rows)].decode().strip())


def first_day(today: int) -> int:
    """The earliest that can be opened. Those before it would be the puzzles still to come."""
    return max(min(_FIRST_DAY, today - _FEWEST_PAST_DAYS), 0)


def difficulty(day: int) -> str:
    return _("Difficulty {n} of 7", n=weekday_of(day) + 1)
