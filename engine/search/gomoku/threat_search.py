"""Alpha-beta for Gomoku, where there are too many moves to search them all.

A move costs more depth the less it appeals to the network, and one that the depth cannot pay for is
dropped. Against an open three, though, every defence is known, so a loss there is proven, and with
it the win of whoever kept up the threats. Any other loss is only LIKELY.
"""

from engine.rules.gomoku import CELLS
from engine.search.alphabeta import MAX_ENTRIES, Search
from engine.search.gomoku.board import Board, Boards
from engine.search.gomoku.fours import BITS, any_win, defences, linked_win, made
from engine.search.gomoku.network import NAT, NO_APPEAL, SCALE, TAKEN, worth_in
from engine.search.tree import CELL_BITS, CELL_MASK, DECIDED, WIN, WIN_AT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from engine.search.alphabeta import Thinking
    from engine.search.tree import Node, Tree

LIKELY = DECIDED - 1000  # less the marks on the board
HOPELESS = -DECIDED // 2

# Depth is counted in 64ths of a move. Nearby values for these play about as well.
PLY = 64
COST, DEFENCE_COST = 72, 58  # of the move that appeals most
LEAD_REFUND = 14  # for each NAT by which that one leads the next, up to three
COST_A_NAT = 76  # for each by which a move falls short of it
OVERDRAFT = 92  # how far a move's cost may exceed the depth left
LAST_DEFENCE = -120  # the depth to which an open three is still answered
LAST_FOUR = -600  # and to which fours are tried against threats that nothing else stops
MOST_MOVES = 14
SAFE_LEAD, SAFE_LEAD_A_PLY = 350, 250  # a position that is this far ahead is not searched
LAG_COST = 50  # one that is SCALE behind loses this much depth
# In a search of fours that need not be linked: its positions at depth 0, and its longest win.
FIRST_FOURS, MOST_FOURS = 40, 14
_CLEAR_LEAD = 3 * COST_A_NAT


