"""Help with a game: undo, hints, values, review, and playing on from a link.

The features that are built on it may use these names.
"""

from engine.features.coach.judgement import Judgement
from engine.features.coach.links import linked_game
from engine.features.coach.move_list import move_row
from engine.features.coach.practice import PlayingOn, Practice
from engine.features.coach.reasons import LOOKING, best_move
from engine.features.coach.review import Review

__all__ = [
    "LOOKING",
    "Judgement",
    "PlayingOn",
    "Practice",
    "Review",
    "best_move",
    "move_row",
    "linked_game",
]
