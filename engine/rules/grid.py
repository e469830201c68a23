"""Square boards of any size and line length, in normal or misère play."""

from engine.rules.game import Game, bits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Line, Position


def lines_on(size: int, length: int) -> "list[Line]":
    """Every straight run of `length` cells on a board of `size` by `size`."""
    reach = length - 1
    return [
        tuple((row + down * step) * size + column + across * step for step in range(length))
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(size - down * reach)
        for column in range(size)
        if 0 <= column + across * reach < size
    ]


class Grid(Game):
    """A position is (mover's cells, other player's cells)."""

    def __init__(self, name: str, key: str, size: int, line: int, misere: bool) -> None:
        self.name = name
        self.key = key
        self.size = size
        self.line = line
        self.misere = misere
        self.start = (0, 0)
        self.lines = lines_on(size, line)
        self.line_masks = [bits_of(cells) for cells in self.lines]
        self.full = (1 << size * size) - 1

    def legal_moves(self, position: "Position") -> "list[int]":
        if self.outcome(position) is not None:
            return []
        taken = position[0] | position[1]
        return [cell for cell in range(self.size * self.size) if not taken >> cell & 1]

    def after(self, position: "Position", cell: int) -> "Position":
        return (position[1], position[0] | 1 << cell)

    def outcome(self, position: "Position") -> "int | None":
        # Play stops at the first line, so only the player who just moved can have one.
        just_moved = position[1]
        for mask in self.line_masks:
            if just_moved & mask == mask:
                return 1 if self.misere else -1
        return 0 if position[0] | just_moved == self.full else None

    def winning_lines(self, position: "Position") -> "list[Line]":
        return [
            cells for cells, mask in zip(self.lines, self.line_masks) if position[1] & mask == mask
        ]
