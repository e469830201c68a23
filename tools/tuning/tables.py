"""Ultimate's rules and the network's inputs as look-ups. A small board is a place in a list."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.search.ultimate import boards, features
from engine.search.ultimate.boards import CLOSED, NINE

Array = NDArray[Any]

FREE = 9  # the target of a free move
_BITS = 1 << np.arange(9)
_PAIRS = [(a, b) for a in range(512) for b in range(512) if not a & b]
_STATES = sorted({boards.state_of(*pair) for pair in _PAIRS})

STATES, LARGE_STATES = len(_STATES), len(_PAIRS)
NUMBER = {state: index for index, state in enumerate(_STATES)}
WON, LOST, _ = (NUMBER[state] for state in CLOSED)
IS_CLOSED = np.array([state in CLOSED for state in _STATES])
FLIPPED = np.array([NUMBER[boards.flipped(state)] for state in _STATES], np.int16)
EMPTY = np.array([boards.empty_squares(state) for state in _STATES], np.int16)
CAN_TAKE = np.array([boards.winning_squares(state) > 0 for state in _STATES])
FINISHERS = np.array(boards.FINISHERS)
# By board and square: the board after the move, as the other side sees it.
AFTER = np.array(
    [
        [NUMBER.get(boards.state_of(state >> 9, state & NINE | 1 << at), 0) for at in range(9)]
        for state in _STATES
    ],
    np.int16,
)
# By one side's boards and the closed ones.
LARGE_NUMBER = np.zeros((512, 512), np.int16)
for _index, (_won, _blocked) in enumerate(_PAIRS):
    LARGE_NUMBER[_won, _won | _blocked] = _index


def _counts(rows: list[Any], width: int) -> Array:
    table = np.zeros((len(rows), width), np.uint8)
    for row, columns in zip(table, rows):
        for column in columns:
            row[column] += 1
    return table


_BOARD_FACTS = _counts([features.board_facts(state) for state in _STATES], features.FACTS)
_TARGET_FACTS = _counts(
    [() if state in CLOSED else features.target_facts(state) for state in _STATES], features.FACTS
)
_LARGE_INPUTS = [
    _counts(
        [features.large_board_inputs(side, won, won | blocked) for won, blocked in _PAIRS],
        9 * features.FACTS,
    )
    for side in (0, 1)
]
# Where each part of `sums_for` starts.
TARGET_ROWS = 9 * STATES
LARGE_ROWS = (2 * TARGET_ROWS, 2 * TARGET_ROWS + LARGE_STATES)


def inputs(small: Array, target: Array) -> Array:
    """A row of the network's inputs for each position."""
    won, lost, closed = (small == WON) @ _BITS, (small == LOST) @ _BITS, IS_CLOSED[small] @ _BITS
    facts = _BOARD_FACTS[small]
    sent = np.flatnonzero(target != FREE)
    facts[sent, target[sent]] += _TARGET_FACTS[small[sent, target[sent]]]
    facts[target == FREE, features.CENTRE, features.FREE_MOVE] = 1
    rows: Array = facts.reshape(len(small), -1)
    rows += _LARGE_INPUTS[0][LARGE_NUMBER[won, closed]]
    rows += _LARGE_INPUTS[1][LARGE_NUMBER[lost, closed]]
    return rows


def sums_for(weights: Array) -> Array:
    """What each state of each board adds to the units; then the same as a target; then what each
    side's large board adds. So judging a move is a few look-ups."""
    by_board = weights.reshape(9, features.FACTS, -1)
    parts = [(_BOARD_FACTS.astype(np.float32) @ each).astype(np.int16) for each in by_board]
    for each in by_board:
        parts.append((_TARGET_FACTS.astype(np.float32) @ each).astype(np.int16))
        parts[-1][IS_CLOSED] = by_board[features.CENTRE, features.FREE_MOVE]
    for counts in _LARGE_INPUTS:
        used = np.flatnonzero(counts.any(axis=0))
        parts.append((counts[:, used].astype(np.float32) @ weights[used]).astype(np.int16))
    return np.concatenate(parts)
