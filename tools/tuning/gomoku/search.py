"""The threat search again, for Numba, with the same rules for depth. It is far faster, and so can
play the games that the network learns from. A limit on `work` stands for one on time."""

import numpy as np
from numba import njit

from engine.rules.gomoku import CELLS
from engine.search.gomoku import threat_search as rules
from engine.search.gomoku.network import NAT, SCALE
from engine.search.gomoku.threat_search import COST_A_NAT, HOPELESS, LIKELY, PLY
from engine.search.gomoku.tree import SHORTLIST
from engine.search.tree import CELL_BITS, CELL_MASK, DECIDED, WIN

from .board import (
    IS_NEAR,
    MAKES_FOUR,
    TABLE_SIZE,
    WINS,
    State,
    appeal,
    play,
    squares_for,
    toggle,
    worth,
)

NONE = -1
_SPARE_ROW = CELLS - 1
_FOUR_WORK, _MOVE_WORK, _LISTING_WORK = 1, 4, 5  # roughly as they take time in Python
_CLEAR_LEAD = 3 * NAT


@njit()
def think(state: State, count: int, work: int) -> tuple[int, int]:
    """The value and the best move, for a side that has no four to block."""
    if wins_by_fours(state, count):
        return WIN - count, state.best
    state.work, state.most_work = 0, 1 << 60
    value, cell = 0, NONE
    for depth in range(PLY, CELLS * PLY, PLY):
        state.best = NONE
        found = _search(state, count, depth, -WIN, WIN, count)
        if state.work >= state.most_work:
            is_sound = state.best != NONE and found > HOPELESS
            return (max(value, found), state.best) if is_sound else (value, cell)
        value, cell, state.most_work = found, state.best, work
        if abs(value) >= DECIDED or state.work >= work:
            break
    return value, cell


@njit()
def five_after(state: State, cell: int, side: int) -> tuple[int, int]:
    """In how many ways a mark threatens five, and the first of them."""
    return squares_for(state, cell, side, 1, _SPARE_ROW), state.fours[_SPARE_ROW, 0]


@njit()
def wins_by_fours(state: State, count: int) -> bool:
    found = 0
    if _all_flags(state, count) & MAKES_FOUR << (count & 1):
        for cell in range(CELLS):
            if state.flags[count, cell] & MAKES_FOUR << (count & 1):
                state.fours[0, found] = cell
                found += 1
    return found > 0 and _linked_win(state, count & 1, 0, found)


@njit()
def list_options(state: State, count: int) -> tuple[int, int]:
    """Fills that row of `options`. How many there are, and how many of them stop a threat."""
    side, found = count & 1, 0
    a = b = c = CELLS  # the squares that stop every threat so far
    if _all_flags(state, count) & WINS << 1 - side:
        for cell in range(CELLS):
            if state.flags[count, cell] & WINS << 1 - side:
                ways, first = five_after(state, cell, 1 - side)
                stops = (
                    (cell, first, state.fours[_SPARE_ROW, 1]) if ways == 2 else (cell, cell, cell)
                )
                if a == CELLS:
                    a, b, c = stops
                a, b, c = (
                    a if a in stops else NONE,
                    b if b in stops else NONE,
                    c if c in stops else NONE,
                )
    wanted = IS_NEAR if a == CELLS else MAKES_FOUR << side
    for cell in range(CELLS):
        if state.flags[count, cell] & wanted or cell in (a, b, c):
            state.options[count, found] = appeal(state, count, cell) << CELL_BITS | cell
            found += 1
    return found, (a != NONE) + (b != NONE) + (c != NONE)


