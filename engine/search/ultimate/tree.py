"""Ultimate as the search sees it, with the network's sums kept up to date move by move."""

from engine.rules.ultimate import ANY_BOARD, Ultimate, board_bits, board_of, cell_at, square_of
from engine.search.lanes import MODULUS, SIGN_SHIFT, ZERO
from engine.search.portable import bit_count
from engine.search.tree import CELL_BITS, CELL_MASK, WIN, WIN_AT, Tree, settled
from engine.search.ultimate import features
from engine.search.ultimate.boards import (
    CLOSED,
    FINISHERS,
    HAS_LINE,
    LOST,
    NINE,
    SQUARES,
    empty_squares,
    flipped,
    state_of,
    winning_squares,
)
from engine.search.ultimate.network import SCALE, Network

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.rules.game import Position
    from engine.search.tree import Node

    # One side's view: its nine boards, their keys added up, the network's sums without the target,
    # the boards it has won, those it can take in one move, and the large board's part of the sums.
    View = tuple[list["Board"], int, int, int, int, int]
    # The mover's view and the other's, the closed boards, the target, and the marks played.
    State = tuple[View, View, int, int, int]

MAX_BOARDS = 50_000
# By the marks played. A guess late in a game is about ten times as far out as an early one.
_MARGINS = [int(20 * 10 ** (min(max(marks - 10, 0), 40) / 40)) for marks in range(82)]
_KEY_BITS = 18
_PLACES = [(board_of(cell), square_of(cell)) for cell in range(81)]


class Board:
    """One small board in one state, as the side to move sees it."""

    __slots__ = ("after", "closed", "key", "moves", "other", "state", "sums", "take", "target_sums")
    other: "Board"  # as the other side sees it

    def __init__(self, network: Network, index: int, state: int) -> None:
        self.state = state
        self.key = state << _KEY_BITS * index + 4
        self.closed = state in CLOSED
        self.take = 1 << index if winning_squares(state) else 0
        self.sums = network.sums(features.inputs(index, features.board_facts(state)))
        self.target_sums = network.sums(
            features.inputs(features.CENTRE, (features.FREE_MOVE,))
            if self.closed
            else features.inputs(index, features.target_facts(state))
        )
        self.after: "dict[int, Board]" = {}  # by square: what a move leaves to the other side
        # Each move's square, cell and result, in the order to try them.
        self.moves: "list[tuple[int, int, Board]] | None" = None


