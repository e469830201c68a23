"""Gomoku's threats, found among the windows: the rows of five squares that a side could fill."""

from engine.rules.game import Game, other_side
from engine.rules.gomoku import STEPS, cells_of
from engine.rules.threats import Threat
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Line, Position

    Window = tuple[Line, Line]  # its marks and its gaps

OPEN_FOUR, FOUR, OPEN_THREE = N_("an open four"), N_("a four"), N_("an open three")


def windows(mine: int, theirs: int, count: int) -> "list[Window]":
    """Those with just that many of `mine`, and none of `theirs`."""
    found = []
    for step, starts in STEPS:
        holding = [starts] + [0] * (count + 1)  # the windows with at least so many marks
        blocked = 0
        for shift in range(0, 5 * step, step):
            marks = mine >> shift
            blocked |= theirs >> shift
            for more in range(count + 1, 0, -1):
                holding[more] |= holding[more - 1] & marks
        for first in cells_of(holding[count] & ~(holding[count + 1] | blocked)):
            cells = range(first, first + 5 * step, step)
            own = tuple(cell for cell in cells if mine >> cell & 1)
            found.append((own, tuple(cell for cell in cells if cell not in own)))
    return found


def threats_of(side: str, mine: int, theirs: int) -> "list[Threat]":
    """A three is open if one move can make it a four with two ways to five."""
    fours = _by_marks(windows(mine, theirs, 4))
    found = [
        Threat(side, OPEN_FOUR if len(gaps) > 1 else FOUR, marks, gaps) for marks, gaps in fours
    ]
    for marks, gaps in _by_marks(windows(mine, theirs, 3)):
        shared = sorted({gap for gap in gaps if gaps.count(gap) > 1})
        if shared and not any(set(marks) < set(four) for four, _ in fours):
            found.append(Threat(side, OPEN_THREE, marks, shared))
    return found


def listed(game: Game, position: "Position") -> "list[Threat]":
    mine, theirs = position
    mover = game.turn(position)
    return threats_of(other_side(mover), theirs, mine) + threats_of(mover, mine, theirs)


def _by_marks(found: "list[Window]") -> "list[tuple[Line, list[int]]]":
    return [
        (marks, [gap for own, gaps in found if own == marks for gap in gaps])
        for marks in sorted({own for own, _ in found})
    ]
