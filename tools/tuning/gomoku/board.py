"""The search's board again, in a form that Numba can compile.

All its state is one record, with a row for each number of marks, so a move is taken back by
`toggle` alone.
"""

from typing import Any

import numpy as np
from numba import njit

from engine.rules.gomoku import CELLS, SIZE, STEPS
from engine.search.gomoku.board import LINES, NEAR, empty_line, lines_through
from engine.search.gomoku.network import APPEAL_UNITS, GROUPS, WORTH_UNITS
from engine.search.gomoku.shapes import FOUR, OPEN_FOUR, PAIRS, REACH, SHAPES, SPAN, TWO, shape

from ..tables import Array

State = Any  # a record of STATE
TABLE_SIZE = 1 << 15
TAKEN, IS_NEAR, MAKES_FOUR, WINS = 1, 2, 4, 16  # a square's flags; the last two are shifted by side
STATE = np.dtype(
    [
        ("worth_weights", "i2", (PAIRS, 2, WORTH_UNITS)),
        ("appeal_weights", "i2", (PAIRS, 2, APPEAL_UNITS)),
        ("biases", "i2", (GROUPS,)),
        ("lines", "i8", (2, LINES)),
        ("pairs", "u1", (CELLS + 1, CELLS, 4)),
        ("flags", "u1", (CELLS + 1, 256)),
        ("sums", "i2", (CELLS + 1, 2, WORTH_UNITS)),
        ("keys", "i8", (CELLS + 1,)),
        ("options", "i8", (CELLS + 1, CELLS)),
        ("fours", "i8", (CELLS, CELLS)),
        ("table", "i8", (TABLE_SIZE, 5)),
        ("work", "i8"),
        ("most_work", "i8"),
        ("best", "i8"),
    ],
    align=True,
)

