"""Random games of Gomoku.

Each side counts its marks in every row of five, four bits to a row, all in one integer. A count
starts at three, so a move is one addition, and five in a row shows as a top bit.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from engine.bots.playouts import Random
from engine.rules.game import Game
from engine.rules.gomoku import CELLS, FULL, SIZE, cells_of
from engine.rules.grid import lines_on

if TYPE_CHECKING:
    from engine.rules.game import Position

_ROWS = lines_on(SIZE, 5)
_ONES = sum(1 << 4 * index for index in range(len(_ROWS)))
_FIVES = 8 * _ONES


def _additions() -> list[int]:
    """For each cell, a one in every row that it is in."""
    additions = [0] * CELLS
    for index, row in enumerate(_ROWS):
        for cell in row:
            additions[cell] += 1 << 4 * index
    return additions


_ADDITIONS = _additions()


@lru_cache(1)  # a bot plays many games from one position
def _start(position: "Position") -> tuple[int, int, list[int]]:
    """Both sides' counts, and the addition of each empty square."""
    mine, theirs = (sum([_ADDITIONS[c] for c in cells_of(bits)], 3 * _ONES) for bits in position)
    return mine, theirs, [_ADDITIONS[cell] for cell in cells_of(FULL ^ position[0] ^ position[1])]


def winner(game: Game, position: "Position", random: Random) -> int | None:
    mine, theirs, empty = _start(position)
    take = empty.copy().pop
    for left in range(len(empty), 0, -1):
        mine, theirs = theirs, mine + take(int(random() * left))
        if theirs & _FIVES:
            return (len(empty) - left) % 2
    return None
