"""What the arrow and number keys mean on each board."""

from engine.app.match import Match
from engine.rules.game import IllegalMove
from engine.rules.ultimate import BOARD_NAMES, Ultimate, cell_at

_STEPS = {"ArrowLeft": (0, -1), "ArrowRight": (0, 1), "ArrowUp": (-1, 0), "ArrowDown": (1, 0)}


def moved_focus(size: int, cell: int, key: str) -> "int | None":
    """Where a key takes the focus, stopping at the edges; None for any other key."""
    row, column = divmod(cell, size)
    if key in ("Home", "End"):
        return row * size + (0 if key == "Home" else size - 1)
    if key not in _STEPS:
        return None
    down, across = _STEPS[key]
    return min(max(row + down, 0), size - 1) * size + min(max(column + across, 0), size - 1)


class NumberKeys:
    """One digit names a classic square. On 4×4 and 5×5 a row comes first, then a column. In
    Ultimate a board comes first when there is a choice of board, then the square."""

    def __init__(self) -> None:
        self._first_digit = 0
        self._match: "Match | None" = None

    def cancel(self) -> None:
        self._match = None

    def picked(self, match: Match) -> "list[int]":
        """The row or board that a first digit has picked in this match, as cells."""
        if match is not self._match:
            return []
        size, index = match.game.size, self._first_digit - 1
        if isinstance(match.game, Ultimate):
            return [cell_at(index, square) for square in range(9)]
        return list(range(index * size, (index + 1) * size))

    def press(self, match: Match, digit: int) -> "tuple[int | None, str]":
        """The cell chosen, or None and a prompt for the second digit. Raises IllegalMove."""
        game = match.game
        if game.size == 3:
            return digit - 1, ""
        picked = self.picked(match)
        if digit > game.size:
            raise IllegalMove(f"rows and columns run from 1 to {game.size}")
        if picked:
            self.cancel()
            return picked[digit - 1], ""
        prompt = f"Row {digit}. Now press the column's number."
        if isinstance(game, Ultimate):
            boards = game.playable_boards(match.position)
            if len(boards) == 1:
                return cell_at(boards[0], digit - 1), ""
            if digit - 1 not in boards:
                raise IllegalMove(f"the {BOARD_NAMES[digit - 1]} board is closed")
            prompt = f"The {BOARD_NAMES[digit - 1]} board. Now press the square's number."
        self._match, self._first_digit = match, digit
        return None, prompt
