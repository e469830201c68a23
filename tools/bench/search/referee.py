"""Checks wins in Gomoku with the puzzles' prover, which shares no code with the search."""

from collections.abc import Callable, Sequence

from engine.rules.game import bits_of
from engine.rules.gomoku import FULL, cells_of
from tools.tuning.gomoku.proofs import Prover

_RUNS = (2, 4, 30)  # the lengths tried in turn, since most replies lose at once

Adviser = Callable[[list[int]], int]  # from the moves so far to the next


def sides_after(moves: Sequence[int]) -> tuple[int, int]:
    """The mover's marks, and the other side's."""
    turn = len(moves) % 2
    return bits_of(list(moves[turn::2])), bits_of(list(moves[1 - turn :: 2]))


def shortest_run(moves: Sequence[int], most: int) -> int:
    """The mover's own moves to a five, by continuous fours. 0 if it takes more than `most`."""
    prover, sides = Prover(), sides_after(moves)
    return next((turns for turns in range(1, most + 1) if prover.run_of_fours(*sides, turns)), 0)


def is_won(moves: list[int], adviser: Adviser, threats: int = 20) -> bool:
    """By the side that has just moved, against every reply. Where it has no run of fours it plays
    as advised, up to `threats` times, so bad advice can fail a win but never pass one."""
    prover, (theirs, mine) = Prover(), sides_after(moves)
    if prover.fives(mine ^ 1 << moves[-1], theirs) >> moves[-1] & 1:
        return True
    replies = cells_of(prover.fives(mine, theirs) or FULL ^ mine ^ theirs)
    if prover.fives(theirs, mine) or not replies:
        return False
    for reply in replies:
        if not any(prover.run_of_fours(mine, theirs | 1 << reply, turns) for turns in _RUNS):
            after = [*moves, reply]
            if not (threats and is_won([*after, adviser(after)], adviser, threats - 1)):
                return False
    return True