@njit()
def _search(state: State, count: int, depth: int, alpha: int, beta: int, root: int) -> int:
    entry, first = state.keys[count] % TABLE_SIZE, NONE
    table, is_root = state.table, count == root
    is_known = table[entry, 0] == state.keys[count]
    if is_known:
        searched, lower, upper, first = (
            table[entry, 1],
            table[entry, 2],
            table[entry, 3],
            table[entry, 4],
        )
        if not is_root:
            if lower >= DECIDED or searched >= depth and (lower >= beta or lower == upper):
                return int(lower)
            if upper <= -DECIDED or searched >= depth and upper <= alpha:
                return int(upper)
    guess = worth(state, count)
    is_threatened = _all_flags(state, count) & WINS << 1 - (count & 1) > 0
    lead = rules.SAFE_LEAD + rules.SAFE_LEAD_A_PLY * depth // PLY if depth > 0 else 0
    if not is_threatened and guess - lead >= beta:
        return guess
    if not is_known and wins_by_fours(state, count):
        return WIN - count
    if depth <= 0 and not is_threatened:
        return guess
    found, stops = list_options(state, count)
    if depth <= (rules.LAST_DEFENCE if stops else rules.LAST_FOUR):
        return guess
    best = count - (WIN if is_threatened else LIKELY)
    if not found:
        return best if is_threatened else 0

    state.work += _LISTING_WORK
    if not is_threatened and guess < alpha < -HOPELESS:
        depth -= min((alpha - guess) * rules.LAG_COST // SCALE, depth // 2)
    top = _next_best(state, count, 0, found) >> CELL_BITS
    lead = top - (_next_best(state, count, 1, found) >> CELL_BITS) if found > 1 else _CLEAR_LEAD
    full = depth - (rules.DEFENCE_COST if is_threatened else rules.COST)
    full += min(lead, _CLEAR_LEAD) * rules.LEAD_REFUND // NAT
    most = found if is_threatened else min(found, SHORTLIST if is_root else rules.MOST_MOVES)
    bar, best_cell = alpha, NONE
    for index in range(0 if first == NONE else -1, most):
        cell, left = first, full
        if index >= 0:
            option = _next_best(state, count, index, found)
            cell = option & CELL_MASK
            if cell == first:
                continue
            if best_cell != NONE and not is_root:
                left -= (top - (option >> CELL_BITS)) * COST_A_NAT // NAT
                if left < -rules.OVERDRAFT and best > HOPELESS:
                    break
        is_scouted = best_cell != NONE and full > 0
        value = _after(state, count, cell, left, bar, bar + 1 if is_scouted else beta, root)
        if is_scouted and value > bar and (left < full or value < beta):
            value = _after(state, count, cell, full, bar, beta, root)
        if state.work >= state.most_work:
            break
        if best_cell == NONE or value > bar:
            best_cell = cell
        best, bar = max(best, value), max(bar, value)
        if value >= beta or value >= DECIDED:
            break
    if is_root:
        state.best = best_cell
    if state.work < state.most_work:
        table[entry, 0], table[entry, 1], table[entry, 4] = state.keys[count], depth, best_cell
        table[entry, 2] = best if best > alpha else -WIN
        table[entry, 3] = best if best < beta else WIN
    return best


@njit()
def _after(
    state: State, count: int, cell: int, depth: int, alpha: int, beta: int, root: int
) -> int:
    """A move's value. The block of a four follows at no cost."""
    ways, five = five_after(state, cell, count & 1)
    if ways > 1:
        return WIN - count
    state.work += _MOVE_WORK
    play(state, count, cell)
    if ways:
        value = -_after(state, count + 1, five, depth, -beta, -alpha, root)
    else:
        value = -_search(state, count + 1, depth, -beta, -alpha, root)
    toggle(state, cell, count & 1)
    return value


@njit()
def _linked_win(state: State, side: int, row: int, found: int) -> bool:
    for index in range(found):
        if five_after(state, state.fours[row, index], side)[0] > 1:
            state.best = state.fours[row, index]
            return True
    for index in range(found):
        cell = state.fours[row, index]
        ways, block = five_after(state, cell, side)
        if ways:
            state.work += _FOUR_WORK
            toggle(state, cell, side)
            toggle(state, block, 1 - side)
            threats = squares_for(state, block, 1 - side, 1, row + 1)
            more = threats or squares_for(state, cell, side, 2, row + 1)
            wins = threats < 2 and more > 0 and _linked_win(state, side, row + 1, more)
            toggle(state, cell, side)
            toggle(state, block, 1 - side)
            if wins:
                state.best = cell
                return True
    return False


@njit(inline="always")
def _all_flags(state: State, count: int) -> int:
    flags = np.uint8(0)
    for cell in range(256):
        flags |= state.flags[count, cell]
    return int(flags)


@njit(inline="always")
def _next_best(state: State, count: int, index: int, found: int) -> int:
    """Sorts the options only as far as they are needed."""
    options, at = state.options, index
    for later in range(index + 1, found):
        if options[count, later] > options[count, at]:
            at = later
    options[count, at], options[count, index] = options[count, index], options[count, at]
    return int(options[count, index])
