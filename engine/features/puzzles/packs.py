"""The puzzles, their packs, and the puzzle of the day. tools/tuning/puzzles.py finds them."""

import json

from engine.chance import Chance
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.rules.notation import parse_moves
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import date

_HOLD = N_("Find the only move that holds the draw.")
_WIN = N_("Win within {turns} moves of your own.")
_FOUR = N_("Force four in a row within {turns} moves of your own.")
# A pack's name, game, title and task, easiest first.
PACKS = (
    ("win", "classic", N_("Win in one"), N_("Win with this move.")),
    ("block", "classic", N_("Block"), N_("Stop {they} from winning next move.")),
    ("fork", "classic", N_("Fork"), N_("Make a fork: two ways to win at once.")),
    ("stop-fork", "classic", N_("Stop the fork"), N_("{they} is about to make a fork. Stop it.")),
    ("only-move", "classic", N_("The only move"), _HOLD),
    ("misere", "classic-misere", N_("Reverse"), _HOLD),
    ("vanishing", "vanishing", N_("Vanishing wins"), _WIN),
    ("4x4", "4x4", N_("4×4 wins"), _FOUR),
    ("5x5", "5x5", N_("5×5 wins"), _FOUR),
    ("ultimate", "ultimate", N_("Ultimate wins"), _WIN),
)
# By pack, a row for each puzzle: id/moves/solution|solution|...
DATA_FILE = __file__.rpartition(".")[0] + ".json"
_TOO_EASY_FOR_A_DAY = ("win", "block")
_DAILY_ORDER_SEED = 1
_daily_order: "list[Puzzle]" = []
_ORDINAL_OF_1970 = 719_163

_puzzles: "list[Puzzle]" = []


class Puzzle:
    """Cheap to make: the moves are read only when it is opened."""

    def __init__(self, pack: "tuple[str, str, str, str]", number: int, of: int, row: str) -> None:
        self.pack, self._game_key, self.pack_title, self.task = pack
        self.number, self.pack_size = number, of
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
    if not _puzzles:
        with open(DATA_FILE) as file:
            data = json.load(file)
        for pack in PACKS:
            rows = data[pack[0]]
            _puzzles.extend([Puzzle(pack, n + 1, len(rows), row) for n, row in enumerate(rows)])
    return _puzzles


def day_number(day: "date") -> int:
    """As it is saved: counted from 1 January 1970."""
    return day.toordinal() - _ORDINAL_OF_1970


def puzzle_of_the_day(day: int) -> Puzzle:
    """The same on every device, with no repeat until all have had their day."""
    if not _daily_order:
        pool = [puzzle for puzzle in all_puzzles() if puzzle.pack not in _TOO_EASY_FOR_A_DAY]
        _daily_order.extend(Chance(_DAILY_ORDER_SEED).shuffled(pool))
    return _daily_order[day % len(_daily_order)]
