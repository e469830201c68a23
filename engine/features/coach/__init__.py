"""Help with a game: undo, hints, values, and playing on from a link.

The features that are built on it may use these names.
"""

from engine.features.coach.evaluations import Evaluations, has_tree
from engine.features.coach.links import linked_game
from engine.features.coach.practice import PlayingOn, Practice
from engine.features.coach.reasons import LOOKING, Advice, best_move, fault_in, function_of

__all__ = [
    "LOOKING",
    "Advice",
    "Evaluations",
    "PlayingOn",
    "Practice",
    "best_move",
    "fault_in",
    "function_of",
    "has_tree",
    "linked_game",
]
