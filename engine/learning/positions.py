"""The positions of the 3×3 board up to symmetry, each as (the mover's cells, the other side's).

A line ends the game whether it wins or loses, so Classic and Reverse have the same ones. They are
numbered with the 627 unfinished ones first, in order of their marks, and the 138 endings after.
The page has no time to find them, so tools/tuning/positions.py writes them to a file.
"""

import json

from engine.rules.symmetry import symmetries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position
    from engine.rules.symmetry import Symmetry

CELLS = 9


def _images(symmetry: "Symmetry") -> "list[int]":
    """Of every set of cells, by its bits."""
    images = [0]
    for target in symmetry:
        images += [bits | 1 << target for bits in images]
    return images


_IMAGES = [_images(symmetry) for symmetry in symmetries(3)]

with open(__file__.rpartition(".")[0] + ".txt") as _file:
    _pairs, _children, _moves = [json.loads(_file.readline()) for _line in range(3)]

POSITIONS: "list[tuple[int, int]]" = [(mine, theirs) for mine, theirs in _pairs]
# For each unfinished position: the one after each move, or -1 where the cell is taken.
CHILDREN: "list[list[int]]" = _children
MOVES: "list[list[int]]" = _moves
OPEN = len(CHILDREN)
_NUMBERS = {theirs << CELLS | mine: number for number, (mine, theirs) in enumerate(POSITIONS)}


def locate(position: "Position") -> "tuple[int, Symmetry]":
    """A real position's number, and the symmetry that `rules.symmetry.canonical` gives for it.

    A real cell is `symmetry[cell]` in the numbered position, and `symmetry.index` leads back.
    """
    packed, symmetry = min(
        [
            (images[position[1]] << CELLS | images[position[0]], symmetry)
            for images, symmetry in zip(_IMAGES, symmetries(3))
        ]
    )
    return _NUMBERS[packed], symmetry
