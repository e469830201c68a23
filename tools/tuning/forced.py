"""Forced wins, found by trying every line of play with the plain rules of any game."""

from functools import cache
from typing import TYPE_CHECKING

from engine.rules.game import Game

if TYPE_CHECKING:
    from engine.rules.game import Position


def forced_wins(game: Game, position: "Position", plies: int) -> list[int]:
    """Every move that forces a win within `plies` moves, counting both sides' and this one."""

    @cache
    def wins(position: "Position", plies: int) -> bool:
        outcome = game.outcome(position)
        if outcome is not None or plies == 0:
            return outcome == 1
        children = [game.after(position, cell) for cell in game.legal_moves(position)]
        # Quick wins are cheap to find and settle most positions, so look for them first.
        return any(loses(child, left) for left in _rising(plies - 1) for child in children)

    @cache
    def loses(position: "Position", plies: int) -> bool:
        outcome = game.outcome(position)
        if outcome is not None or plies == 0:
            return outcome == -1
        moves = game.legal_moves(position)
        return all(wins(game.after(position, cell), plies - 1) for cell in moves)

    if plies < 1:
        return []
    moves = game.legal_moves(position)
    return [cell for cell in moves if loses(game.after(position, cell), plies - 1)]


def _rising(plies: int) -> range:
    return range(plies % 2, plies + 1, 2)
