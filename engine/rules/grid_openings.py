"""The openings of 3×3 that are a draw with best play, so a player that cannot lose never has to."""

from engine.rules.game import Game


def listed(game: Game) -> "list[str]":
    return ["b2,a1", "b2,b1"] if game.misere else ["b2,a1", "a1,b2", "b1,b2", "b1,a1", "b1,b3"]
