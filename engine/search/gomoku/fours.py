"""Wins by continuous fours, in which every move leaves the other side just one reply.

A gap is a window with three of a side's marks, as the bits of its two empty squares, the one that
makes a four, and the one that must then be blocked. It is listed both ways round, and stays in a
list after it has been filled, so every use first checks that both squares are free.
"""

from engine.rules.gomoku import CELLS, STEPS
from engine.search.portable import bit_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    Gap = tuple[int, int, int]
    Gaps = tuple[Gap, ...]
    Made = tuple[tuple[int, ...], Gaps]

BITS = [1 << cell for cell in range(CELLS)]
_MOST_KNOWN = 2000  # for each square
_NOTHING: "Made" = ((), ())


class Star:
    """The four lines through a square, as far as a window reaches."""

    def __init__(self, cell: int) -> None:
        self.bits = 0
        self.known: "dict[int, Made]" = {}
        self._rays: "list[tuple[int, list[tuple[int, list[int]]]]]" = []
        for step, starts in STEPS:
            ray, windows = 0, []
            for first in range(cell - 4 * step, cell + 1, step):
                if first >= 0 and starts >> first & 1:
                    others = [at for at in range(first, first + 5 * step, step) if at != cell]
                    windows.append((sum([BITS[at] for at in others]), others))
                    ray |= windows[-1][0]
            self._rays.append((ray, windows))
            self.bits |= ray

    def learn(self, marks: int) -> "Made":
        fives: "list[int]" = []
        gaps: "list[Gap]" = []
        for ray, windows in self._rays:
            if bit_count(marks & ray) > 1:
                for window, others in windows:
                    empty = window ^ window & marks
                    if 0 < bit_count(empty) < 3:
                        cells = [at for at in others if empty & BITS[at]]
                        if len(cells) == 2:
                            gaps += [(empty, cells[0], cells[1]), (empty, cells[1], cells[0])]
                        elif cells[0] not in fives:
                            fives += cells
        if len(self.known) > _MOST_KNOWN:
            self.known.clear()
        found = self.known[marks] = (tuple(fives), tuple(gaps)) if fives or gaps else _NOTHING
        return found


_stars: "list[Star | None]" = [None] * CELLS


def made(cell: int, mine: int) -> "Made":
    """The squares for five and the gaps that a mark makes, whatever the other side holds."""
    star = _stars[cell]
    if not star:
        star = _stars[cell] = Star(cell)
    marks = mine & star.bits
    return star.known.get(marks) or star.learn(marks)


def defences(taken: int, gaps: "Gaps") -> "set[int] | None":
    """The squares that stop every four with two ways to five. None if there is no such four."""
    blocks: "dict[int, int]" = {}
    stops: "dict[int, set[int]]" = {}
    for both, cell, block in gaps:
        if not taken & both and blocks.setdefault(cell, block) != block:
            if cell not in stops:
                stops[cell] = {cell, block, blocks[cell]}
            elif block not in stops[cell]:  # with three ways, blocking one leaves two
                stops[cell] = {cell}
    stopping = None
    for cells in stops.values():
        stopping = cells if stopping is None else stopping & cells
    return stopping


def linked_win(mine: int, taken: int, gaps: "Gaps") -> int:
    """The moves of its own to a five, by fours that each use the last one's mark. Or else 0.

    Neither side may have a four already.
    """
    leads = []
    for both, cell, block in gaps:
        if not taken & both:
            fives, more = made(cell, mine)
            if len(fives) > 1:
                for five in fives:
                    if five != block and not taken & BITS[five]:
                        return 2
            if more:
                leads.append((both, cell, block, more))
    for both, cell, block, more in leads:
        now_taken = taken | both
        for gap in more:
            if not now_taken & gap[0]:
                now_mine = mine | BITS[cell]
                more = _answering(block, now_mine, now_taken, more)
                length = linked_win(now_mine, now_taken, more)
                if length:
                    return length + 1
                break
    return 0


def any_win(
    mine: int, taken: int, gaps: "Gaps", most: int, failed: "dict[int, int]"
) -> "Generator[None, None, list[int]]":
    """The fours and blocks of a win in at most that many moves of its own, up to the last four.

    The fours need not be linked. `failed` keeps how far each position was searched in vain.
    """
    gaps = tuple([gap for gap in gaps if not taken & gap[0]])
    return (yield from _any_win(mine, taken, gaps, gaps, most, failed))


def _any_win(
    mine: int, taken: int, gaps: "Gaps", allowed: "Gaps", most: int, failed: "dict[int, int]"
) -> "Generator[None, None, list[int]]":
    allowed = tuple([gap for gap in allowed if not taken & gap[0]])
    for _, cell, block in allowed:
        if any(five != block and not taken & BITS[five] for five in made(cell, mine)[0]):
            return [cell]
    key = mine << CELLS | taken
    if most > 2 and failed.get(key, 0) < most:
        yield
        for both, cell, block in allowed:
            now_mine, now_taken = mine | BITS[cell], taken | both
            more = made(cell, mine)[1] + gaps
            answering = _answering(block, now_mine, now_taken, more)
            line = yield from _any_win(now_mine, now_taken, more, answering, most - 1, failed)
            if line:
                return [cell, block] + line
        failed[key] = most
    return []


def _answering(block: int, mine: int, taken: int, gaps: "Gaps") -> "Gaps":
    """If the block made a four of its own, the next four has to stop that."""
    threats = [five for five in made(block, taken ^ mine)[0] if not taken & BITS[five]]
    if not threats:
        return gaps
    cell = threats[0]
    fives = made(cell, mine)[0] if len(threats) == 1 else ()
    return tuple([(BITS[cell] | BITS[five], cell, five) for five in fives])
