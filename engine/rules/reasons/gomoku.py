"""Fours, open threes and double threats, as what the coach says of a move in Gomoku."""

from engine.rules.game import Reason
from engine.rules.gomoku import CELLS, FULL, STEPS, Gomoku, cells_of, fives
from engine.rules.gomoku_threats import windows
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position

    Four = tuple[int, int]  # the square that makes it, and the one that must then be blocked

_MINE, _THEIRS = 1, 6  # so that a window's sum tells what it holds
_LONGEST_RUN = 6  # that a comment has room to name
_MOST_TRIES = 50  # fours, in one search: this runs on the page, in the middle of an event
_windows: "dict[int, list[tuple[int, int]]]" = {}  # through each square: the first, and the step


def reason(
    game: Gomoku, position: "Position", cell: int, proven: str, plies: "int | None"
) -> "Reason | None":
    mine, theirs = position
    wins, dangers = fives(mine, theirs), fives(theirs, mine)
    if cell in wins:
        return Reason("wins", N_("It makes five in a row and wins now."))
    if wins or (dangers and cell not in dangers):
        return None
    if dangers[1:]:
        text = N_("It blocks one line, but {they} can still win at {square}.")
        return Reason("blocks", text, [danger for danger in dangers if danger != cell])
    winning = _winning_fours(mine, theirs, cell)
    if winning or dangers:
        return winning or Reason("blocks", N_("It blocks {they}'s four."))
    if proven == "loss":
        return None
    block = fives(mine | 1 << cell, theirs)
    if block and proven == "win":
        text = N_("{they} has to block at {square}, and {me} stays on course to win.")
        return Reason("forces", text, block)
    if block:
        return Reason("threatens", N_("It makes a four: {they} has to block at {square}."), block)
    return _without_a_four(mine, theirs, cell, proven == "win")


def fault(game: Gomoku, position: "Position", cell: int, proven: str) -> "Reason | None":
    mine, theirs = position[0] | 1 << cell, position[1]
    if fives(theirs, mine):
        return Reason("unanswered", N_("{move} left a four unblocked."))
    if fives(mine, theirs):
        return None
    if any(_openings(theirs, mine, 3)):
        return Reason("unanswered", N_("{move} left an open three unanswered."))
    run = _Runs(theirs, mine).find()
    if len(run) == 1:
        return Reason("allows", N_("{move} allowed a double four at {square}."), run)
    if _is_four_three(theirs, mine, run):
        text = N_("{move} allowed a four and an open three at {square}.")
        return Reason("allows", text, run[:1])
    if run:
        return Reason("allows", N_("{move} allowed a run of fours from {square}."), run[:1])
    doubles = _double_threes(theirs, mine)
    if doubles and proven == "loss" and not any(_openings(mine, theirs, 3)):
        return Reason("allows", N_("{move} allowed two open threes at {square}."), doubles[:1])
    return None


def lapse(game: Gomoku, position: "Position", cell: int) -> str:
    """A move that keeps up the attack may only be a slower way to win, and so is none."""
    mine, theirs = position
    wins, dangers, now_mine = fives(mine, theirs), fives(theirs, mine), mine | 1 << cell
    if wins:
        return "" if cell in wins or (wins[1:] and not dangers) else "attack"
    if dangers:
        return "" if cell in dangers or dangers[1:] else "defence"
    if fives(now_mine, theirs):
        return ""
    threats = _squares(_openings(theirs, mine, 3))
    is_ignored = threats and threats == _squares(_openings(theirs, now_mine, 3))
    if is_ignored:
        return "defence"
    is_quiet = not _lines_at(cell, _openings(mine, theirs, 2))
    return "attack" if is_quiet and _Runs(mine, theirs).find() else ""


def _winning_fours(mine: int, theirs: int, cell: int) -> "Reason | None":
    ways = fives(mine | 1 << cell, theirs)
    if ways[1:] and _lines_at(cell, _openings(mine, theirs, 3)):
        return Reason("forks", N_("It makes an open four: {me} can win at {squares}."), ways)
    if ways[1:]:
        return Reason("forks", N_("It makes a double four: {me} can win at {squares}."), ways)
    run = _Runs(mine, theirs).find(cell) if ways else []
    if _is_four_three(mine, theirs, run):
        text = N_("It makes a four and an open three: too much to stop.")
        return Reason("forks", text, ways + run[1:])
    return Reason("forces", N_("It wins by a run of fours: {run}."), run[1:]) if run else None


def _without_a_four(mine: int, theirs: int, cell: int, wins: bool) -> "Reason | None":
    now_mine, threes = mine | 1 << cell, _lines_at(cell, _openings(mine, theirs, 2))
    if any(_openings(theirs, now_mine, 3)):
        return None
    if threes > 1:
        return Reason("forks", N_("It makes two open threes at once."))
    if any(_openings(theirs, mine, 3)):
        both = N_("It stops an open three, and makes one.")
        return Reason("stops", both if threes else N_("It stops {they}'s open three."))
    if wins:
        text = N_("It makes an open three, and {me} can force a win.")
        return Reason("forces", text) if threes else None
    stopped = _threat_stopped(mine, theirs, cell, bool(threes))
    if stopped or threes:
        return stopped or Reason("threatens", N_("It makes an open three."))
    if _lines_at(cell, _openings(mine, theirs, 1)) > 1:
        return Reason("builds", N_("It builds two lines at once."))
    return None


