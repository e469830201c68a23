"""A policy is how a player moves in each unfinished position: a weight for each of its nine cells.

A move is drawn in proportion to its weight. A player that always answers in the same way has a
*table*, which is its one cell for each position.
"""

from engine.learning.positions import CELLS, locate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from engine.chance import Chance
    from engine.rules.game import Position

    Policy = Sequence[Sequence[int]]

_ONLY = [[int(cell == chosen) for cell in range(CELLS)] for chosen in range(CELLS)]


def policy_of(table: "Iterable[int]") -> "Policy":
    return [_ONLY[cell] for cell in table]


def weights_at(policy: "Policy", position: "Position") -> "list[int]":
    """By the cells of the real board."""
    number, symmetry = locate(position)
    return [policy[number][target] for target in symmetry]


def drawn(weights: "Sequence[int]", chance: "Chance") -> int:
    """A cell, in proportion to its weight."""
    left, cell = chance.below(sum(weights)), 0
    while left >= weights[cell]:
        left -= weights[cell]
        cell += 1
    return cell
