"""A small picture of a match, as the paths of an SVG."""

from engine.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.panels import Picture
    from engine.rules.game import Game, Position

_SQUARE = 10
SHAPES = {"X": "m-2.5 -2.5l5 5m0 -5l-5 5", "O": "m-2.7 0a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0 -5.4 0"}
# In dots.
_FADING = {
    "X": "h0m-2.3 -2.3h0m4.6 0h0m0 4.6h0m-4.6 0h0",
    "O": "m-2.7 0h0m1.35 -2.3h0m2.7 0h0m1.35 2.3h0m-1.35 2.3h0m-2.7 0h0",
}


def picture_of(match: Match) -> "Picture":
    return picture_of_position(match.game, match.position)


def picture_of_position(game: "Game", position: "Position", newest: int = -1) -> "Picture":
    size, width, is_over = game.size, game.size * _SQUARE, game.outcome(position) is not None
    step = 3 if game.small_boards(position) else 1
    lifetimes, all_marks = {} if is_over else game.lifetimes(position), game.marks(position)

    def centre(cell: int) -> str:
        return centre_of(size, cell)

    def rules(every: int) -> str:
        places = range(every * _SQUARE, width, every * _SQUARE)
        return "".join([f"M{at} 0v{width}M0 {at}h{width}" for at in places])

    def marks(side: str) -> str:
        cells = [cell for cell, mark in enumerate(all_marks) if mark == side]
        shapes = [_FADING if lifetimes.get(cell) == 1 else SHAPES for cell in cells]
        return "".join(["M" + centre(cell) + shape[side] for cell, shape in zip(cells, shapes)])

    lines = game.winning_lines(position) if is_over else []
    return {
        "box": f"0 0 {width} {width}",
        "fine_path": rules(1),
        "grid_path": rules(step),
        "x_path": marks("X"),
        "o_path": marks("O"),
        "line_path": "".join([f"M{centre(line[0])}L{centre(line[-1])}" for line in lines]),
        "newest_path": f"M{centre(newest)}h0" if newest >= 0 else "",
        "is_reverse": game.misere,
    }


def centre_of(size: int, cell: int) -> str:
    return f"{cell % size * _SQUARE + _SQUARE // 2} {cell // size * _SQUARE + _SQUARE // 2}"
