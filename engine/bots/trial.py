"""Puts questions to the subject of an audit, and watches what it does to answer them."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from types import CodeType

from engine.bots.board import Board
from engine.bots.draws import Draws, Log
from engine.bots.forfeit import Forfeit
from engine.bots.patching import patched
from engine.bots.subject import Subject
from engine.chance import Chance
from engine.rules import Game
from engine.rules.match import Match

Clock = Callable[[], float]
Work = Generator[None, None, None]


class Broken(Exception):
    """A forfeit in a game that was played from a fresh start. With no match, in loading."""

    def __init__(self, forfeit: Forfeit, match: Match | None) -> None:
        super().__init__(forfeit.kind)
        self.forfeit, self.match = forfeit, match


class Trial:
    def __init__(self, game: Game, subject: Subject, seed: int, clock: Clock) -> None:
        self.game, self.subject, self.clock = game, subject, clock
        self.chance = Chance(seed)
        self.answers = self.answers_since_load = 0
        self.has_read_history = False
        self.cached: dict[CodeType, str] = {}  # its functions under `functools.cache`, by name
        self.cache_with_history = ""  # one of those, during which it has read a history
        self.drawn: Log = ()  # for its last answer
        self._seed = self.new_seed()
        self.draws = Draws(self._seed)

    @contextmanager
    def watching(self) -> Iterator[None]:
        history = vars(Board)["history"]

        def read_history(board: Board) -> object:
            self.has_read_history = True
            frame = sys._getframe() if self.cached else None
            while frame and not self.cache_with_history:
                self.cache_with_history, frame = self.cached.get(frame.f_code, ""), frame.f_back
            return history.fget(board)

        with self.draws.installed(), patched(Board, "history", property(read_history)):
            yield

    def new_seed(self) -> int:
        """It is large, so that it cannot be taken for one that a bot gives to `random.seed`."""
        return (1 << 30) + self.chance.below(1 << 30)

    def load(self, seed: int | None = None) -> Work:
        """With the audit's usual seed, unless it is given another. Raises Broken."""
        try:
            self.draws.load(self.subject.load, seed or self._seed)
        except Forfeit as forfeit:
            raise Broken(forfeit, None) from None
        self.answers_since_load = 0
        yield

    def ask(self, match: Match, draws: Log | None) -> int:
        """With no draws to dictate, they are real. Raises Forfeit."""
        self.answers += 1
        self.answers_since_load += 1
        if draws is not None:
            self.draws.dictate(draws)
        try:
            return self.subject.move(match)
        finally:
            self.drawn = self.draws.release()

    def ask_in_play(self, match: Match, draws: Log | None) -> int:
        """In a game that has been played from a fresh start. Raises Broken."""
        try:
            return self.ask(match, draws)
        except Forfeit as forfeit:
            raise Broken(forfeit, match) from None
