"""Matchboxes and Q-learning: opponents on Play, whose tables are saved.

The lab, which shows them, may use these names and the methods of the feature itself.
"""

from engine.features.learners.words import lesson_words

__all__ = ["lesson_words"]
