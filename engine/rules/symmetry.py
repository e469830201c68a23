"""The eight ways to turn or mirror a square board."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position

    Symmetry = tuple[int, ...]

_symmetries: "dict[int, list[Symmetry]]" = {}


def symmetries(size: int) -> "list[Symmetry]":
    """For each symmetry, the cell that every cell goes to. The identity comes first."""
    if size not in _symmetries:
        cells = range(size * size)
        quarter_turn = [cell % size * size + size - 1 - cell // size for cell in cells]
        mirror = [cell // size * size + size - 1 - cell % size for cell in cells]
        turns = [tuple(cells)]
        for _ in range(3):
            turns.append(tuple(quarter_turn[cell] for cell in turns[-1]))
        _symmetries[size] = turns + [tuple(mirror[cell] for cell in turn) for turn in turns]
    return _symmetries[size]


def transform(bits: int, symmetry: "Symmetry") -> int:
    moved = 0
    for target in symmetry:
        if bits & 1:
            moved |= 1 << target
        bits >>= 1
    return moved


def canonical(size: int, position: "Position") -> "tuple[Position, Symmetry]":
    """The least of a position's eight images, as (mover's, other's), and the symmetry to it.

    Images are ordered by the other player's cells first, so that like threats look alike.
    `symmetry.index(cell)` maps a cell of the image back to the real board.
    """
    images = [(transform(position[1], symmetry), symmetry) for symmetry in symmetries(size)]
    theirs = min(images)[0]
    mine, symmetry = min(
        (transform(position[0], symmetry), symmetry) for bits, symmetry in images if bits == theirs
    )
    return (mine, theirs), symmetry
