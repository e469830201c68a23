"""Games that the network plays against itself, and the positions in them to learn from."""

import numpy as np
from numba import njit

from engine.rules.gomoku import CELLS, SIZE
from engine.search.gomoku.network import NAT, SCALE
from engine.search.gomoku.threat_search import HOPELESS
from engine.search.tree import CELL_BITS, CELL_MASK, DECIDED

from ..tables import Array
from .board import FLIPPED, TAKEN, State, clear, play, toggle, worth
from .search import NONE, five_after, list_options, think, wins_by_fours

LONGEST_GAME = 150  # one that is undecided by then is called a draw
STRAY_RATE, STRAY_NOISE, SIDE_LINE_RATE = 0.04, 1.3, 0.5
TRACE_DECAY = 0.7  # the λ of TD(λ)
# The squares' pairs of shapes from the mover's side, which are options, the best, and the value.
SAMPLE = np.dtype(
    [("pairs", "u1", (CELLS, 4)), ("is_option", "u1", (CELLS,)), ("best", "i2"), ("value", "f4")],
    align=True,
)


@njit()
def scatter(state: State, count: int, margin: int, random: np.random.Generator) -> Array:
    """Clears the board, and plays at random around a square that is `margin` from any edge."""
    clear(state)
    row, column = random.integers(margin, SIZE - margin), random.integers(margin, SIZE - margin)
    reach, moves, made = random.integers(2, 4), np.zeros(count, np.int64), 0
    while made < count:
        down, across = random.integers(-reach, reach + 1), random.integers(-reach, reach + 1)
        moves[made] = (row + down) * SIZE + column + across
        if not state.flags[made, moves[made]] & TAKEN:
            play(state, made, moves[made])
            made += 1
    return moves


@njit()
def result_from(state: State, opening: Array, work: int, random: np.random.Generator) -> float:
    """X's points in one game. Each move has from half to twice the work, so that games differ."""
    clear(state)
    for count, cell in enumerate(opening):
        play(state, count, cell)
    count, ways, cell = len(opening), 0, NONE
    while count < LONGEST_GAME:
        value = 0
        if not ways:
            value, cell = think(state, count, int(work * 2 ** random.uniform(-1, 1)))
        if abs(value) >= DECIDED or ways > 1:
            return 1.0 if (value > 0) != (count & 1) else 0.0
        ways, five = five_after(state, cell, count & 1)
        play(state, count, cell)
        count, cell = count + 1, five
    return 0.5


def samples_from(state: State, count: int, work: int, random: np.random.Generator) -> Array:
    samples, found = np.zeros(count + 2 * LONGEST_GAME, SAMPLE), 0
    while found < count:
        found = _add_game(state, samples, found, work, random)
    return samples[:found]


@njit()
def _add_game(
    state: State, samples: Array, found: int, work: int, random: np.random.Generator
) -> int:
    """A game's positions get TD(λ) of the search's values. A search mostly judges positions that
    no game would reach, so some turns add one of those, after a stray move."""
    count = len(scatter(state, int(random.integers(2, 7)), 3, random))
    is_uneven = abs(worth(state, count)) > SCALE * (0.25 + 0.5 * random.random() ** 3)
    if is_uneven and random.random() > 0.01:  # an untrained network may think that all are
        return found
    turns, ways, cell, last = [(0, 0, False)][:0], 0, NONE, 0.0
    while count < LONGEST_GAME:
        sign = 1 - 2 * (count & 1)
        if ways > 1 or not ways and wins_by_fours(state, count):
            last = -sign if ways else sign
            break
        if not ways:
            cell = _learn_from(state, count, work, samples, found)
            if cell == NONE:
                break
            stray, is_straying = _stray(state, count, cell, random), random.random() < STRAY_RATE
            turns.append((found, sign, is_straying))
            last, found = sign * samples[found].value, found + 1
            if is_straying:
                cell = stray
            elif stray != cell and random.random() < SIDE_LINE_RATE:
                is_four = five_after(state, stray, count & 1)[0]
                play(state, count, stray)
                if not (is_four or wins_by_fours(state, count + 1)):
                    _learn_from(state, count + 1, work, samples, found)
                    found += 1
                toggle(state, stray, count & 1)
        ways, five = five_after(state, cell, count & 1)
        play(state, count, cell)
        count, cell = count + 1, five
    for at, sign, has_strayed in turns[::-1]:
        if not has_strayed and abs(samples[at].value) < 1:
            samples[at].value += TRACE_DECAY * (sign * last - samples[at].value)
        last = sign * samples[at].value
    return found


@njit()
def _learn_from(state: State, count: int, work: int, samples: Array, at: int) -> int:
    value, best = think(state, count, work)
    sample = samples[at]
    for cell in range(CELLS):
        sample.is_option[cell] = False
        for way in range(4):
            pair = 0 if state.flags[count, cell] & TAKEN else state.pairs[count, cell, way]
            sample.pairs[cell, way] = FLIPPED[pair] if count & 1 else pair
    for index in range(list_options(state, count)[0]):
        sample.is_option[state.options[count, index] & CELL_MASK] = True
    sample.value, sample.best = np.tanh(value / SCALE), best if value > HOPELESS else NONE
    return best


@njit()
def _stray(state: State, count: int, best: int, random: np.random.Generator) -> int:
    """Another option, if there is one. The plausible are likelier."""
    chosen, most = best, -np.inf
    for option in state.options[count, : list_options(state, count)[0]]:
        liking = (option >> CELL_BITS) / NAT - STRAY_NOISE * np.log(-np.log(random.random()))
        if option & CELL_MASK != best and liking > most:
            chosen, most = option & CELL_MASK, liking
    return chosen
