"""Levels by name, and the players behind them.

A level is easy, medium, hard or best, or a share of top-level moves from "0" to "100". A rated
game also has such levels as "rated:1500", and on the page "matched", which picks one of those.
"""

from engine.chance import Chance
from engine.players.perfect import perfect_player
from engine.players.simple import random_player, win_or_block
from engine.rules.catalog import GAMES
from engine.rules.game import Game
from engine.rules.notation import parse_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position

NAMED_LEVELS = ("easy", "medium", "hard", "best")
MATCHED, RATED = "matched", "rated:"
RATED_GAMES = tuple([kind.name for kind in GAMES if "minds" in kind.__dict__])
SEARCH_SECONDS = 1.0
MEDIUM_HORIZON = 2
_SHARES = {"easy": 0, "medium": 0, "hard": 0, "best": 100}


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
    """The percentage of moves that a level plays at full strength."""
    return _SHARES[level] if level in _SHARES else int(level)


def as_played(level: str, game: Game) -> str:
    """In some games a named level is Matched at a fixed rating."""
    return RATED + str(game.level_ratings[level]) if level in game.level_ratings else level


def search_plies(level: str, game: Game) -> int:
    """How far the level's search may look. 0 is as far as time allows."""
    return game.horizon if level == "hard" else 0


def may_look_up(level: str) -> bool:
    """Whether it needs the tablebase of a game that has one."""
    return level == MATCHED or level.startswith(RATED) or top_share(level) > 0


def may_search(level: str, game: Game) -> bool:
    if level in game.level_ratings:
        return True
    return game.is_positional if level == "hard" else top_share(level) > 0 and not game.is_small


def instant_move(level: str, game: Game, position: "Position", chance: Chance) -> "int | None":
    """The level's move, or None when it is one for the search to make."""
    if as_played(level, game).startswith(RATED):
        return None
    if level == "medium" and not game.is_positional:
        return win_or_block(game, position, chance)
    if level == "hard" and game.is_positional:
        return None
    if level in ("medium", "hard"):
        from engine.players.foresight import by_instinct, look_ahead  # not in a first game

        plies = game.horizon if level == "hard" else MEDIUM_HORIZON
        return look_ahead(game, position, by_instinct(game, position, chance), plies)
    if chance.below(100) >= top_share(level):
        return random_player(game, position, chance)
    if game.best_openings and position == game.start:
        return parse_cell(game, chance.choice(game.best_openings.split()))
    return perfect_player(game, position, chance) if game.is_small else None