FLIPPED = np.array([pair % SHAPES * SHAPES + pair // SHAPES for pair in range(PAIRS)])
_SHAPES_IN = np.array([divmod(pair, SHAPES) for pair in range(PAIRS)])
MATTERS = _SHAPES_IN.max(axis=1) >= TWO
_WAYS_TO_FIVE = (_SHAPES_IN == FOUR) + 2 * (_SHAPES_IN == OPEN_FOUR)
STEP = np.array([step for step, _ in STEPS])
_LINE, _PLACE = np.array([lines_through(cell) for cell in range(CELLS)]).transpose(2, 0, 1).copy()
_OFF_BOARD = np.array([~(~empty_line(n) % (1 << SIZE) << REACH) for n in range(LINES)])
_KEYS = np.random.default_rng(0).integers(1 << 62, size=(2, CELLS))
_SPAN, _MIDDLE = (1 << SPAN) - 1, 1 << REACH


def _by_span() -> tuple[Array, Array]:
    """By own and blocked squares: the shape, and those that would then make five, and a four."""
    shapes, gaps = np.zeros((512, 512), np.uint8), np.zeros((512, 512, 2), np.int16)
    for own in range(512):
        for blocked in (each for each in range(512) if not each & (own | _MIDDLE)):
            shapes[own, blocked] = shape(own, blocked)
            for window in (31 << at for at in range(5) if not blocked >> at & 31):
                empty = window & ~(own | _MIDDLE)
                if empty.bit_count() in (1, 2):
                    gaps[own, blocked, empty.bit_count() - 1] |= empty
    return shapes, gaps


_SHAPE, _GAPS = _by_span()


def possible_pairs() -> Array:
    """Half of them cannot arise, and weights of zero for those keep the file small."""
    crosses, noughts = np.ogrid[:512, :512]  # a square that both have is off the board
    pairs = _SHAPE[crosses & ~noughts, noughts] * SHAPES + _SHAPE[noughts & ~crosses, crosses]
    return np.isin(np.arange(PAIRS), pairs[(crosses | noughts) & _MIDDLE == 0])


def state_for(weights: Array) -> State:
    """The weights are the rows of the network's file."""
    state = np.zeros(1, STATE)[0]
    for side, rows in enumerate((weights[:PAIRS], weights[FLIPPED])):
        state["worth_weights"][:, side] = rows[:, :WORTH_UNITS]
        state["appeal_weights"][:, side] = rows[:, WORTH_UNITS:]
    state["biases"] = weights[PAIRS, :GROUPS]
    return state


@njit()
def clear(state: State) -> None:
    state.lines[:] = 0
    state.table[:] = -1
    for cell in range(CELLS):
        for way in range(4):
            state.pairs[0, cell, way] = _pair_at(state, cell, way)


@njit()
def play(state: State, count: int, cell: int) -> None:
    now = count + 1
    toggle(state, cell, count & 1)
    for at in range(CELLS):
        for way in range(4):
            state.pairs[now, at, way] = state.pairs[count, at, way]
    for at in range(256):
        state.flags[now, at] = state.flags[count, at]
    for side in range(2):
        for unit in range(WORTH_UNITS):
            state.sums[now, side, unit] = state.sums[count, side, unit]
    state.keys[now] = state.keys[count] ^ _KEYS[count & 1, cell]
    state.flags[now, cell] = TAKEN
    _add_square(state, now, cell, -1)
    for way in range(4):
        line = _LINE[cell, way]
        closed = (state.lines[0, line] | state.lines[1, line] | _OFF_BOARD[line]) >> _PLACE[
            cell, way
        ]
        for offset in range(-REACH, REACH + 1):
            if not closed >> offset + REACH & 1:
                at = cell + offset * STEP[way]
                state.flags[now, at] |= IS_NEAR if abs(offset) <= NEAR else 0
                pair = _pair_at(state, at, way)
                if pair != state.pairs[now, at, way]:
                    _add_square(state, now, at, -1)
                    state.pairs[now, at, way] = pair
                    _add_square(state, now, at, 1)
                    _flag_fours(state, now, at)


@njit(inline="always")
def toggle(state: State, cell: int, side: int) -> None:
    for way in range(4):
        state.lines[side, _LINE[cell, way]] ^= _MIDDLE << _PLACE[cell, way]


@njit()
def worth(state: State, count: int) -> int:
    total = 0
    for group in range(GROUPS):
        lane = state.biases[group]
        for unit in range(group, WORTH_UNITS // 2, GROUPS):
            lane += state.sums[count, count & 1, unit]
            lane -= state.sums[count, count & 1, unit + WORTH_UNITS // 2]
        total += max(int(np.int16(lane)), 0) * (1 - 2 * (group & 1))
    return int(total)


@njit(inline="always")
def appeal(state: State, count: int, cell: int) -> int:
    weights, side, total = state.appeal_weights, count & 1, np.int16(0)
    a, b, c, d = _pairs_at(state, count, cell)
    for unit in range(APPEAL_UNITS):
        lane = weights[a, side, unit] + weights[b, side, unit]
        lane = np.int16(lane + weights[c, side, unit] + weights[d, side, unit])
        total = np.int16(total + max(lane, np.int16(0)) * np.int16(1 - 2 * (unit & 1)))
    return int(total)


@njit()
def squares_for(state: State, cell: int, side: int, missing: int, row: int) -> int:
    """Lists in that row of `fours` the empty squares of each window that a mark leaves with so
    many missing, and counts them."""
    found = 0
    for way in range(4):
        line, place = _LINE[cell, way], _PLACE[cell, way]
        blocked = (state.lines[1 - side, line] | _OFF_BOARD[line]) >> place & _SPAN
        gaps = _GAPS[state.lines[side, line] >> place & _SPAN, blocked, missing - 1]
        for offset in range(SPAN if gaps else 0):
            if gaps >> offset & 1:
                state.fours[row, found] = cell + (offset - REACH) * STEP[way]
                found += 1
    return found


@njit(inline="always")
def _pair_at(state: State, cell: int, way: int) -> int:
    line, place = _LINE[cell, way], _PLACE[cell, way]
    crosses, noughts = state.lines[0, line] >> place & _SPAN, state.lines[1, line] >> place & _SPAN
    off = _OFF_BOARD[line] >> place & _SPAN
    return int(_SHAPE[crosses, noughts | off] * SHAPES + _SHAPE[noughts, crosses | off])


@njit(inline="always")
def _pairs_at(state: State, count: int, cell: int) -> tuple[int, int, int, int]:
    pairs = state.pairs
    return (
        pairs[count, cell, 0],
        pairs[count, cell, 1],
        pairs[count, cell, 2],
        pairs[count, cell, 3],
    )


@njit()
def _add_square(state: State, count: int, cell: int, sign: int) -> None:
    """Kept to 16 bits throughout, so that the processor takes many units at a time."""
    weights, sums = state.worth_weights, state.sums
    a, b, c, d = _pairs_at(state, count, cell)
    if MATTERS[a] or MATTERS[b] or MATTERS[c] or MATTERS[d]:
        for side in range(2):
            for unit in range(WORTH_UNITS):
                lane = weights[a, side, unit] + weights[b, side, unit]
                lane = np.int16(lane + weights[c, side, unit] + weights[d, side, unit])
                sums[count, side, unit] += np.int16(sign) * max(lane, np.int16(0))


@njit(inline="always")
def _flag_fours(state: State, count: int, cell: int) -> None:
    flags = state.flags[count, cell] & IS_NEAR
    for side in range(2):
        ways = 0
        for pair in _pairs_at(state, count, cell):
            ways += _WAYS_TO_FIVE[pair, side]
        flags |= ((MAKES_FOUR if ways else 0) | (WINS if ways > 1 else 0)) << side
    state.flags[count, cell] = flags
