"""What a mark on an empty square would make along one line: its shape there.

A shape goes by the fullest windows of five that the mark would lie in, and by how many there are.
An open three lies in two or three such windows, and a blocked one in one.
"""

from engine.rules.gomoku import SIZE
from engine.search.portable import bit_count, cache

DEAD, ONE, TWO, THREE, FOUR, OPEN_FOUR, FIVE = 0, 1, 3, 7, 10, 11, 12
SHAPES = 13
PAIRS = SHAPES * SHAPES  # a pair is X's shape, times SHAPES, plus O's

REACH = 4
SPAN = 2 * REACH + 1  # the squares that bear on a shape, with its own in the middle
_MIDDLE, _SPAN_MASK = 1 << REACH, (1 << SPAN) - 1
_LINE_MASK = (1 << SIZE) - 1


def shape(own: int, blocked: int) -> int:
    """Each has a bit for each square of the span."""
    windows = [31 << at for at in range(5) if not blocked >> at & 31]
    if not windows:
        return DEAD
    gaps = [window & ~(own | _MIDDLE) for window in windows]
    missing = min(map(bit_count, gaps))
    fullest = [each for each in gaps if bit_count(each) == missing]
    if missing == 4:
        return ONE + (len(fullest) > 2)
    if missing == 1:
        return OPEN_FOUR if len(set(fullest)) > 1 else FOUR
    return FIVE if not missing else (TWO if missing == 3 else THREE) + len(fullest) - 1


def _pair_in(span: int) -> int:
    crosses, noughts = span & _SPAN_MASK, span >> SPAN
    return shape(crosses & ~noughts, noughts) * SHAPES + shape(noughts & ~crosses, crosses)


def _pairs_on(line: int) -> "list[int]":
    off_board = ~(_LINE_MASK << REACH) & (1 << SIZE + 2 * REACH) - 1
    crosses = (line & _LINE_MASK) << REACH | off_board
    noughts = line >> SIZE << REACH | off_board
    taken = line | line >> SIZE
    return [
        -1
        if taken >> at & 1
        else _known_pair(crosses >> at & _SPAN_MASK | (noughts >> at & _SPAN_MASK) << SPAN)
        for at in range(SIZE)
    ]


_known_pair = cache(_pair_in)
# A line has X's marks in its low SIZE bits and O's above, and both where it is off the board.
# This gives the pair at each of its places, or -1 where no mark can go.
pairs_on = cache(_pairs_on)
