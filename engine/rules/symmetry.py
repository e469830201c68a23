"""The eight ways to turn or mirror a square board."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Game, Position

    Symmetry = tuple[int, ...]

_symmetries: "dict[int, list[Symmetry]]" = {}


def symmetries(size: int) -> "list[Symmetry]":
    """For each symmetry, the cell that every cell goes to. The identity comes first, and
    the left-right mirror fifth."""
    if size not in _symmetries:
        cells = range(size * size)
        quarter_turn = [cell % size * size + size - 1 - cell // size for cell in cells]
        mirror = [cell // size * size + size - 1 - cell % size for cell in cells]
        turns = [tuple(cells)]
        for _ in range(3):
            turns.append(tuple(quarter_turn[cell] for cell in turns[-1]))
        _symmetries[size] = turns + [tuple(mirror[cell] for cell in turn) for turn in turns]
    return _symmetries[size]


def symmetries_of(game: "Game") -> "list[Symmetry]":
    """Those that its rules have. The identity comes first."""
    return symmetries(game.size)[:: {"square": 1, "mirror": 4, "": 8}[game.symmetry]]


def transform(bits: int, symmetry: "Symmetry") -> int:
    moved = 0
    for target in symmetry:
        if bits & 1:
            moved |= 1 << target
        bits >>= 1
    return moved


def canonical(turns: "list[Symmetry]", position: "Position") -> "tuple[Position, Symmetry]":
    """The least of a position's images, and the symmetry to it. It must be only its marks.

    Images are ordered by the other player's cells first, so that like threats look alike.
    `symmetry.index(cell)` maps a cell of the image back to the real board.
    """
    movers, others = position
    images = [(transform(others, symmetry), symmetry) for symmetry in turns]
    theirs = min(images)[0]
    mine, symmetry = min(
        (transform(movers, symmetry), symmetry) for bits, symmetry in images if bits == theirs
    )
    return (mine, theirs), symmetry
