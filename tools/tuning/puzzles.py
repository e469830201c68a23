"""Generates the puzzles, the same ones every time, and writes their module.

python -m tools.tuning.puzzles engine/app/coach/puzzle_set.py
"""

import argparse
import hashlib
import sys
from itertools import islice
from pathlib import Path

from engine.app.coach.progress import ID_LENGTH
from engine.chance import Chance
from engine.rules import Game, format_moves, make_game, replay

from .find_puzzles import Puzzle, forced_win_puzzles, shape, small_puzzles

SEED = 1
SMALL_PACK = 30
# How many puzzles a big game gets, by the number of plies to the win.
FORCED_WINS = {"4x4": {3: 18, 5: 12}, "5x5": {3: 12, 5: 14, 7: 4}, "ultimate": {3: 16, 5: 14}}

HEADER = '''"""Written by tools/tuning/puzzles.py. A row is id/moves/solution|solution|..."""

# ruff: noqa: E501
PUZZLES = {'''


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path)
    module = parser.parse_args().module
    lines = [HEADER]
    for pack, rows in (
        small_packs() | {name: forced_win_pack(name) for name in FORCED_WINS}
    ).items():
        lines += [f'    "{pack}": (', *(f'        "{text}",' for text in rows), "    ),"]
    module.write_text("\n".join([*lines, "}", ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
