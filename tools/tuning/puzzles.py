"""Generates the puzzles, the same ones every time, and writes their data files.

python -m tools.tuning.puzzles
"""

import hashlib
import json
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from engine.chance import Chance
from engine.features.puzzles.packs import DATA_FILE, REPLIES_FILE, all_puzzles
from engine.features.puzzles.refutation import STILL_WINS
from engine.features.puzzles.solved import ID_LENGTH
from engine.rules import Game, cell_name, format_moves, make_game, parse_moves, replay
from engine.rules.match import Match

from .find_puzzles import Moves, Puzzle, forced_win_puzzles, refutation, shape, small_puzzles
from .gomoku import puzzles as gomoku_puzzles
from .gomoku.proofs import Prover

if TYPE_CHECKING:
    from engine.rules.game import Position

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


def gomoku_pack() -> list[str]:
    game, rows = gomoku_puzzles.GAME, json.loads(Path(DATA_FILE).read_bytes()).get("gomoku", [])
    kept = [tuple(parse_moves(game, each.split("/")[1])) for each in rows]
    return [row(game, puzzle) for puzzle in gomoku_puzzles.pack(kept, Chance(SEED))]


def replies(start: Match, lines: list[Moves]) -> dict[str, str]:
    """To each wrong move at each of the solver's turns. The lines are whole move lists."""
    found = {}
    game, first, prover = start.game, len(start.moves), Prover()

    def reply_to(after: "Position", plies: int, line_ahead: Moves) -> str:
        if game is not gomoku_puzzles.GAME:
            return cell_name(game, refutation(game, after, plies))
        reply = gomoku_puzzles.refutation(prover, after, plies // 2, line_ahead)
        is_slower = plies and gomoku_puzzles.is_spare_four(prover, after)
        return cell_name(game, reply) + (STILL_WINS if is_slower else "")

    for moves in sorted({line[:n] for line in lines for n in range(first, len(line), 2)}):
        through = [line for line in lines if line[: len(moves)] == moves]
        position, plies = replay(game, moves), len(through[0]) - len(moves) - 1
        by_move = {
            cell_name(game, cell): reply_to(after, plies, through[0][len(moves) :])
            for cell in game.legal_moves(position)
            if all(line[len(moves)] != cell for line in through)
            and game.outcome(after := game.after(position, cell)) is None
        }
        for usual, _count in Counter(by_move.values()).most_common(1):
            others = [f"{move}:{reply}" for move, reply in by_move.items() if reply != usual]
            found[format_moves(game, moves[first:], " ")] = " ".join([usual, *others])
    return found


def write_replies() -> None:
    big = [puzzle for puzzle in all_puzzles() if not puzzle.start().game.is_small]
    text = json.dumps({each.id: replies(each.start(), each.lines()) for each in big}, indent=0)
    Path(REPLIES_FILE).write_text(text + "\n", encoding="ascii")


def main() -> None:
    packs = small_packs() | {name: forced_win_pack(name) for name in FORCED_WINS}
    packs["gomoku"] = gomoku_pack()
    Path(DATA_FILE).write_text(json.dumps(packs, indent=1) + "\n", encoding="ascii")
    write_replies()


if __name__ == "__main__":
    main()
