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
    # The mover's marks and all marks, how many there are, a key, each line's marks, each square's
    # code and groups, those added up, the mover's gaps and the other side's, the squares near
    # a mark, and those where the other side would make five.
    Board = tuple[
        int, int, int, int, list[int], list[int], list[int], int, Gaps, Gaps, set[int], list[int]
    ]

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
    short = line - (3 * SIZE - 1 if line < 4 * SIZE - 1 else 5 * SIZE - 2)
    if line < 2 * SIZE:
        return 0
    count = abs(short)
    at_top = (short < 0) == (line < 4 * SIZE - 1)
    off = (1 << count) - 1 << (0 if at_top else SIZE - count)
    return off << SIZE | off


class Mark:
    """One side's mark on one square, and what it is known to do to each line through it."""

    def __init__(self, cell: int, side: int) -> None:
        chance = Chance(2 * cell + side)
        self.key = chance.below(1 << 30) << 30 | chance.below(1 << 30)
        self.near = set()
        self.lines: "list[tuple[int, int, dict[int, Changes]]]" = []
        self._ways = {}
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
            if old != new >= 0
        ]


class Boards:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._marks: "list[Mark | None]" = [None] * (2 * CELLS)

    def forget(self) -> None:
        self.network.forget()
        self._marks = [None] * (2 * CELLS)

    def empty(self) -> "Board":
        lines = [empty_line(line) for line in range(LINES)]
        pairs = [pairs_on(line) for line in lines]
        codes = []
        for cell in range(CELLS):
            a, b, c, d = [pairs[line][place] for line, place in lines_through(cell)]
            codes.append(((d * PAIRS + c) * PAIRS + b) * PAIRS + a)
        total = self.network.biases
        return (0, 0, 0, 0, lines, codes, [0] * CELLS, total, (), (), {CELLS // 2}, [])

    def after(self, board: "Board", cell: int) -> "Board":
        mine, taken, count, key, lines, codes, groups, total, my_gaps, their_gaps, near, _ = board
        mark = self._marks[2 * cell + (count & 1)] or self._mark(cell, count & 1)
        lines, codes, groups = lines.copy(), codes.copy(), groups.copy()
        known = self.network.groups
        total -= groups[cell]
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
        fives, gaps = made(cell, mine)
        theirs = taken ^ mine
        taken |= BITS[cell]
        gaps += my_gaps
        return (
            theirs,
            taken,
            count + 1,
            key ^ mark.key,
            lines,
            codes,
            groups,
            total,
            their_gaps,
            gaps and tuple([gap for gap in gaps if not taken & gap[0]]),
            near | mark.near,
            [five for five in fives if codes[five] != TAKEN] if fives else [],
        )

    def worth_after(self, board: "Board", cell: int) -> int:
        """To the side that moves. Most moves are only judged, so this copies nothing."""
        _, _, count, _, lines, codes, groups, total, _, _, _, _ = board
        mark = self._marks[2 * cell + (count & 1)] or self._mark(cell, count & 1)
        known = self.network.groups
        total -= groups[cell]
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
        return -worth_in(total, count + 1)

    def _mark(self, cell: int, side: int) -> Mark:
        mark = self._marks[2 * cell + side] = Mark(cell, side)
        return mark
