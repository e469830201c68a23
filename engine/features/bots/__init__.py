"""The player's own bots: writing, playing and auditing them.

A feature that is built on it may use these names, and the feature's `store` and `sandboxes`.
"""

from engine.features.bots.blame import cause_of, code_of
from engine.features.bots.checklist import checklist, lost_game
from engine.features.bots.levels import PageLevel
from engine.features.bots.printout import Printout

__all__ = ["PageLevel", "Printout", "cause_of", "checklist", "code_of", "lost_game"]
