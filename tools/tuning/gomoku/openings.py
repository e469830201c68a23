"""Finds and measures Gomoku's balanced openings: python -m tools.tuning.gomoku.openings

A few marks are scattered near the centre. An opening stays if a long search calls it level, and if
games from it then turn out even. The file reports further games, which had no say in the choice.
"""

import sys
from collections.abc import Iterator

import numpy as np

from engine.rules import format_moves, make_game, replay
from engine.rules.gomoku import SIZE
from engine.rules.symmetry import symmetries
from engine.rules.threats import threats_in
from engine.search.gomoku.network import SCALE, WEIGHTS

from ...checkout import ROOT
from ..tables import Array
from .board import State, state_for
from .search import think
from .self_play import result_from, scatter

FILE = ROOT / "engine" / "rules" / "gomoku_openings.txt"
GAME = make_game("gomoku")
OPENINGS, SEED = 100, 2
LEVEL, LOOKS = 0.15 * SCALE, (3000, 100_000)  # the most that either side leads, after such work
GAME_WORK, GAMES, MOST_UNEVEN = 4000, 30, 0.12
_MARGIN = 6


def candidates(state: State, random: np.random.Generator) -> Iterator[Array]:
    """No two are the same pattern, however it is turned or moved."""
    seen = set()
    while True:
        moves = scatter(state, int(random.integers(3, 6)), _MARGIN, random)
        pattern = min(_pattern(np.array(turn)[moves]) for turn in symmetries(SIZE))
        if pattern not in seen and not threats_in(GAME, replay(GAME, moves.tolist())):
            seen.add(pattern)
            if all(abs(think(state, len(moves), work)[0]) < LEVEL for work in LOOKS):
                yield moves


def _pattern(moves: Array) -> tuple[int, ...]:
    rows, columns = divmod(moves, SIZE)
    cells = (rows - rows.min()) * SIZE + columns - columns.min()
    return (*sorted(cells[::2]), *sorted(cells[1::2]))


def score_from(state: State, moves: Array, games: int, random: np.random.Generator) -> float:
    return float(np.mean([result_from(state, moves, GAME_WORK, random) for _ in range(games)]))


def main() -> None:
    state, random = state_for(np.loadtxt(WEIGHTS)), np.random.default_rng(SEED)
    kept = []
    for moves in candidates(state, random):
        if abs(score_from(state, moves, GAMES, random) - 0.5) <= MOST_UNEVEN:
            kept.append(moves)
            print(f"{len(kept)} of {OPENINGS}", file=sys.stderr)
        if len(kept) == OPENINGS:
            break
    scores = np.array([score_from(state, moves, GAMES, random) for moves in kept])
    low, high = np.percentile(scores, (10, 90))
    centre = score_from(state, np.array([SIZE * SIZE // 2]), 10 * GAMES, random)
    lines = [
        "# Written by `python -m tools.tuning.gomoku.openings`.",
        f"# In {GAMES} more games from each, X scored {scores.mean():.1%} in all, and"
        f" from {low:.0%} to {high:.0%} in the middle four fifths.",
        f"# In {10 * GAMES} games from the centre of an empty board, X scored {centre:.1%}.",
        *(format_moves(GAME, moves.tolist()) for moves in kept),
    ]
    FILE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