class ThreatSearch(Search):
    def __init__(self, tree: "Tree", boards: Boards, nodes_between_pauses: int) -> None:
        super().__init__(tree, nodes_between_pauses)
        self._boards = boards
        self._failed: "dict[int, int]" = {}

    def value(self, node: "Node", depth: int, alpha: int, beta: int) -> "Thinking":
        _, floor, ceiling, board = node
        if floor >= beta or floor == ceiling:
            return floor
        if ceiling <= alpha:
            return ceiling
        self.guesses += 1
        if len(self.table) + len(self._failed) > MAX_ENTRIES:
            self.table.clear()
            self._failed.clear()
        return (yield from self._after_any_fours(board, depth, alpha, beta))

    def _after_any_fours(self, board: Board, depth: int, alpha: int, beta: int) -> "Thinking":
        """Fours that are not linked cost too much to look for, except here at the top."""
        if len(board.fives) == 1:
            after = self._boards.after(board, board.fives[0])
            return -(yield from self._after_any_fours(after, depth, -beta, -alpha))
        if board.gaps and not board.fives:
            fours = any_win(board.mine, board.taken, board.gaps, MOST_FOURS, self._failed)
            try:
                for _ in range(FIRST_FOURS << min(depth, 10)):
                    next(fours)
                    yield
            except StopIteration as end:
                if end.value:
                    return WIN_AT[board.count + len(end.value) + 2]
        return (yield from self._search(board, depth * PLY, alpha, beta))

    def _search(self, board: Board, depth: int, alpha: int, beta: int) -> "Thinking":
        count, fives, after = board.count, board.fives, self._boards.after
        if fives:
            if len(fives) > 1:
                return -WIN_AT[count + 2]
            return -(yield from self._search(after(board, fives[0]), depth, -beta, -alpha))

        entry = self.table.get(board.key)
        if entry:
            searched, lower, upper, options = entry
            if lower >= DECIDED or searched >= depth and (lower >= beta or lower == upper):
                return lower
            if upper <= -DECIDED or searched >= depth and upper <= alpha:
                return upper
        worth = worth_in(board.total, count)
        stops = defences(board.taken, board.their_gaps) if board.their_gaps else None
        if stops is None and worth - _safe_lead(depth) >= beta:
            return worth
        if board.gaps and not entry:
            length = linked_win(board.mine, board.taken, board.gaps)
            if length:
                return WIN_AT[count + 2 * length - 1]
        if depth <= (0 if stops is None else LAST_DEFENCE if stops else LAST_FOUR):
            return worth

        self.nodes += 1
        if not self.nodes % self._nodes_between_pauses:
            yield
        if stops is None:
            best, cost = -LIKELY + count, COST
            if worth < alpha < -HOPELESS:
                depth -= min((alpha - worth) * LAG_COST // SCALE, depth // 2)
            if not entry:
                options = ranked_moves(self._boards, board, board.near, MOST_MOVES)
        else:
            best, cost = -WIN_AT[count + 4], DEFENCE_COST
            if not entry:
                options = ranked_moves(self._boards, board, stops | board.fours(), CELLS)
        if not options:
            return best if stops is not None else 0
        lead = sorted(options[:3])[1] >> CELL_BITS if len(options) > 1 else _CLEAR_LEAD
        full = depth - cost + min(lead, _CLEAR_LEAD) * LEAD_REFUND // COST_A_NAT

        bar, best_option, is_first = alpha, options[0], True
        for option in options:
            cell, left = option & CELL_MASK, full if is_first else full - (option >> CELL_BITS)
            if left < -OVERDRAFT and not is_first and best > HOPELESS:
                break
            value = self._first_sight(board, cell, left, bar)
            if value is None or value > bar and left <= 0 < full:
                child = after(board, cell)
                if is_first or full <= 0:
                    value = -(yield from self._search(child, left, -beta, -bar))
                else:
                    if value is None:
                        value = -(yield from self._search(child, left, -bar - 1, -bar))
                    if value > bar and (left < full or value < beta):
                        value = -(yield from self._search(child, full, -beta, -bar))
            is_first = False
            if value > best:
                best = value
                if value > bar:
                    bar, best_option = value, option
                    if value >= beta or value >= DECIDED:
                        break
        if best_option != options[0]:
            options = sorted(options)
            options.remove(best_option)
            options.insert(0, best_option)
        self.table[board.key] = (
            depth,
            best if best > alpha else -WIN,
            best if best < beta else WIN,
            options,
        )
        return best

    def _first_sight(self, board: Board, cell: int, depth: int, alpha: int) -> "int | None":
        """A move's value, if it can be told without playing it. Most moves end here."""
        fives, gaps = made(cell, board.mine)
        for five in fives:
            if board.codes[five] != TAKEN:
                return None
        taken = board.taken | BITS[cell]
        if gaps:
            stops = defences(taken, gaps + board.gaps)
            if stops is not None and (depth > LAST_DEFENCE or not stops):
                return None
        value = self._boards.worth_after(board, cell)
        if depth > 0:
            return value if value + _safe_lead(depth) <= alpha else None
        if value > alpha and board.their_gaps:
            length = linked_win(board.taken ^ board.mine, taken, board.their_gaps)
            if length:
                return -WIN_AT[board.count + 2 * length]
        return value


def ranked_moves(boards: Boards, board: Board, cells: "Collection[int]", most: int) -> "list[int]":
    """The empty ones, best first: each as its extra cost, shifted by CELL_BITS, and its cell."""
    side, codes = board.count & 1, board.codes
    known = boards.network.appeals[side]
    try:
        ranked = [known[codes[cell]] << CELL_BITS | cell for cell in cells]
    except KeyError:
        for cell in cells:
            if codes[cell] not in known:
                boards.network.appeal_of(codes[cell], side)
        return ranked_moves(boards, board, cells, most)
    ranked.sort(reverse=True)
    top = ranked[0] >> CELL_BITS if ranked else 0
    return [
        (top - (each >> CELL_BITS)) * COST_A_NAT // NAT << CELL_BITS | each & CELL_MASK
        for each in ranked[:most]
        if each >> CELL_BITS != NO_APPEAL
    ]


def _safe_lead(depth: int) -> int:
    return SAFE_LEAD + SAFE_LEAD_A_PLY * depth // PLY if depth > 0 else 0
