"""Vanishing, solved: how long every position has to go with best play, if there were no limit.

A position is its marks' cells, oldest first, turned so that they come first in counting order.
The file has a line for each number of marks and each first cell, and there a letter for each way
to place the other marks. tools/tuning/tablebase.py writes it.
"""

from engine.rules.symmetry import symmetries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.rules.game import Game, Position

DATA_FILE = __file__.rpartition(".")[0] + ".txt"
FIRST_CELLS = (0, 1, 4)  # a corner, an edge and the centre
NO_END, OVER = ord("."), ord("a")  # b is one move from the end, and so on

_lines: "list[bytes]" = []


def place_of(cells: "Sequence[int]") -> "tuple[int, int]":
    """The line and the column."""
    turned = min([[turn[cell] for cell in cells] for turn in symmetries(3)])
    column = 0
    for count in range(1, len(turned)):
        skipped = len([cell for cell in turned[:count] if cell < turned[count]])
        column = column * (9 - count) + turned[count] - skipped
    return (3 * len(cells) - 2 + FIRST_CELLS.index(turned[0]) if cells else 0), column


def plies_left(game: "Game", position: "Position") -> "int | None":
    plies = moves_to_end(position[3:])
    # The loser can put the end off for just that long, and no longer.
    return None if plies is None or game.moves_made(position) + plies > game.move_limit else plies


def moves_to_end(cells: "Sequence[int]") -> "int | None":
    """Odd if the mover wins, even if the other side does, and None if neither can."""
    if not _lines:
        with open(DATA_FILE, "rb") as file:
            _lines.extend(file.read().split())
    line, column = place_of(cells)
    letter = _lines[line][column] if column < len(_lines[line]) else NO_END
    return None if letter == NO_END else letter - OVER
