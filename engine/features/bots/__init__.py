"""The player's own bots: writing, playing and checking them, and assignments.

A feature that is built on it may use these names, and the feature's `store` and `sandboxes`.
"""

from engine.features.bots.assignment import latest_assignment
from engine.features.bots.blame import cause_of, code_of
from engine.features.bots.checklist import checklist, lost_game
from engine.features.bots.levels import PageLevel
from engine.features.bots.on_board import LostGame
from engine.features.bots.printout import Printout

__all__ = [
    "LostGame",
    "PageLevel",
    "Printout",
    "cause_of",
    "checklist",
    "code_of",
    "latest_assignment",
    "lost_game",
]
