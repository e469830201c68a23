"""A level of the computer's, away from the page."""

import json
import time

from engine.bots.player import Level
from engine.messages import Choice, LevelRequest
from engine.players.levels import RATED, RATED_GAMES
from engine.players.scale import span_of
from engine.rules import Game
from engine.work import finish

from .pool import Pool


def rated_level(name: str, game: Game | None) -> str:
    """From a name such as Rated:1500. Raises ValueError if `game` has no such player."""
    kind, _, digits = (part.strip() for part in name.lower().partition(":"))
    if kind + ":" != RATED or not (digits.isascii() and digits.isdigit() and len(digits) < 9):
        raise ValueError(f"{name!r} needs a rating as a whole number, as in rated:1500")
    if game and game.key not in RATED_GAMES:
        raise ValueError(f"only {', '.join(RATED_GAMES)} have ratings, not {game.key}")
    if game and not span_of(game)[0] <= int(digits) <= span_of(game)[1]:
        lowest, highest = span_of(game)
        raise ValueError(f"ratings in {game.key} run from {lowest} to {highest}, not {digits}")
    return RATED + digits


class LocalLevel(Level):
    """It searches in this process."""

    async def search(self, request: LevelRequest) -> Choice:
        from engine.search.service import play_level  # which takes a while to import

        return finish(play_level(request, time.perf_counter))


class PooledLevel(Level):
    """It searches in a process of its own, so that games can share the cores."""

    def __init__(self, level: str, seconds: float, pool: Pool, key: str) -> None:
        super().__init__(level, seconds)
        self._pool, self._key = pool, key

    async def search(self, request: LevelRequest) -> Choice:
        child = self._pool.take(self._key)
        await child.started()
        reply = await child.ask(json.dumps(request), self.seconds + 600)  # it ends its own search
        if not reply:
            raise OSError(f"the search of the level {self.level} has stopped")
        self._pool.give_back(child)
        choice: Choice = json.loads(reply)
        return choice
