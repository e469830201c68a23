"""Generates the puzzles, the same ones every time, and writes their data file.

python -m tools.tuning.puzzles
"""

import hashlib
import json
import sys
from itertools import islice
from pathlib import Path

from engine.chance import Chance
from engine.features.puzzles.packs import DATA_FILE
from engine.features.puzzles.solved import ID_LENGTH
from engine.rules import Game, format_moves, make_game, replay

from .find_puzzles import Puzzle, forced_win_puzzles, shape, small_puzzles

SEED = 1
SMALL_PACK = 30
# How many puzzles a game gets, by the number of plies to the win.
FORCED_WINS = {
    "4x4": {3: 18, 5: 12},
    "5x5": {3: 12, 5: 14, 7: 4},
    "ultimate": {3: 16, 5: 14},
    "vanishing": {3: 12, 5: 12, 7: 6},
}


def row(game: Game, puzzle: Puzzle) -> str:
    """The id comes from the position, so saved progress outlives a change to the set."""
    name = f"{game.key} {shape(game, replay(game, puzzle.moves))}"
    puzzle_id = hashlib.sha256(name.encode()).hexdigest()[:ID_LENGTH]
    solution = "|".join(format_moves(game, line, " ") for line in puzzle.lines)
    return "/".join((puzzle_id, format_moves(game, puzzle.moves, " "), solution))


def small_packs() -> dict[str, list[str]]:
    packs = {}
    for game in (make_game("classic"), make_game("classic", misere=True)):
        for theme, puzzles in sorted(small_puzzles(game, Chance(SEED)).items()):
            fullest_first = sorted(puzzles[:SMALL_PACK], key=lambda puzzle: -len(puzzle.moves))
            packs[theme] = [row(game, puzzle) for puzzle in fullest_first]
    return packs


def forced_win_pack(name: str) -> list[str]:
    game, rows = make_game(name), []
    for plies, count in FORCED_WINS[name].items():
        print(f"{name}: {count} wins in {plies}", file=sys.stderr)
        puzzles = forced_win_puzzles(game, plies, Chance(SEED + plies))
        rows += [row(game, puzzle) for puzzle in islice(puzzles, count)]
    return rows


def main() -> None:
    packs = small_packs() | {name: forced_win_pack(name) for name in FORCED_WINS}
    Path(DATA_FILE).write_text(json.dumps(packs, indent=1) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
