"""Games of Ultimate that a network plays against itself with a short search, compiled by Numba.

A position is nine small boards from the mover's side, and a target. A move is board * 9 + square.
"""

import numpy as np
from numba import njit

from engine.search.tree import CELL_BITS, CELL_MASK
from engine.search.ultimate.boards import NINE
from engine.search.ultimate.network import SCALE

from .tables import (
    AFTER,
    CAN_TAKE,
    EMPTY,
    FINISHERS,
    FLIPPED,
    FREE,
    IS_CLOSED,
    LARGE_NUMBER,
    LARGE_ROWS,
    LOST,
    STATES,
    TARGET_ROWS,
    WON,
    Array,
)

WIN = 30 * SCALE
MARGIN = SCALE // 8  # a move is searched a ply less deep for each margin that it falls short
OPENING_MOVES, OPENING_STRAY_RATE, STRAY_RATE = 6, 0.4, 0.04
STRAY_NOISE = 0.4 * SCALE
TRACE_DECAY = 0.7  # the λ of TD(λ)
SAMPLES_A_GAME = 2 * 81  # at most
_SIGNS = np.array([1, -1] * 512, np.int16)


@njit()
def options(sums: Array, small: Array, target: int, enough: int) -> Array:
    """Each move's value at first sight, packed with the move. As in the search on the page, a
    guess is odd, and a move that allows a win in one is a loss. It stops at one worth `enough`."""
    units = sums.shape[1]
    theirs, found, count = np.zeros(units, np.int16), np.empty(81, np.int64), 0
    won = lost = closed = their_takes = 0
    for board in range(9):
        state = FLIPPED[small[board]]
        won, lost = won | (state == LOST) << board, lost | (state == WON) << board
        closed |= IS_CLOSED[state] << board
        their_takes |= CAN_TAKE[state] << board
        for unit in range(units):
            theirs[unit] += sums[board * STATES + state, unit]
    for board in range(9) if target == FREE else range(target, target + 1):
        before = board * STATES + FLIPPED[small[board]]
        for square in range(9):
            if not EMPTY[small[board]] >> square & 1:
                continue
            state = AFTER[small[board], square]
            sent_to = state if square == board else FLIPPED[small[square]]
            now_closed = closed | IS_CLOSED[state] << board
            takes = their_takes & ~(1 << board) | CAN_TAKE[state] << board
            if FINISHERS[lost] & takes & (NINE if IS_CLOSED[sent_to] else 1 << square):
                value = -WIN
            elif now_closed == NINE:
                value = 0
            else:
                rows = (
                    board * STATES + state,
                    TARGET_ROWS + square * STATES + sent_to,
                    LARGE_ROWS[0] + LARGE_NUMBER[lost, now_closed],
                    LARGE_ROWS[1] + LARGE_NUMBER[won | (state == LOST) << board, now_closed],
                )
                value = -_judge(sums, theirs, before, rows) | 1
            found[count] = value << CELL_BITS | board * 9 + square
            count += 1
            if value >= enough:
                return found[:count]
    return found[:count]


@njit(inline="always")
def _judge(sums: Array, base: Array, less: int, more: tuple[int, int, int, int]) -> int:
    """Kept to 16 bits throughout, so that the processor takes many units at a time."""
    a, b, c, d = more
    last = sums.shape[1] - 1  # the linear term
    total = np.int16(sums[a, last] + sums[b, last] + sums[c, last] + sums[d, last])
    for unit in range(last):
        lane = sums[a, unit] + sums[b, unit] + sums[c, unit] + sums[d, unit]
        rectified = max(np.int16(lane + base[unit] - sums[less, unit]), np.int16(0))
        total = np.int16(total + rectified * _SIGNS[unit])
    return int(np.int64(total) + base[last] - sums[less, last])


@njit()
def played(small: Array, move: int) -> tuple[Array, int]:
    board, square = divmod(move, 9)
    after = FLIPPED[small]
    after[board] = AFTER[small[board], square]
    return after, FREE if IS_CLOSED[after[square]] else square


@njit()
def search(
    sums: Array, small: Array, target: int, depth: int, alpha: int, beta: int
) -> tuple[int, int]:
    """The value by alpha-beta, and the best option."""
    found = options(sums, small, target, beta if depth == 1 else WIN)
    if depth == 1:
        return found.max() >> CELL_BITS, found.max()
    best, best_option = -WIN - 1, 0
    for _ in range(len(found)):
        option = found.max()
        found[found.argmax()] = -2 * WIN << CELL_BITS
        value, bar = option >> CELL_BITS, max(alpha, best)
        reduced = depth - (len(found) > 1) - max(bar - value, 0) // MARGIN * (best > -WIN)
        if value & 1 and reduced > 0:
            after, sent_to = played(small, option & CELL_MASK)
            value = -search(sums, after, sent_to, reduced, -beta, -bar)[0]
            if value > bar and reduced < depth - 1:
                value = -search(sums, after, sent_to, depth - 1, -beta, -bar)[0]
        if value > best:
            best, best_option = value, option
            if best >= beta:
                break
    return best, best_option


@njit(nogil=True)
def play(
    sums: Array, games: int, depth: int, random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """The small boards, target and value for the mover of the positions to learn from.

    Those of a game get TD(λ) of the search's values. A search mostly judges positions that no
    game would reach, so each turn adds one of those, after a stray move.
    """
    boards = np.empty((games * SAMPLES_A_GAME, 9), np.int16)
    targets, values = np.empty(len(boards), np.int64), np.empty(len(boards), np.float32)
    count = 0
    for _ in range(games):
        small, target = np.zeros(9, np.int16), FREE
        turns: list[tuple[int, bool]] = []
        while True:
            value, option = search(sums, small, target, depth, -WIN, WIN)
            boards[count], targets[count], values[count] = small, target, np.tanh(value / SCALE)
            stray = _stray(options(sums, small, target, WIN), option, random)
            rate = OPENING_STRAY_RATE if len(turns) < OPENING_MOVES else STRAY_RATE
            is_straying = stray != option and random.random() < rate
            turns.append((count, is_straying))
            count += 1
            if stray != option and not is_straying:
                after, sent_to = played(small, stray & CELL_MASK)
                value = search(sums, after, sent_to, depth, -WIN, WIN)[0]
                boards[count], targets[count] = after, sent_to
                values[count] = np.tanh(value / SCALE)
                count += 1
            option = stray if is_straying else option
            if not option >> CELL_BITS & 1:
                break
            small, target = played(small, option & CELL_MASK)
        for turn in range(len(turns) - 2, -1, -1):
            (at, has_strayed), later = turns[turn], turns[turn + 1][0]
            if not has_strayed:
                values[at] += TRACE_DECAY * (-values[later] - values[at])
    return boards[:count], targets[:count], values[:count]


@njit()
def _stray(found: Array, best: int, random: np.random.Generator) -> int:
    """Another option that does not end the game, if there is one. The plausible are likelier."""
    chosen, most = best, -np.inf
    for option in found:
        appeal = (option >> CELL_BITS) + STRAY_NOISE * random.standard_normal()
        if option != best and option >> CELL_BITS & 1 and appeal > most:
            chosen, most = option, appeal
    return chosen
