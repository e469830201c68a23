"""Gomoku as its search sees it, with every square's shapes kept up to date move by move."""

from engine.chance import Chance
from engine.rules.gomoku import CELLS, SIZE, STEPS
from engine.search.gomoku.fours import BITS, made
from engine.search.gomoku.network import TAKEN, Network, worth_in
from engine.search.gomoku.shapes import PAIRS, pairs_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.search.gomoku.fours import Gaps

    Changes = list[tuple[int, int]]  # a square, and what is added to its code

NEAR = 2  # how far along a line from some mark a move is looked for
LINES = 6 * SIZE - 2


def lines_through(cell: int) -> "list[tuple[int, int]]":
    """For each of STEPS, the line's number and the square's place on it."""
    row, column = divmod(cell, SIZE)
    return [
        (row, column),
        (SIZE + column, row),
        (3 * SIZE - 1 + column - row, row),
        (4 * SIZE - 1 + column + row, row),
    ]


def empty_line(line: int) -> int:
    """A diagonal is off the board at some places."""
    if line < 2 * SIZE:
        return 0
    is_falling = line < 4 * SIZE - 1
    from_longest = line - (3 * SIZE - 1 if is_falling else 5 * SIZE - 2)
    missing, is_cut_above = abs(from_longest), (from_longest < 0) == is_falling
    off = (1 << missing) - 1 << (0 if is_cut_above else SIZE - missing)
    return off << SIZE | off


class Mark:
    """One side's mark on one square, and what it is known to do to each line through it."""

    def __init__(self, cell: int, side: int) -> None:
        chance = Chance(2 * cell + side)
        self.key = chance.below(1 << 30) << 30 | chance.below(1 << 30)
        self.near = set()
        self.lines: "list[tuple[int, int, dict[int, Changes]]]" = []
        self._ways = {}  # by line: the square at its place 0, its step, and its digit in a code
        for way, (line, place) in enumerate(lines_through(cell)):
            step, off = STEPS[way][0], empty_line(line)
            self.lines.append((line, 1 << place + side * SIZE, {}))
            self._ways[line] = (cell - place * step, step, PAIRS**way)
            for at in range(max(place - NEAR, 0), min(place + NEAR + 1, SIZE)):
                if not off >> at & 1:
                    self.near.add(cell + (at - place) * step)

    def changes(self, line: int, before: int, after: int) -> "Changes":
        first, step, digit = self._ways[line]
        return [
            (first + at * step, (new - old) * digit)
            for at, old, new in zip(range(SIZE), pairs_on(before), pairs_on(after))
            if new >= 0 and new != old
        ]


class Board:
    """A move makes a new one, so there is nothing to take back."""

    __slots__ = [
        "codes",
        "count",
        "fives",
        "gaps",
        "groups",
        "key",
        "lines",
        "mine",
        "near",
        "taken",
        "their_gaps",
        "total",
    ]
    mine: int  # the mover's marks
    taken: int
    count: int  # of marks
    key: int
    lines: "list[int]"
    codes: "list[int]"  # each square's
    groups: "list[int]"  # what the network makes of each code
    total: int  # those added up
    gaps: "Gaps"  # the mover's
    their_gaps: "Gaps"
    near: "set[int]"  # the squares near a mark, empty or not
    fives: "list[int]"  # where the other side would make five

    def fours(self) -> "set[int]":
        """The moves that make one."""
        return {cell for both, cell, _ in self.gaps if not self.taken & both}


class Boards:
    """Makes them, and keeps what it learns on the way."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._marks: "list[Mark | None]" = [None] * (2 * CELLS)

    def forget(self) -> None:
        self.network.forget()
        self._marks = [None] * (2 * CELLS)

    def empty(self) -> Board:
        board = Board()
        board.mine = board.taken = board.count = board.key = 0
        board.lines = [empty_line(line) for line in range(LINES)]
        pairs = [pairs_on(line) for line in board.lines]
        board.codes = []
        for cell in range(CELLS):
            a, b, c, d = [pairs[line][place] for line, place in lines_through(cell)]
            board.codes.append(((d * PAIRS + c) * PAIRS + b) * PAIRS + a)
        board.groups, board.total = [0] * CELLS, self.network.biases
        board.gaps = board.their_gaps = ()
        board.near, board.fives = {CELLS // 2}, []
        return board

    def after(self, board: Board, cell: int) -> Board:
        side, known = board.count & 1, self.network.groups
        mark = self._marks[2 * cell + side] or self._mark(cell, side)
        lines, codes, groups = board.lines.copy(), board.codes.copy(), board.groups.copy()
        total = board.total - groups[cell]
        codes[cell] = TAKEN
        for line, bit, changes_on in mark.lines:
            before = lines[line]
            lines[line] = before | bit
            changes = changes_on.get(before)
            if changes is None:
                changes = changes_on[before] = mark.changes(line, before, before | bit)
            for at, change in changes:
                code = codes[at] = codes[at] + change
                try:
                    new = known[code]
                except KeyError:
                    new = self.network.groups_of(code)
                total += new - groups[at]
                groups[at] = new
        fives, gaps = made(cell, board.mine)
        gaps += board.gaps
        taken = board.taken | BITS[cell]

        after = Board()
        after.mine, after.taken = board.taken ^ board.mine, taken
        after.count, after.key = board.count + 1, board.key ^ mark.key
        after.lines, after.codes = lines, codes
        after.groups, after.total = groups, total
        after.gaps = board.their_gaps
        after.their_gaps = gaps and tuple([gap for gap in gaps if not taken & gap[0]])
        after.near = board.near | mark.near
        after.fives = [five for five in fives if codes[five] != TAKEN] if fives else []
        return after

    def worth_after(self, board: Board, cell: int) -> int:
        """To the side that moves. Most moves are only judged, so this copies nothing."""
        side, known = board.count & 1, self.network.groups
        mark = self._marks[2 * cell + side] or self._mark(cell, side)
        lines, codes, groups = board.lines, board.codes, board.groups
        total = board.total - groups[cell]
        for line, bit, changes_on in mark.lines:
            before = lines[line]
            changes = changes_on.get(before)
            if changes is None:
                changes = changes_on[before] = mark.changes(line, before, before | bit)
            for at, change in changes:
                try:
                    total += known[codes[at] + change] - groups[at]
                except KeyError:
                    total += self.network.groups_of(codes[at] + change) - groups[at]
        return -worth_in(total, board.count + 1)

    def _mark(self, cell: int, side: int) -> Mark:
        mark = self._marks[2 * cell + side] = Mark(cell, side)
        return mark
