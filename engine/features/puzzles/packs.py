"""The packs of puzzles. tools/tuning/puzzles.py finds them."""

import json

from engine.features.puzzles.puzzle import WIN, Puzzle
from engine.text import N_

_HOLD = N_("Find the only move that holds the draw.")
_FOUR = N_("Force four in a row within {turns} of your moves.")
# A pack's name, game, title and task, easiest first.
PACKS = (
    ("win", "classic", N_("Win in one"), N_("Win with this move.")),
    ("block", "classic", N_("Block"), N_("Stop {they} from winning next move.")),
    ("fork", "classic", N_("Fork"), N_("Make a fork: two ways to win at once.")),
    ("stop-fork", "classic", N_("Stop the fork"), N_("{they} is about to make a fork. Stop it.")),
    ("only-move", "classic", N_("The only move"), _HOLD),
    ("misere", "classic-misere", N_("Reverse"), _HOLD),
    ("vanishing", "vanishing", N_("Vanishing wins"), WIN),
    ("4x4", "4x4", N_("4×4 wins"), _FOUR),
    ("5x5", "5x5", N_("5×5 wins"), _FOUR),
    ("ultimate", "ultimate", N_("Ultimate wins"), WIN),
    (
        "gomoku",
        "gomoku",
        N_("Gomoku wins"),
        N_("Force five in a row within {turns} of your moves."),
    ),
)
# By pack, a row for each puzzle: id/moves/solution|solution|...
DATA_FILE = __file__.rpartition(".")[0] + ".json"
# By id, the replies of each puzzle of a big game.
REPLIES_FILE = __file__.rpartition("packs.")[0] + "refutation.json"

_puzzles: "list[PackPuzzle]" = []
_replies: "dict[str, dict[str, str]]" = {}


class PackPuzzle(Puzzle):
    def __init__(self, pack: "tuple[str, str, str, str]", number: int, of: int, row: str) -> None:
        self.pack, game_key, self.pack_title, self.task = pack
        self.number, self.pack_size = number, of
        self.id, moves, solution = row.split("/")
        super().__init__(game_key, moves, solution)

    def replies(self) -> "dict[str, str]":
        if not _replies:
            with open(REPLIES_FILE) as file:
                _replies.update(json.load(file))
        return _replies[self.id]


def all_puzzles() -> "list[PackPuzzle]":
    if not _puzzles:
        with open(DATA_FILE) as file:
            data = json.load(file)
        for pack in PACKS:
            rows = data[pack[0]]
            _puzzles.extend([PackPuzzle(pack, n + 1, len(rows), row) for n, row in enumerate(rows)])
    return _puzzles
