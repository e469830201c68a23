"""The positions of the 3×3 board up to symmetry, each as (the mover's cells, the other side's).

A line ends the game whether it wins or loses, so Classic and Reverse have the same ones. They are
numbered with the 627 unfinished ones first, in order of their marks, and the 138 endings after.
"""

from engine.rules.catalog import make_game
from engine.rules.symmetry import symmetries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position
    from engine.rules.symmetry import Symmetry

CELLS = 9
_ALL = (1 << CELLS) - 1


def _images(symmetry: "Symmetry") -> "list[int]":
    """Of every set of cells, by its bits."""
    images = [0]
    for target in symmetry:
        images += [bits | 1 << target for bits in images]
    return images


_IMAGES = [_images(symmetry) for symmetry in symmetries(3)]


def _least_under(bits: int) -> "list[list[int]]":
    """The symmetries that give those cells their least image. Mostly there is just one."""
    least = min([each[bits] for each in _IMAGES])
    return [each for each in _IMAGES if each[bits] == least]


def _explore() -> "tuple[list[int], list[list[int]]]":
    """Positions are packed into one number here, since the page and the workers wait for this."""
    board = make_game("classic")
    unfinished, seen = [0], {0}
    endings: "list[int]" = []
    turns: "dict[int, list[list[int]]]" = {}
    children = []
    for packed in unfinished:
        mine, theirs = packed & _ALL, packed >> CELLS
        row = [-1] * CELLS
        for cell in range(CELLS):
            if not (mine | theirs) >> cell & 1:
                moved = mine | 1 << cell
                if moved not in turns:
                    turns[moved] = _least_under(moved)
                child = _ALL << CELLS
                for each in turns[moved]:
                    image = each[moved] << CELLS | each[theirs]
                    if image < child:
                        child = image
                row[cell] = child
                if child not in seen:
                    seen.add(child)
                    is_open = board.outcome((theirs, moved)) is None
                    (unfinished if is_open else endings).append(child)
        children.append(row)
    return unfinished + endings, children


_packed, _children = _explore()
_NUMBERS = {packed: number for number, packed in enumerate(_packed)}

POSITIONS = [(packed & _ALL, packed >> CELLS) for packed in _packed]
OPEN = len(_children)
# For each unfinished position: the one after each move, or -1 where the cell is taken.
CHILDREN = [[_NUMBERS.get(child, -1) for child in row] for row in _children]
MOVES = [[cell for cell in range(CELLS) if row[cell] >= 0] for row in CHILDREN]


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
