"""Levels by name, and the players behind them.

A level is easy, medium, hard or best, or a share of top-level moves from "0" to "100".
"""

from engine.chance import Chance
from engine.players.perfect import perfect_player
from engine.players.simple import random_player, win_or_block
from engine.rules.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.players import Player
    from engine.rules.game import Position

NAMED_LEVELS = ("easy", "medium", "hard", "best")
SEARCH_SECONDS = 1.0
_SHARES = {"easy": 0, "hard": 85, "best": 100}


def parse_level(text: str) -> "str | None":
    """The level that `text` names in any letter case, such as Hard, 55 or 55%; else None."""
    text = text.strip().lower()
    if text in NAMED_LEVELS:
        return text
    digits = text[:-1] if text.endswith("%") else text
    if 0 < len(digits) <= 3 and not digits.strip("0123456789") and int(digits) <= 100:
        return str(int(digits))
    return None


def top_share(level: str) -> int:
    """The percentage of moves that a level other than medium plays at full strength."""
    return _SHARES[level] if level in _SHARES else int(level)


def instant_move(level: str, game: Game, position: "Position", chance: Chance) -> "int | None":
    """The level's move, or None when it is one for the search of a big game to make."""
    if level == "medium":
        return win_or_block(game, position, chance)
    if chance.below(100) >= top_share(level):
        return random_player(game, position, chance)
    return perfect_player(game, position, chance) if game.is_small else None


def level_player(level: str, searcher: "Player") -> "Player":
    """The level as a player, which asks `searcher` for its top-level moves in big games."""

    def player(game: Game, position: "Position", chance: Chance) -> int:
        cell = instant_move(level, game, position, chance)
        return searcher(game, position, chance) if cell is None else cell

    return player