def _threat_stopped(mine: int, theirs: int, cell: int, makes_three: bool) -> "Reason | None":
    now_mine, run = mine | 1 << cell, _Runs(theirs, mine).find()
    double = N_("It stops {they}'s double threat at {square}.")
    if run:
        runs = _Runs(theirs, now_mine)
        if runs.find() or not runs.tries:
            return None
        is_double = len(run) == 1 or _is_four_three(theirs, mine, run)
        text = double if is_double else N_("It stops {they}'s run of fours from {square}.")
        return Reason("stops", text, run[:1])
    doubles = [] if makes_three else _double_threes(theirs, mine)
    if doubles and not _double_threes(theirs, now_mine):
        return Reason("stops", double, [cell] if cell in doubles else doubles[:1])
    return None


def _is_four_three(mine: int, theirs: int, run: "list[int]") -> bool:
    """Whether the run's first four also makes the open three that ends it."""
    if len(run) != 2:
        return False
    pairs = zip(_openings(mine, theirs, 2), _openings(mine | 1 << run[0], theirs, 3))
    return any(three >> run[0] & 1 and four >> run[1] & 1 for three, four in pairs)


def _openings(mine: int, theirs: int, count: int) -> "list[int]":
    """For each direction, the squares that add to just that many marks, within four squares that
    have an empty one at each end. So three give an open four, and two an open three."""
    empty, found = FULL ^ (mine | theirs), []
    for step, starts in STEPS:
        inside = range(step, 5 * step, step)
        holding = [starts & starts >> step & empty & empty >> 5 * step] + [0] * count
        for shift in inside:
            marks, gaps = mine >> shift, empty >> shift
            for held in range(count, 0, -1):
                holding[held] = holding[held] & gaps | holding[held - 1] & marks
            holding[0] &= gaps
        found.append(_squares([holding[count] << shift for shift in inside]) & empty)
    return found


def _squares(bitboards: "list[int]") -> int:
    found = 0
    for bits in bitboards:
        found |= bits
    return found


def _lines_at(cell: int, openings: "list[int]") -> int:
    return sum([bits >> cell & 1 for bits in openings])


def _double_threes(mine: int, theirs: int) -> "list[int]":
    a, b, c, d = _openings(mine, theirs, 2)
    return cells_of(a & b | c & d | (a | b) & (c | d))


class _Runs:
    """A brief search for a win by fours, short enough to name. It may miss one, but one that it
    finds is sure. The mover has no four yet, nor has the other side one that is left unblocked."""

    def __init__(self, mine: int, theirs: int) -> None:
        self.tries = _MOST_TRIES
        self._fours = _both_ways([list(gaps) for _marks, gaps in windows(mine, theirs, 3)])
        self._marks = bytearray(CELLS)
        for bits, mark in ((mine, _MINE), (theirs, _THEIRS)) if self._fours else ():
            for cell in cells_of(bits):
                self._marks[cell] = mark

    def find(self, first: "int | None" = None) -> "list[int]":
        """Its own moves, up to the four that cannot be blocked."""
        fours = [four for four in self._fours if first in (None, four[0])]
        for most in (2, _LONGEST_RUN):
            run = self._run(fours, self._fours, most)
            if run:
                return run
        return []

    def _run(self, fours: "list[Four]", known: "list[Four]", most: int) -> "list[int]":
        marks, blocks = self._marks, dict(fours)
        for cell, block in fours:
            if blocks[cell] != block:
                return [cell]
        for cell, block in fours if most > 1 else ():
            if not self.tries:
                break
            self.tries -= 1
            marks[cell], marks[block] = _MINE, _THEIRS
            new = _both_ways(self._gaps(cell, 3 * _MINE))
            # A four that leads to no other is tried only as the first, for the mark that it leaves.
            run = self._go_on(block, new, known, most - 1) if new or known is self._fours else []
            marks[cell] = marks[block] = 0
            if run:
                return [cell] + run
        return []

    def _go_on(self, block: int, new: "list[Four]", old: "list[Four]", most: int) -> "list[int]":
        """If the block made a four of its own, the next four has to stop that."""
        marks = self._marks
        known = new + [four for four in old if not (marks[four[0]] or marks[four[1]])]
        dangers = self._gaps(block, 4 * _THEIRS)
        fours = [four for four in known if all(gaps == [four[0]] for gaps in dangers)]
        return self._run(fours, known, most)

    def _gaps(self, cell: int, total: int) -> "list[list[int]]":
        """The empty squares of each window through `cell` that has that sum."""
        if cell not in _windows:
            _windows[cell] = [
                (first, step)
                for step, starts in STEPS
                for first in range(cell - 4 * step, cell + 1, step)
                if first >= 0 and starts >> first & 1
            ]
        m = self._marks
        return [
            [each for each in range(at, at + 5 * step, step) if not m[each]]
            for at, step in _windows[cell]
            if m[at] + m[at + step] + m[at + 2 * step] + m[at + 3 * step] + m[at + 4 * step]
            == total
        ]


def _both_ways(gaps: "list[list[int]]") -> "list[Four]":
    return [(one, other) for one, other in gaps] + [(other, one) for one, other in gaps]
