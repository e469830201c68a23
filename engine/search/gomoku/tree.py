"""Gomoku for the search: the nodes at the top, and which moves there are worth a look."""

from engine.rules.gomoku import CELLS, cells_of, fives
from engine.search.gomoku.board import Boards
from engine.search.gomoku.fours import defences
from engine.search.gomoku.network import SCALE, Network
from engine.search.gomoku.threat_search import COST_A_NAT, ThreatSearch, ranked_moves
from engine.search.portable import bit_count
from engine.search.tree import CELL_BITS, CELL_MASK, WIN_AT, Tree, settled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Generator

    from engine.chance import Chance
    from engine.rules.game import Mind, Position
    from engine.search.gomoku.board import Board
    from engine.search.tree import Node

SHORTLIST = 24
MAX_CODES = 150_000
_LAGS = ((4, 0), (8, 1), (16, 3), (32, 5), (CELLS + 1, 8))  # for the ranks below each


class GomokuTree(Tree):
    scale = SCALE
    drops_moves = has_instinct = True

    def __init__(self, network: "Network | None" = None) -> None:
        self._boards = Boards(network or Network())
        self._root: "Board | None" = None  # the next position is seldom far from the last

    def search(self, nodes_between_pauses: int = 24) -> ThreatSearch:
        return ThreatSearch(self, self._boards, nodes_between_pauses)

    def node(self, position: "Position") -> "Node":
        mine, theirs = position
        count = bit_count(mine | theirs)
        if fives(mine, theirs):
            return settled(WIN_AT[count + 1])
        board = self._start_for(position)
        for cell in _moves_between(board, position):
            board = self._boards.after(board, cell)
        board.fives = fives(theirs, mine)  # the marks came in any order, so the last may make none
        if len(board.fives) > 1:
            return settled(-WIN_AT[count + 2])
        if not board.fives and defences(board.taken, board.gaps) is not None:
            return settled(WIN_AT[count + 3])
        ceiling = WIN_AT[count + (3 if board.fives else 5)]
        return (board.key, -WIN_AT[count + 4], ceiling, board)

    def shortlist(self, position: "Position") -> "Generator[None, None, list[int]]":
        board = yield from self._go_to(position)
        forced = _forced(board, position, sight=4)
        options = ranked_moves(self._boards, board, forced or board.near, CELLS)
        cells = [option & CELL_MASK for option in options]
        if forced:
            return cells
        fours = board.fours()  # one that looks poor may still start a win
        return cells[:SHORTLIST] + [cell for cell in cells[SHORTLIST:] if cell in fours]

    def lag(self, rank: int) -> int:
        return min([lag for below, lag in _LAGS if rank < below])

    def by_instinct(
        self, position: "Position", mind: "Mind", chance: "Chance"
    ) -> "Generator[None, None, int]":
        """Its blur is in nats of the network's appeal."""
        board = yield from self._go_to(position)
        cells = _forced(board, position, mind.sight) or board.near
        blur = mind.blur * COST_A_NAT
        liked = [
            ((option >> CELL_BITS) - blur * chance.random(), option & CELL_MASK)
            for option in ranked_moves(self._boards, board, cells, CELLS)
        ]
        return min(liked)[1]

    def variety(self, marks: int) -> int:
        return SCALE // 12 if marks < 4 else SCALE // 50 if marks < 8 else 0

    def _go_to(self, position: "Position") -> "Generator[None, None, Board]":
        if len(self._boards.network.groups) > MAX_CODES:
            self._boards.forget()
        board = self._start_for(position)
        for cell in _moves_between(board, position):
            yield
            board = self._boards.after(board, cell)
        self._root = board
        return board

    def _start_for(self, position: "Position") -> "Board":
        root = self._root
        if root:
            mine, theirs = _seen_by(root, position)
            if root.taken & mine == root.mine and root.taken & theirs == root.taken ^ root.mine:
                return root
        return self._boards.empty()


def _seen_by(board: "Board", position: "Position") -> "tuple[int, int]":
    """The position's marks, with those of the board's mover first."""
    turned = bit_count(position[0] | position[1]) - board.count & 1
    return position[turned], position[1 - turned]


def _moves_between(board: "Board", position: "Position") -> "list[int]":
    sides = [cells_of(marks ^ marks & board.taken) for marks in _seen_by(board, position)]
    return [sides[at % 2][at // 2] for at in range(len(sides[0]) + len(sides[1]))]


def _forced(board: "Board", position: "Position", sight: int) -> "Collection[int]":
    """The only moves worth making, for one who sees two, three or four moves ahead."""
    mine, theirs = position
    taken = board.taken
    urgent = fives(mine, theirs) or fives(theirs, mine)
    if urgent:
        return urgent
    live = {(cell, block) for both, cell, block in board.gaps if not taken & both}
    doubles = {cell for cell, block in live for at, other in live if at == cell and other != block}
    if sight >= 3 and doubles:
        return doubles
    stops = defences(taken, board.their_gaps) if sight >= 4 else None
    if stops is None:
        return ()
    # With no defence left, it still blocks something: the other side may miss the rest.
    return (stops or {gap[1] for gap in board.their_gaps if not taken & gap[0]}) | board.fours()


def tree_for(game: object) -> GomokuTree:
    return GomokuTree()
