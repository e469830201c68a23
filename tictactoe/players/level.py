"""A level of the computer's, away from the page."""

import json
import time

from engine.bots.player import Level
from engine.messages import Choice, LevelRequest
from engine.work import finish

from .pool import Pool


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
