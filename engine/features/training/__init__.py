"""The evolving opponent: who plays, when to train, and what to save.

The lab, which is built on it, may use these names and the methods of the feature itself.
"""

from engine.features.training.lock import Lock
from engine.features.training.pool import MAX_WORKERS
from engine.features.training.words import lines_count, margin, name_of, share_of_the_way

__all__ = ["MAX_WORKERS", "Lock", "lines_count", "margin", "name_of", "share_of_the_way"]