class UltimateTree(Tree):
    scale = SCALE
    _game = Ultimate()

    def __init__(self, network: "Network | None" = None) -> None:
        self.network = network or Network()
        self._boards: "dict[int, Board]" = {}
        self._large: "dict[int, int]" = {}

    def node(self, position: "Position") -> "Node":
        if len(self._boards) + len(self._large) > MAX_BOARDS:
            self._boards, self._large = {}, {}
        mine, theirs, won, lost, closed, target = position
        marks = bit_count(mine | theirs)
        boards = [
            self._board(index, state_of(board_bits(mine, index), board_bits(theirs, index)))
            for index in range(9)
        ]
        my_view = self._view(boards, won, lost, closed)
        their_view = self._view([board.other for board in boards], lost, won, closed)
        if FINISHERS[won] & my_view[4] & (NINE if target == ANY_BOARD else 1 << target):
            return settled(WIN_AT[marks + 1])
        return _node(my_view, their_view, closed, target, marks)

    def options(self, state: "State", enough: int) -> "list[int]":
        """The hot loop, which is why it spells out the network's arithmetic."""
        my_view, (theirs, _, their_sums, lost, their_takes, large), closed, target, marks = state
        signs = self.network.signs
        fatal = FINISHERS[lost] & their_takes  # boards in which the other side would win the game
        options: "list[int]" = []
        for index in SQUARES[NINE ^ closed] if target == ANY_BOARD else (target,):
            board = my_view[0][index]
            moves = board.moves or self._list_moves(index, board)
            rest = their_sums - theirs[index].sums
            for move in moves:
                square, cell, after = move
                sent_to = after if square == index else theirs[square]
                sums = rest + after.sums
                # This move may have blocked or closed the only board in which they could win.
                if fatal and fatal & (~(1 << index) | after.take) & (
                    NINE if sent_to.closed else 1 << square
                ):
                    options.append(-WIN_AT[marks + 2] << CELL_BITS | cell)
                    continue
                if after.closed:
                    if closed | 1 << index == NINE:
                        options.append(cell)
                        continue
                    won = my_view[3] | (after.state == LOST) << index
                    sums += self._large_sums(lost, won, closed | 1 << index) - large
                lanes = sums + sent_to.target_sums
                positive = lanes & signs
                value = ZERO - (lanes & positive - (positive >> SIGN_SHIFT)) % MODULUS | 1
                options.append(value << CELL_BITS | cell)
                if value >= enough:
                    # What was good enough here is likely to be so wherever this board recurs.
                    if move is not moves[0]:
                        moves.remove(move)
                        moves.insert(0, move)
                    return options
        return options

    def child(self, state: "State", cell: int) -> "Node":
        my_view, their_view, closed, _, marks = state
        mine, my_key, my_sums, won, my_takes, my_large = my_view
        theirs, their_key, their_sums, lost, their_takes, their_large = their_view
        index, square = _PLACES[cell]
        before = mine[index]
        after = before.after.get(square) or self._after(index, before, square)
        my_after = after.other
        my_sums += my_after.sums - before.sums
        their_sums += after.sums - before.other.sums
        if after.closed:
            closed |= 1 << index
            won |= (after.state == LOST) << index
            my_sums, their_sums = my_sums - my_large, their_sums - their_large
            my_large = self._large_sums(won, lost, closed)
            their_large = self._large_sums(lost, won, closed)
            my_sums, their_sums = my_sums + my_large, their_sums + their_large
        mine, theirs = mine.copy(), theirs.copy()
        mine[index], theirs[index] = my_after, after
        my_key ^= before.key ^ my_after.key
        my_takes ^= before.take ^ my_after.take
        their_key ^= before.other.key ^ after.key
        their_takes ^= before.other.take ^ after.take
        return _node(
            (theirs, their_key, their_sums, lost, their_takes, their_large),
            (mine, my_key, my_sums, won, my_takes, my_large),
            closed,
            ANY_BOARD if closed >> square & 1 else square,
            marks + 1,
        )

    def margin(self, node: "Node") -> int:
        _, floor, ceiling, state = node
        margin: int = _MARGINS[state[4]]
        return margin if floor and ceiling else margin * 2 // 3  # one side can no longer win

    def shortlist(self, position: "Position") -> "Generator[None, None, list[int]]":
        """The wins, or else every move, in the order of its value at first sight."""
        cells, state = self._game.legal_moves(position), self.node(position)[3]
        if not state:
            return self._game.ending_moves(position, cells)
        for index, square in [_PLACES[cell] for cell in cells]:
            self._after(index, state[0][0][index], square)  # the slow part, on a first visit
            yield
        return [option & CELL_MASK for option in sorted(self.options(state, WIN), reverse=True)]

    def forget_order(self) -> None:
        for board in self._boards.values():
            board.moves = None

    def variety(self, marks: int) -> int:
        return SCALE // 24 if marks < 4 else SCALE // 100 if marks < 8 else 0

    def _view(self, boards: "list[Board]", won: int, lost: int, closed: int) -> "View":
        large = self._large_sums(won, lost, closed)
        sums = self.network.bias + large + sum(board.sums for board in boards)
        key, takes = sum(board.key for board in boards), sum(board.take for board in boards)
        return (boards, key, sums, won, takes, large)

    def _board(self, index: int, state: int) -> Board:
        board = self._boards.get(state << 4 | index)
        if board is None:
            board, other = (Board(self.network, index, view) for view in (state, flipped(state)))
            board.other, other.other = other, board
            self._boards[state << 4 | index] = board
            self._boards[other.state << 4 | index] = other
        return board

    def _after(self, index: int, board: Board, square: int) -> Board:
        state = state_of(board.state >> 9, board.state & NINE | 1 << square)
        after = board.after[square] = self._board(index, state)
        return after

    def _list_moves(self, index: int, board: Board) -> "list[tuple[int, int, Board]]":
        takes = winning_squares(board.state)
        board.moves = [
            (at, cell_at(index, at), self._after(index, board, at))
            for at in SQUARES[takes] + SQUARES[empty_squares(board.state) ^ takes]
        ]
        return board.moves

    def _large_sums(self, won: int, lost: int, closed: int) -> int:
        key = won << 18 | lost << 9 | closed
        sums = self._large.get(key)
        if sums is None:
            inputs = features.large_board_inputs(0, won, closed)
            inputs += features.large_board_inputs(1, lost, closed)
            sums = self._large[key] = self.network.sums(inputs)
        return sums


def _node(mine: "View", theirs: "View", closed: int, target: int, marks: int) -> "Node":
    """The mover has no win in one."""
    still_open = NINE ^ closed
    floor = -WIN_AT[marks + 2] if HAS_LINE[theirs[3] | still_open] else 0
    ceiling = WIN_AT[marks + 3] if HAS_LINE[mine[3] | still_open] else 0
    # Closed boards hide how many marks they hold, and a win's value depends on that.
    key = (mine[1] | target + 1) << 7 | marks
    return (key, floor, ceiling, (mine, theirs, closed, target, marks))


def tree_for(game: object) -> UltimateTree:
    return UltimateTree()
