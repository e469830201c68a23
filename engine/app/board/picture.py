"""A small picture of a match, as the paths of an SVG."""

from engine.app.board.layout import is_dense
from engine.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.panels import Picture
    from engine.rules.game import Game, Position

_SQUARE = 10
_FEWEST_SHOWN = 5  # squares along a side of a picture that is cropped
SHAPES = {"X": "m-2.5 -2.5l5 5m0 -5l-5 5", "O": "m-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0 -5.4 0"}
# In dots.
_FADING = {
    "X": "h0m-2.3 -2.3h0m4.6 0h0m0 4.6h0m-4.6 0h0",
    "O": "m-2.7 0h0m1.35 -2.3h0m2.7 0h0m1.35 2.3h0m-1.35 2.3h0m-2.7 0h0",
}


def picture_of(match: Match, whole: bool = False) -> "Picture":
    return picture_of_position(match.game, match.position, whole=whole)


def picture_of_position(
    game: "Game", position: "Position", newest: int = -1, whole: bool = False
) -> "Picture":
    """A dense, plain board is cropped to where its marks are, unless it is wanted `whole`."""
    size, is_over = game.size, game.outcome(position) is not None
    step = 3 if game.small_boards(position) else 1
    lifetimes, all_marks = {} if is_over else game.lifetimes(position), game.marks(position)
    taken = [cell for cell, mark in enumerate(all_marks) if mark]
    is_cropped = taken and step == 1 and is_dense(game) and not whole
    left, top, width = [n * _SQUARE for n in (_crop(size, taken) if is_cropped else (0, 0, size))]

    def centre(cell: int) -> str:
        return centre_of(size, cell)

    def rules(every: int) -> str:
        places = range(every * _SQUARE, width, every * _SQUARE)
        return "".join([f"M{left + at} {top}v{width}M{left} {top + at}h{width}" for at in places])

    def marks(side: str) -> str:
        cells = [cell for cell in taken if all_marks[cell] == side]
        shapes = [_FADING if lifetimes.get(cell) == 1 else SHAPES for cell in cells]
        return "".join(["M" + centre(cell) + shape[side] for cell, shape in zip(cells, shapes)])

    lines = game.winning_lines(position) if is_over else []
    return {
        "box": f"{left} {top} {width} {width}",
        "fine_path": rules(1),
        "grid_path": "" if step == 1 and is_dense(game) else rules(step),
        "x_path": marks("X"),
        "o_path": marks("O"),
        "line_path": "".join([f"M{centre(line[0])}L{centre(line[-1])}" for line in lines]),
        "newest_path": f"M{centre(newest)}h0" if newest >= 0 else "",
        "is_reverse": game.misere,
    }


def _crop(size: int, cells: "list[int]") -> "tuple[int, int, int]":
    """The first column and row, and the side, of a square that has them all in its middle."""
    axes = [cell % size for cell in cells], [cell // size for cell in cells]
    side = max([_FEWEST_SHOWN] + [max(axis) - min(axis) + 1 for axis in axes])
    left, top = [min(max(min(axis) + max(axis) + 1 - side, 0) // 2, size - side) for axis in axes]
    return left, top, side


def centre_of(size: int, cell: int) -> str:
    return f"{cell % size * _SQUARE + _SQUARE // 2} {cell // size * _SQUARE + _SQUARE // 2}"
