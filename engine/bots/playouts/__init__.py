"""Random games played to their end. A game's own module makes no position for each move.

Only `random()` is drawn from, since Python keeps just its numbers the same from one version to the
next. Each `winner` gives the winner's seat, 0 for the side that was to move or 1, or None.
"""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from engine.rules import DRAW, Game, other_side
from engine.rules.game import imported

if TYPE_CHECKING:
    from engine.rules.game import Position

Random = Callable[[], float]


def playout(game: Game, position: "Position", random: Random) -> str:
    """X, O or draw, from a position in which the game is not yet over."""
    seat = _quickest(game.playout)(game, position, random)
    if seat is None:
        return DRAW
    return game.turn(position) if seat == 0 else other_side(game.turn(position))


def _by_the_rules(game: Game, position: "Position", random: Random) -> int | None:
    seat = 0
    while moves := game.legal_moves(position):
        position, seat = game.after(position, moves[int(random() * len(moves))]), 1 - seat
    return {1: seat, -1: 1 - seat, 0: None}[game.outcome(position) or 0]


@cache
def _quickest(module: str) -> Callable[[Game, "Position", Random], int | None]:
    return imported(module).winner if module else _by_the_rules
