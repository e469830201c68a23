"""A habit gives the moves that a character cannot resist. With none, it plays at its level."""

from engine.players.perfect import best_moves
from engine.rules.game import Game, bits_of
from engine.rules.grid import lines_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.rules.game import Position

    Habit = Callable[[Game, Position], list[int]]

CENTRE, CORNERS, EDGES = 4, (0, 2, 6, 8), (1, 3, 5, 7)
_LINES = [bits_of(line) for line in lines_on(3, 3)]
_DIAGONALS = (bits_of((0, 4, 8)), bits_of((2, 4, 6)))
_ROWS_AND_COLUMNS = [line for line in _LINES if line not in _DIAGONALS]


def daydreams(game: Game, position: "Position") -> "list[int]":
    moves = game.legal_moves(position)
    return [cell for cell in moves if cell not in _wins_and_blocks(position, moves, _LINES)]


def never_blocks(game: Game, position: "Position") -> "list[int]":
    return game.ending_moves(position, game.legal_moves(position)) or daydreams(game, position)


def overlooks_diagonals(game: Game, position: "Position") -> "list[int]":
    seen = _wins_and_blocks(position, game.legal_moves(position), _ROWS_AND_COLUMNS)
    return seen[:1] or daydreams(game, position)


def never_varies(game: Game, position: "Position") -> "list[int]":
    return best_moves(game, position)[:1]


def never_sees_a_fork(game: Game, position: "Position") -> "list[int]":
    """It wins and blocks, and otherwise keeps to the edges, where it is least in the way."""
    return _among(game.sensible_moves(position), EDGES)


def starts_off_centre(game: Game, position: "Position") -> "list[int]":
    return list(CORNERS + EDGES) if position == game.start else []


def mirrors(game: Game, position: "Position") -> "list[int]":
    moves = game.legal_moves(position)
    return [cell for cell in moves if cell == CENTRE or position[1] >> 8 - cell & 1]


def forgets_that_marks_vanish(game: Game, position: "Position") -> "list[int]":
    return _completing(position[0], game.sensible_moves(position), _LINES)


def takes_the_centre(game: Game, position: "Position") -> "list[int]":
    return _among(game.sensible_moves(position), [CENTRE])


def grabs_small_boards(game: Game, position: "Position") -> "list[int]":
    def boards_held(position: "Position") -> int:
        return [board.result for board in game.small_boards(position)].count(side)

    side, moves = game.turn(position), game.legal_moves(position)
    held = boards_held(position)
    grabs = [cell for cell in moves if boards_held(game.after(position, cell)) > held]
    return game.ending_moves(position, grabs) or grabs


def takes_middle_squares(game: Game, position: "Position") -> "list[int]":
    moves = game.legal_moves(position)
    middles = [board.cells[CENTRE] for board in game.small_boards(position)]
    return game.ending_moves(position, moves) or _among(moves, middles)


def _completing(marks: int, moves: "list[int]", lines: "list[int]") -> "list[int]":
    return [cell for cell in moves if any(line ^ line & marks == 1 << cell for line in lines)]


def _wins_and_blocks(position: "Position", moves: "list[int]", lines: "list[int]") -> "list[int]":
    return _completing(position[0], moves, lines) + _completing(position[1], moves, lines)


def _among(moves: "list[int]", cells: "Sequence[int]") -> "list[int]":
    return [cell for cell in moves if cell in cells]
