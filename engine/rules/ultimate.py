"""Ultimate tic-tac-toe: nine boards, where the square played picks the opponent's board.

Cells count across the whole 9×9 grid. Boards, and the squares within one, count 0 to 8.
"""

from engine.rules.game import BLIND, DRAW, Game, Mind, SmallBoard, bits_of, count_bits, other_side
from engine.rules.grid import lines_on
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Line, Position

ANY_BOARD = -1
_BOARD_NAMES = (
    N_("top left board"),
    N_("top middle board"),
    N_("top right board"),
    N_("middle left board"),
    N_("centre board"),
    N_("middle right board"),
    N_("bottom left board"),
    N_("bottom middle board"),
    N_("bottom right board"),
)


def board_of(cell: int) -> int:
    return cell // 27 * 3 + cell % 9 // 3


def square_of(cell: int) -> int:
    """The cell's place within its board, which is also the board that it sends the opponent to."""
    return cell // 9 % 3 * 3 + cell % 3


def cell_at(board: int, square: int) -> int:
    return (board // 3 * 3 + square // 3) * 9 + board % 3 * 3 + square % 3


_LINES = lines_on(3, 3)
_LINE_MASKS = [bits_of(line) for line in _LINES]
_CELLS = [[cell_at(board, square) for square in range(9)] for board in range(9)]
_ALL_NINE = 0b111111111


def board_bits(bits: int, board: int) -> int:
    """One board of an 81-bit bitboard, as a classic 9-bit one."""
    bits >>= _CELLS[board][0]
    return bits & 0o7 | bits >> 6 & 0o70 | bits >> 12 & 0o700


def _has_line(nine_bits: int) -> bool:
    return any(nine_bits & mask == mask for mask in _LINE_MASKS)


class Ultimate(Game):
    """A position is (mover's cells, other's cells, mover's boards, other's boards, closed boards,
    the board to play in or ANY_BOARD)."""

    name, label, size = "ultimate", N_("Ultimate"), 9
    start = (0, 0, 0, 0, 0, ANY_BOARD)
    horizon, is_seldom_drawn = 3, True
    example = "e5 d4 b2 f4 h2 e6 e8 f6 h8 d6"
    symmetry, is_positional, best_openings = "square", True, "e5"
    about_medium = N_("Takes a small board if it can, and looks only as far as your reply.")
    lesson = ("ultimate", N_("Learn Ultimate in a minute"))
    search_tree = "engine.search.ultimate.tree"
    reasons = "engine.rules.reasons.ultimate"
    playout = "engine.bots.playouts.ultimate"
    minds = (
        Mind(sight=0, blur=BLIND),
        Mind(sight=1, blur=20),
        Mind(sight=2, blur=8),
        Mind(sight=2, blur=1),
        Mind(work=1, blur=1),
        Mind(work=3, blur=0.6),
        Mind(work=10, blur=0.4),
        Mind(work=30, blur=0.25),
        Mind(work=100, blur=0.12),
        Mind(work=300, blur=0.05),
        Mind(work=1000),
        Mind(work=3000),
        Mind(work=8000),
        Mind(work=20000),
    )

    def rule_card(self) -> "tuple[str, str]":
        aim = _("Win three small boards in a row.")
        return aim, _("The square that you take picks their next board.")

    def why_over(self, position: "Position", last_mover: str) -> str:
        if self.outcome(position) == 0:
            return _("Nobody won three boards in a row.")
        return _("{player} won three boards in a row.", player=last_mover)

    def small_boards(self, position: "Position") -> "list[SmallBoard]":
        playable = self.playable_boards(position)
        return [
            SmallBoard(_(_BOARD_NAMES[board]), _CELLS[board], result, board in playable)
            for board, result in enumerate(self.board_results(position))
        ]

    def playable_boards(self, position: "Position") -> "list[int]":
        closed, target = position[4:]
        if self.outcome(position) is not None:
            return []
        if target != ANY_BOARD:
            return [target]
        return [board for board in range(9) if not closed >> board & 1]

    def board_results(self, position: "Position") -> "list[str]":
        """X, O, draw or an empty string for each board."""
        mover = self.turn(position)
        holders = tuple(zip(position[2:5], (mover, other_side(mover), DRAW)))
        return [
            ([holder for boards, holder in holders if boards >> board & 1] + [""])[0]
            for board in range(9)
        ]

    def legal_moves(self, position: "Position") -> "list[int]":
        taken = position[0] | position[1]
        boards = self.playable_boards(position)
        return sorted(cell for board in boards for cell in _CELLS[board] if not taken >> cell & 1)

    def why_illegal(self, position: "Position", cell: int) -> str:
        closed, target = position[4:]
        board, is_empty = board_of(cell), not (position[0] | position[1]) >> cell & 1
        if is_empty and closed >> board & 1:
            return _("the {board} is closed", board=_(_BOARD_NAMES[board]))
        if is_empty and target not in (ANY_BOARD, board):
            return _("this move must be in the {board}", board=_(_BOARD_NAMES[target]))
        return super().why_illegal(position, cell)

    def after(self, position: "Position", cell: int) -> "Position":
        mine, theirs, my_boards, their_boards, closed, _target = position
        mine |= 1 << cell
        board = board_of(cell)
        if _has_line(board_bits(mine, board)):
            my_boards |= 1 << board
            closed |= 1 << board
        elif board_bits(mine | theirs, board) == _ALL_NINE:
            closed |= 1 << board
        square = square_of(cell)
        target = ANY_BOARD if closed >> square & 1 else square
        return (theirs, mine, their_boards, my_boards, closed, target)

    def outcome(self, position: "Position") -> "int | None":
        if position[3] and _has_line(position[3]):
            return -1
        return 0 if position[4] == _ALL_NINE else None

    def _lines_of_boards(self, position: "Position") -> "list[Line]":
        return [line for line, mask in zip(_LINES, _LINE_MASKS) if position[3] & mask == mask]

    def winning_lines(self, position: "Position") -> "list[Line]":
        """Each line runs through the centre cells of its three boards."""
        return [
            tuple(cell_at(board, 4) for board in line) for line in self._lines_of_boards(position)
        ]

    def winning_cells(self, position: "Position") -> "list[int]":
        """Every cell of the boards that make a line."""
        boards = {board for line in self._lines_of_boards(position) for board in line}
        return sorted(cell for board in boards for cell in _CELLS[board])

    def ending_moves(self, position: "Position", moves: "list[int]") -> "list[int]":
        won = position[2]
        last = [board for board in range(9) if won & won - 1 and _has_line(won | 1 << board)]
        return [c for c in moves if last and board_of(c) in last and self.takes_board(position, c)]

    def hunch(self, position: "Position", cell: int) -> float:
        """Taking a small board is good, and letting the opponent take one is nearly as bad. Nor
        should they be given a choice of boards."""
        after = self.after(position, cell)
        boards = self.playable_boards(after)
        gives = any(can_take(after, board) for board in boards)
        takes, frees = after[3] != position[2], len(boards) > 1
        return (4 if takes else 0) - (2 if gives else 0) - (1 if frees else 0)

    def sensible_moves(self, position: "Position") -> "list[int]":
        """Wins or blocks the game first, and a small board next."""
        moves, passed = self.legal_moves(position), after_a_pass(position)
        takes, saves = (
            [cell for cell in moves if self.takes_board(side, cell)] for side in (position, passed)
        )
        wins, blocks = self.ending_moves(position, takes), self.ending_moves(passed, saves)
        return wins or blocks or takes or saves or moves

    def takes_board(self, position: "Position", cell: int) -> bool:
        return self.after(position, cell)[3] != position[2]


def can_take(position: "Position", board: int) -> bool:
    mine, theirs = board_bits(position[0], board), board_bits(position[1], board)
    return any(count_bits(mine & mask) == 2 for mask in _LINE_MASKS if not theirs & mask)


def after_a_pass(position: "Position") -> "Position":
    """The same board with the other side to move."""
    return (position[1], position[0], position[3], position[2]) + position[4:]
