"""Whom a learner trains against. Each teacher picks evenly among the moves that it would make."""

from engine.learning.positions import MOVES, POSITIONS
from engine.learning.skills import worths_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Game


def teachers_moves(teacher: str, game: "Game", number: int) -> "list[int]":
    if teacher == "win-or-block":
        return sorted(game.sensible_moves(POSITIONS[number]))
    if teacher == "perfect":
        worths = worths_of(game)[number]
        best = max(worths)
        return [cell for cell, worth in zip(MOVES[number], worths) if worth == best]
    return MOVES[number]
