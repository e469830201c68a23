"""A program that speaks the line protocol of the move verb."""

import os
import shlex
import shutil

from engine.bots.answers import cell_answered
from engine.bots.forfeit import Forfeit, out_of_time, time_limit
from engine.bots.player import Player
from engine.rules import format_moves
from engine.rules.match import Match

from .pool import Child, Pool

START_SECONDS = 5  # allowed for it to start, on top of its first move


def command_in(text: str) -> list[str]:
    """Split as a shell would, though no shell runs it. Raises ValueError."""
    words = [text] if shutil.which(text) else shlex.split(text.replace(os.sep, "/"))
    path = shutil.which(words[0]) if words else None
    if not path:
        raise ValueError(f"cmd:{text} names no program that can be run")
    # Windows starts a .bat file only by its full name, and with its own kind of slash.
    return [os.path.abspath(path), *words[1:]]


class Program(Player):
    def __init__(self, seconds: float, pool: Pool, key: str) -> None:
        self._seconds, self._pool, self._key = seconds, pool, key
        self._child: Child | None = None

    async def move(self, match: Match, seed: int) -> int:
        try:
            return cell_answered(match, await self._ask(format_moves(match.game, match.moves, " ")))
        except (Forfeit, KeyboardInterrupt):
            self.restart()  # it may have more lines to come, which would spoil the next game
            raise

    def restart(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None

    def close(self) -> None:
        if self._child:
            self._pool.give_back(self._child)
        self._child = None

    async def _ask(self, line: str) -> str:
        child = self._child = self._child or self._pool.take(self._key)
        patience = time_limit(self._seconds) + (0 if child.process else START_SECONDS)
        try:
            await child.started()
        except OSError as error:
            raise Forfeit("crash", code=error.strerror or "") from None
        answer = await child.ask(line, patience)
        if answer is None:
            raise out_of_time(self._seconds)
        if not answer:
            assert child.process
            status, words = child.process.last_words()
            raise Forfeit("exit", str(status), code=words)
        return answer
