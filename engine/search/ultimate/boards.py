"""Facts about one 3×3 board, small or large, whose squares are the bits of a nine-bit number.

A small board's state is `mine | theirs << 9`. How a board closed makes no difference to the rest
of the game, so all closed boards share three states.
"""

from engine.rules.game import bits_of
from engine.rules.grid import lines_on

NINE = 0b111111111
WON, LOST, DRAWN = NINE, NINE << 9, NINE | NINE << 9
CLOSED = (WON, LOST, DRAWN)
LINES = [bits_of(line) for line in lines_on(3, 3)]
SQUARES: "list[tuple[int, ...]]" = [()]
for _square in range(9):
    SQUARES += [squares + (_square,) for squares in SQUARES]
HAS_LINE = [any(bits & line == line for line in LINES) for bits in range(512)]
# For each set of marks, the squares that would make it a line.
FINISHERS = [
    sum([1 << square for square in SQUARES[NINE ^ bits] if HAS_LINE[bits | 1 << square]])
    for bits in range(512)
]


def state_of(mine: int, theirs: int) -> int:
    if HAS_LINE[mine]:
        return WON
    if HAS_LINE[theirs]:
        return LOST
    return DRAWN if mine | theirs == NINE else mine | theirs << 9


def flipped(state: int) -> int:
    """The same board as the other player sees it."""
    return state >> 9 | (state & NINE) << 9


def empty_squares(state: int) -> int:
    return NINE & ~(state | state >> 9)


def winning_squares(state: int) -> int:
    return FINISHERS[state & NINE] & empty_squares(state)


def open_lines(mine: int, blocked: int) -> "list[int]":
    """The squares still missing from each line that I can complete."""
    return [line & ~mine for line in LINES if not line & blocked]
