"""Where the top level has earned the name Unbeatable. Everywhere else it is called Expert."""

from engine.rules.game import Game

# A test plays out every line of play for each of these games and sides.
PROVEN_SIDES = {
    "classic": ("X", "O"),
    "classic-misere": ("X", "O"),
    "4x4-line3": ("X",),
    "4x4": ("X", "O"),
    "5x5-line3": ("X",),
}


def is_unbeatable(game: Game, side: str) -> bool:
    """Whether the top level, playing `side` from the start, can never lose on any device."""
    return side in PROVEN_SIDES.get(game.key, ())
