"""Whoever can play in a match: a level, a champion, a bot, a function or a program."""

from engine.chance import Chance
from engine.players.levels import RATED, instant_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.learning.learner import Learner
    from engine.messages import Choice, LevelRequest
    from engine.players.network import Network
    from engine.rules.match import Match


class Player:
    """The page awaits these. On the command line they block, and never suspend."""

    async def move(self, match: "Match", seed: int) -> int:
        """Raises Forfeit."""
        raise NotImplementedError

    async def game_over(self, match: "Match", side: str) -> None:
        """The match has no result if the game was forfeited or given up."""

    def close(self) -> None:
        """Gives back what it holds, and forgets what it has learned. It can still play again."""


class Evolved(Player):
    def __init__(self, network: "Network") -> None:
        self.network = network

    async def move(self, match: "Match", seed: int) -> int:
        return self.network.move(match.position)


class Learnt(Player):
    """Matchboxes or Q-learning, as they stand. A match teaches them nothing."""

    def __init__(self, learner: "Learner") -> None:
        self.learner = learner

    async def move(self, match: "Match", seed: int) -> int:
        return self.learner.move(match.position, Chance(seed))

    def choices(self, match: "Match") -> "list[int]":
        """Every move that it might make."""
        return [cell for cell, odds in enumerate(self.learner.odds(match.position)) if odds]


class Level(Player):
    def __init__(self, level: str, seconds: float) -> None:
        self.level, self.seconds = level, seconds

    async def move(self, match: "Match", seed: int) -> int:
        if match.game.is_small and not self.level.startswith(RATED):
            return instant_move(self.level, match.game, match.position, Chance(seed)) or 0
        request: "LevelRequest" = {
            "game": match.game.key,
            "moves": list(match.moves),
            "seconds": self.seconds,
            "seed": seed,
            "level": self.level,
        }
        return (await self.search(request))["cell"]

    async def search(self, request: "LevelRequest") -> "Choice":
        """Passes it to `play_level` in engine/search/service.py, wherever that runs."""
        raise NotImplementedError
