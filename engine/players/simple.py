"""Players that look one move ahead at most, and so answer at once in every game."""

from engine.chance import Chance
from engine.rules.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position


def random_player(game: Game, position: "Position", chance: Chance) -> int:
    return chance.choice(game.natural_moves(position))


def win_or_block(game: Game, position: "Position", chance: Chance) -> int:
    """Wins if it can, else blocks, else plays at random."""
    return chance.choice(game.sensible_moves(position))
