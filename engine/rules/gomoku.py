"""Gomoku, freestyle: five or more in a row on 15×15, with no forbidden moves.

A shift by one of STEPS moves every mark one square along a direction, so a few operations on a
bitboard look at all the rows of five that lie that way.
"""

from engine.rules.game import Game, Mind
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Line, Position

SIZE = 15
CELLS = SIZE * SIZE
FULL = (1 << CELLS) - 1
_COLUMN = FULL // ((1 << SIZE) - 1)
_LEFT, _TOP = _COLUMN * ((1 << SIZE - 4) - 1), FULL >> 4 * SIZE
# Each direction's step, and the squares where a row of five can start.
STEPS = ((1, _LEFT), (SIZE, _TOP), (SIZE + 1, _LEFT & _TOP), (SIZE - 1, _LEFT << 4 & _TOP))


def cells_of(bits: int) -> "list[int]":
    cells: "list[int]" = []
    for first in range(0, CELLS, SIZE):
        row = bits >> first & (1 << SIZE) - 1
        if row:
            cells += [first + column for column in range(SIZE) if row >> column & 1]
    return cells


def neighbours(bits: int) -> int:
    """These squares, and the eight around each."""
    bits |= (bits & ~_COLUMN) >> 1 | bits << 1 & (FULL ^ _COLUMN)
    return (bits | bits >> SIZE | bits << SIZE) & FULL


def fives(mine: int, theirs: int) -> "list[int]":
    """The squares where `mine` would make five."""
    found = 0
    for step, starts in STEPS:
        a, b, c, d, e = [mine >> shift & starts for shift in range(0, 5 * step, step)]
        for gap, others in enumerate((b & c & d & e, a & c & d & e, a & b & d & e, a & b & c & e)):
            found |= others << gap * step
        found |= (a & b & c & d) << 4 * step
    return cells_of(found & ~(mine | theirs)) if found else []


class Gomoku(Game):
    """A position is (mover's cells, other player's cells)."""

    name, label, size, line = "gomoku", N_("Gomoku"), SIZE, 5
    symmetry, can_be_set_up, best_openings = "square", True, "h8"
    is_positional = True
    about_medium = N_("Blocks fours and open threes, but does not plan ahead.")
    about_hard = N_("Plans a few moves ahead, and finds wins by a run of fours.")
    search_tree = "engine.search.gomoku.tree"
    playout = "engine.bots.playouts.gomoku"
    questions = "engine.bots.gomoku_questions"
    reasons = "engine.rules.reasons.gomoku"
    threats = "engine.rules.gomoku_threats"
    favours_x, openings = True, "engine.rules.gomoku_openings"
    minds = (
        Mind(sight=2, blur=20),
        Mind(sight=3, blur=14),
        Mind(sight=4, blur=10),
        Mind(sight=4, blur=5),
        Mind(sight=4, blur=1),
        Mind(work=1, blur=0.4),
        Mind(work=100, blur=0.2),
        Mind(work=400, blur=0.1),
        Mind(work=1500),
        Mind(work=6000),
    )
    level_ratings = {"medium": 1000, "hard": 1700}
    lesson = ("gomoku", N_("Learn Gomoku in a minute"))
    example = "h8 h7 g7 i9 i7 g9 j6 h9 k5 j9 l4"

    def rule_card(self) -> "tuple[str, str]":
        return _("Get five in a row, on 15×15."), _("Across, down or diagonally.")

    def why_over(self, position: "Position", last_mover: str) -> str:
        if self.outcome(position) == 0:
            return _("The board is full, with no line.")
        return _("{player} made {run}.", player=last_mover, run=_("five in a row"))

    def after(self, position: "Position", cell: int) -> "Position":
        return (position[1], position[0] | 1 << cell)

    def outcome(self, position: "Position") -> "int | None":
        marks = position[1]
        for step, starts in STEPS:  # a bot's search spends its time here, so nothing is called
            twos = marks & marks >> step
            fours = twos & twos >> 2 * step
            if fours and fours & fours >> step & starts:
                return -1
        return 0 if position[0] | marks == FULL else None

    def winning_lines(self, position: "Position") -> "list[Line]":
        """Six or more in a row are one line."""
        lines = []
        for step, starts in STEPS:
            rows = starts
            for shift in range(0, 5 * step, step):
                rows &= position[1] >> shift
            for first in cells_of(rows & ~(rows << step)):
                last = first
                while rows >> last + step & 1:
                    last += step
                lines.append(tuple(range(first, last + 5 * step, step)))
        return lines

    def ending_moves(self, position: "Position", moves: "list[int]") -> "list[int]":
        return [cell for cell in fives(*position) if cell in moves]

    def sensible_moves(self, position: "Position") -> "list[int]":
        return fives(*position) or fives(position[1], position[0]) or self.legal_moves(position)

    def natural_moves(self, position: "Position") -> "list[int]":
        taken = position[0] | position[1]
        return cells_of(neighbours(taken) ^ taken) if taken else [CELLS // 2]
