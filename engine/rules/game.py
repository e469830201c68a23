"""The interface that every variant implements.

A cell is its index in reading order, 0 at top left. A position is a tuple of ints, seen from the
mover's side: the mover's cells as a bitboard, the other player's, then whatever a variant adds.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Position = tuple[int, ...]
    Line = tuple[int, ...]

DRAW = "draw"


class MoveError(ValueError):
    """A move that cannot be played. The message names the cause in a player's words."""


class MalformedMove(MoveError):
    """Text that names no square of the board."""


class IllegalMove(MoveError):
    """A square that the rules do not allow now."""


def other_side(side: str) -> str:
    return "O" if side == "X" else "X"


def count_bits(bits: int) -> int:
    return bin(bits).count("1")


def bits_of(cells: "Line | list[int]") -> int:
    return sum(1 << cell for cell in cells)


class Game:
    """Rules only: a game holds no position of its own, so one instance serves every match."""

    name: str  # as in the page address: classic, 4x4, 5x5 or ultimate
    key: str  # the name with its options, such as 4x4-line3-misere
    size: int  # squares along one side
    line: int  # marks in a row that end the game
    misere: bool
    start: "Position"

    def legal_moves(self, position: "Position") -> "list[int]":
        """The playable cells in ascending order; none once the game is over."""
        raise NotImplementedError

    def after(self, position: "Position", cell: int) -> "Position":
        """The position after a move that the caller knows to be legal."""
        raise NotImplementedError

    def outcome(self, position: "Position") -> "int | None":
        """1, 0 or -1 if the side to move has won, drawn or lost; None while play goes on."""
        raise NotImplementedError

    def winning_lines(self, position: "Position") -> "list[Line]":
        """Every line that ended the game, each as its cells from one end to the other."""
        raise NotImplementedError

    def winning_cells(self, position: "Position") -> "list[int]":
        return sorted({cell for line in self.winning_lines(position) for cell in line})

    def objection(self, position: "Position", cell: int) -> "str | None":
        """Why `cell` cannot be played, or None if it can."""
        if not 0 <= cell < self.size * self.size:
            return "that square is not on the board"
        if self.outcome(position) is not None:
            return "the game is over"
        if (position[0] | position[1]) >> cell & 1:
            return "that square is taken"
        return None

    def play(self, position: "Position", cell: int) -> "Position":
        """The position after `cell`. Raises IllegalMove if the rules forbid it."""
        objection = self.objection(position, cell)
        if objection:
            raise IllegalMove(objection)
        return self.after(position, cell)

    def turn(self, position: "Position") -> str:
        return "O" if count_bits(position[0] | position[1]) % 2 else "X"

    def result(self, position: "Position") -> "str | None":
        """X, O or draw once the game is over; None until then."""
        outcome = self.outcome(position)
        if outcome is None:
            return None
        if outcome == 0:
            return DRAW
        mover = self.turn(position)
        return mover if outcome > 0 else other_side(mover)

    def marks(self, position: "Position") -> "list[str]":
        """X, O or an empty string for each cell."""
        mover = self.turn(position)
        other = other_side(mover)
        return [
            mover if position[0] >> cell & 1 else other if position[1] >> cell & 1 else ""
            for cell in range(self.size * self.size)
        ]
