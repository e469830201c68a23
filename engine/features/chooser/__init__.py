"""The one way to choose a game outside Play: a button with its picture, which opens Play's tiles.

The features that are built on it may use these names.
"""

from engine.features.chooser.feature import choose_game, game_button

__all__ = ["choose_game", "game_button"]
