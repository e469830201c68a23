"""Cells as spreadsheet names (a1 is top left), move lists, and the replay that checks them."""

from engine.rules.game import Game, IllegalMove, MalformedMove
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.rules.game import Position

COLUMNS = "abcdefghijklmnopqrstuvwxyz"
# A move list may have this many characters, or else enough to number a move on every square.
_LIST_LENGTH, _LENGTH_A_SQUARE = 2000, 16
# Beyond commas and semicolons: the invisible characters that editors and chat apps put in text.
_SEPARATORS = ",;\ufeff\u00a0\u200b"
_MAX_QUOTED = 12

_cells: "dict[int, dict[str, int]]" = {}  # by the board's size, and then by name


def cell_name(game: Game, cell: int) -> str:
    return COLUMNS[cell % game.size] + str(cell // game.size + 1)


def format_moves(game: Game, moves: "Sequence[int]", separator: str = ",") -> str:
    return separator.join(cell_name(game, cell) for cell in moves)


def parse_cell(game: Game, text: str) -> int:
    """The cell that `text` names, in either letter case. Raises MalformedMove."""
    size = game.size
    if size not in _cells:
        _cells[size] = {cell_name(game, cell): cell for cell in range(size * size)}
    cell = _cells[size].get(text.lower())
    if cell is None:
        last = cell_name(game, size * size - 1)
        raise MalformedMove(_("not a square; squares run from a1 to {last}", last=last))
    return cell


def check_length(game: Game, text: str) -> None:
    limit = max(_LIST_LENGTH, _LENGTH_A_SQUARE * game.size * game.size)
    if len(text) > limit:
        raise MalformedMove(_("the move list is longer than {n} characters", n=limit))


def parse_moves(game: Game, text: str) -> "list[int]":
    """The cells of a legal move list. Raises a MoveError that names the first bad move."""
    moves = parse_cells(game, text)
    replay(game, moves)
    return moves


def parse_cells(game: Game, text: str) -> "list[int]":
    """As `parse_moves`, for a caller that will check them itself, as a Match does."""
    check_length(game, text)
    for separator in _SEPARATORS:
        text = text.replace(separator, " ")
    moves: "list[int]" = []
    for word in text.split():
        try:
            moves.append(parse_cell(game, word))
        except MalformedMove as error:
            replay(game, moves)  # an illegal move before this one is the first bad move
            shown = word if len(word) <= _MAX_QUOTED else word[:_MAX_QUOTED] + "..."
            raise MalformedMove(_bad_move(len(moves), shown, error)) from None
    return moves


def replay(game: Game, moves: "Sequence[int]", checked: int = 0) -> "Position":
    """The position after `moves`, of which the first `checked` are known to be legal.

    Raises IllegalMove, naming the first move that is not allowed.
    """
    position = game.start
    for index, cell in enumerate(moves):
        objection = index >= checked and game.objection(position, cell)
        if objection:
            shown = cell_name(game, cell) if 0 <= cell < game.size * game.size else str(cell)
            raise IllegalMove(_bad_move(index, shown, objection))
        position = game.after(position, cell)
    return position


def _bad_move(index: int, square: str, cause: object) -> str:
    return _("move {number} ({square}): {cause}", number=index + 1, square=square, cause=cause)
