"""Square boards of any size and line length, in normal or misère play."""

from engine.rules.game import BLIND, Game, Mind, bits_of, count_bits
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Line, Position

_RUNS = {3: N_("three in a row"), 4: N_("four in a row"), 5: N_("five in a row")}
_MODULES = "engine.search.grid", "engine.rules.reasons.grid", "engine.bots.playouts.grid"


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

    def __init__(self, line: "int | None" = None, misere: bool = False) -> None:
        super().__init__(line, misere)
        if misere:
            self.lesson = ("reverse", N_("Learn Reverse in a minute"))
        self.lines = lines_on(self.size, self.line)
        self.line_masks = [bits_of(cells) for cells in self.lines]
        self.full = (1 << self.size * self.size) - 1

    def title(self) -> str:
        title = _(self.label)
        if self.misere:
            title = _("Reverse") if self.is_small else _("{game} reverse", game=title)
        if self.line == type(self).line:
            return title
        return _("{game}, {run}", game=title, run=_(_RUNS[self.line]))

    def rule_card(self) -> "tuple[str, str]":
        run = _(_RUNS[self.line])
        if self.misere:
            aim = _("Make {run} and you lose.", run=run)
            return aim, _("Across, down and diagonal lines all count.")
        return _("Get {run} to win.", run=run), _("Across, down or diagonally.")

    def why_over(self, position: "Position", last_mover: str) -> str:
        if self.outcome(position) == 0:
            return _("The board is full, with no line.")
        text = (
            N_("{player} made {run}, and that loses.")
            if self.misere
            else N_("{player} made {run}.")
        )
        return _(text, player=last_mover, run=_(_RUNS[self.line]))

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

    def ending_moves(self, position: "Position", moves: "list[int]") -> "list[int]":
        mine, last_cells = position[0], 0
        for mask in self.line_masks:
            missing = mask ^ mask & mine
            if not missing & missing - 1:
                last_cells |= missing
        return [cell for cell in moves if last_cells >> cell & 1] if last_cells else []

    def hunch(self, position: "Position", cell: int) -> float:
        """By the lines through it that are still open to a side, and more so if begun."""
        weight = 0
        for mask in self.line_masks:
            if mask >> cell & 1:
                mine, theirs = position[0] & mask, position[1] & mask
                weight += 0 if theirs else 1 + count_bits(mine)
                weight += 0 if mine else 1 + count_bits(theirs)
        return (
            -weight if self.misere else weight
        ) / self.size**2  # a larger board is harder to take in

    def sensible_moves(self, position: "Position") -> "list[int]":
        moves = self.legal_moves(position)
        lines = self.ending_moves(position, moves)
        if self.misere:
            return [cell for cell in moves if cell not in lines] or moves
        return lines or self.ending_moves((position[1], position[0]), moves) or moves


class Classic(Grid):
    name, label, size, line_lengths = "classic", N_("Classic"), 3, (3,)
    is_small, example = True, "a1 c1 b2 a3 c3"
    symmetry, can_be_set_up = "square", True
    search_tree, reasons, playout = _MODULES
    solved_keys = ("classic", "classic-misere")
    unbeatable = {"classic": "XO", "classic-misere": "XO"}
    openings = "engine.rules.grid_openings"


class FourByFour(Grid):
    name, label, size, line_lengths = "4x4", N_("4×4"), 4, (3, 4)
    line, example = 4, "a2 b3 b2 c1 c2 d4 d2"
    symmetry, can_be_set_up = "square", True
    search_tree, reasons, playout = _MODULES
    solved_keys = ("4x4", "4x4-line3")
    unbeatable = {"4x4": "XO", "4x4-line3": "X"}


class FiveByFive(Grid):
    name, label, size, line_lengths = "5x5", N_("5×5"), 5, (3, 4, 5)
    line, example = 4, "b4 b2 c3 d4 a5 e3 d2"
    symmetry, can_be_set_up = "square", True
    search_tree, reasons, playout = _MODULES
    solved_keys = ("5x5-line3",)
    unbeatable = {"5x5-line3": "X"}
    is_seldom_drawn = True
    minds = (
        Mind(sight=0, blur=BLIND),
        Mind(sight=1, blur=BLIND),
        Mind(sight=2, blur=BLIND),
        Mind(sight=2, blur=1),
        Mind(sight=3, blur=1),
        Mind(sight=4, blur=1),
        Mind(work=30, blur=0.3),
        Mind(work=300),
        Mind(work=6000),
    )
