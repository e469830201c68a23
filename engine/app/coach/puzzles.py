"""The puzzles, their packs, and the puzzle of the day."""

from engine.app.coach.puzzle_set import PUZZLES
from engine.app.match import Match
from engine.chance import Chance
from engine.rules.catalog import game_from_key
from engine.rules.notation import parse_moves

# A pack's name, game, title and task, easiest first.
PACKS = (
    ("win", "classic", "Win in one", "Win with this move."),
    ("block", "classic", "Block", "Stop {they} from winning next move."),
    ("fork", "classic", "Fork", "Make a fork: two ways to win at once."),
    ("stop-fork", "classic", "Stop the fork", "{they} is about to make a fork. Stop it."),
    ("only-move", "classic", "The only move", "Find the only move that holds the draw."),
    ("misere", "classic-misere", "Misère", "A line loses. Find the only move that holds the draw."),
    ("4x4", "4x4", "4×4 wins", "Force four in a row within {turns} moves of your own."),
    ("5x5", "5x5", "5×5 wins", "Force four in a row within {turns} moves of your own."),
    ("ultimate", "ultimate", "Ultimate wins", "Win the game within {turns} moves of your own."),
)
_TOO_EASY_FOR_A_DAY = ("win", "block")
_DAILY_ORDER_SEED = 1


class Puzzle:
    """Cheap to make: the moves are read only when it is opened."""

    def __init__(self, pack: "tuple[str, str, str, str]", number: int, row: str) -> None:
        self.pack, self._game_key, self.pack_title, self.task = pack
        self.number = number
        self.id, self._moves, self._solution = row.split("/")

    def start(self) -> Match:
        game = game_from_key(self._game_key)
        return Match(game, parse_moves(game, self._moves))

    def lines(self) -> "list[tuple[int, ...]]":
        """Every way to solve it, as whole move lists. Each right move meets one best defence."""
        game = game_from_key(self._game_key)
        return [
            tuple(parse_moves(game, self._moves + " " + line)) for line in self._solution.split("|")
        ]


def all_puzzles() -> "list[Puzzle]":
    return [
        Puzzle(pack, index + 1, row) for pack in PACKS for index, row in enumerate(PUZZLES[pack[0]])
    ]


def next_unsolved(pack: "list[Puzzle]", solved: "set[str]") -> Puzzle:
    return ([puzzle for puzzle in pack if puzzle.id not in solved] or pack)[0]


def day_number(year: int, month: int, day: int) -> int:
    """Days since the start of 1970. MicroPython has no datetime."""
    if month < 3:  # with the year starting in March, a leap day comes last
        year, month = year - 1, month + 12
    before_year = 365 * year + year // 4 - year // 100 + year // 400
    return before_year + (153 * (month - 3) + 2) // 5 + day - 719469


def puzzle_of_the_day(puzzles: "list[Puzzle]", day: int) -> Puzzle:
    """The same on every device, with no repeat until all have had their day."""
    pool = [puzzle for puzzle in puzzles if puzzle.pack not in _TOO_EASY_FOR_A_DAY]
    return Chance(_DAILY_ORDER_SEED).shuffled(pool)[day % len(pool)]
