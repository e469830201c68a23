"""Games and levels in words, for the settings and the score card."""

from engine.app.settings import Settings
from engine.players.levels import NAMED_LEVELS, top_share
from engine.players.perfect import is_small
from engine.players.proven import is_unbeatable
from engine.rules.game import Game, other_side

_GAME_TITLES = {"classic": "Classic", "4x4": "4×4", "5x5": "5×5", "ultimate": "Ultimate"}
_NUMBERS = {3: "three", 4: "four", 5: "five"}
_OPPONENT_TITLES = {"friend": "Friend", "evolving": "Evolving", "remote": "Remote"}


def game_title(game: Game) -> str:
    title = _GAME_TITLES[game.name] + (" misère" if game.misere else "")
    return title + (f", {_NUMBERS[game.line]} in a row" if "line" in game.key else "")


def rule_card(game: Game) -> "tuple[str, str]":
    if game.name == "ultimate":
        return (
            "Win three small boards in a row.",
            "Your square picks their board; if it is closed, any.",
        )
    run = _NUMBERS[game.line] + " in a row"
    if game.misere:
        return f"Make {run} and you lose.", "Across, down and diagonal lines all count."
    return f"Get {run} to win.", "Across, down or diagonally. X goes first."


def top_level_name(settings: Settings) -> str:
    """Unbeatable only where a test proves it, for the side that the computer has."""
    return "Unbeatable" if is_unbeatable(settings.game, other_side(settings.side)) else "Expert"


def opponent_title(settings: Settings) -> str:
    if settings.opponent != "computer":
        return _OPPONENT_TITLES[settings.opponent]
    if settings.level == "best":
        return top_level_name(settings)
    if settings.level in NAMED_LEVELS:
        return settings.level[0].upper() + settings.level[1:]
    return f"Custom {settings.level}%"


def how_level_plays(settings: Settings) -> str:
    game, level = settings.game, settings.level
    if level == "easy":
        return "Plays at random."
    if level == "medium":
        if game.misere:
            return "Avoids making a line if it can, and otherwise plays at random."
        return "Wins if it can, blocks if it must, and otherwise plays at random."
    if level != "best":
        strength = "perfectly" if is_small(game) else "its best"
        return f"Plays {strength} on {top_share(level)}% of its moves, and at random on the rest."
    if top_level_name(settings) == "Unbeatable":
        return "Sees every game to its end, and never loses."
    return "Searches ahead for up to a second a move."
