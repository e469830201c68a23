"""A player is a function of game, position and a random source that returns a legal cell."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.chance import Chance
    from engine.rules.game import Game, Position

    Player = Callable[[Game, Position, Chance], int]
