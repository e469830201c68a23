"""A plain function as a player. It runs in its caller's own process, with no limits."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from engine.bots.answers import cell_answered, forfeit_for, move_of
from engine.bots.board import board_of
from engine.bots.forfeit import Forfeit
from engine.bots.player import Player
from engine.rules.match import Match

from . import generators

T = TypeVar("T")


class Code:
    """A function, or else an object or a module that has what a bot's file would."""

    def __init__(self, bot: Any) -> None:
        has_method = hasattr(bot, "move") or hasattr(bot, "minimax")
        if not (has_method or callable(bot)):
            raise TypeError(f"a player is a function, a name or an object with move, not {bot!r}")
        self.bot, self._move = bot, move_of(bot) if has_method else bot
        self.learns = callable(getattr(bot, "learn", None))
        self.entry = getattr(bot, "move", None) or getattr(bot, "minimax", None) or bot
        if not inspect.isroutine(inspect.unwrap(self.entry)):  # an object that can be called
            self.entry = self.entry.__call__
        self._file = getattr(
            getattr(inspect.unwrap(self.entry), "__code__", None), "co_filename", ""
        )

    def move(self, match: Match) -> int:
        return self.guarded(lambda: cell_answered(match, self._move(board_of(match))))

    def learn(self, match: Match, side: str) -> None:
        self.guarded(lambda: self.bot.learn(board_of(match), side))

    def guarded(self, work: Callable[[], T]) -> T:
        """Raises Forfeit."""
        try:
            return work()
        except Forfeit:
            raise
        except Exception as error:
            raise forfeit_for(error, self._file) from error


class Function(Player):
    """It has generators of its own, seeded as a file's are. The caller's are left as they were."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self._chance: generators.State | None = None
        self._owed: Forfeit | None = None

    async def move(self, match: Match, seed: int) -> int:
        if self._owed:
            forfeit, self._owed = self._owed, None
            raise forfeit
        return self._with_own_chance(lambda: self.code.move(match), seed)

    async def game_over(self, match: Match, side: str) -> None:
        if not self.code.learns:
            self._chance = None
        elif match.result:
            try:
                self._with_own_chance(lambda: self.code.learn(match, side), 0)
            except Forfeit as forfeit:
                self._owed = forfeit

    def close(self) -> None:
        self._chance = self._owed = None

    def _with_own_chance(self, work: Callable[[], T], first_seed: int) -> T:
        with generators.borrowed():
            if self._chance:
                generators.restore(self._chance)
            else:
                generators.seed(first_seed)
            try:
                return work()
            finally:
                self._chance = generators.state()
