"""Stands in for the `random` module during an audit, to dictate a bot's draws and to log them."""

import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from engine.bots.patching import patched

# A kind, a size and the value that was drawn. The kinds are:
#   whole      a number below the size
#   order      a permutation of that many items
#   fraction   a float from 0 to 1
#   rest       the seed of all further draws in a move that makes too many to log
Draw = tuple[str, int, Any]
Log = tuple[Draw, ...]

MOST_LOGGED = 20  # in one move. Even coin tosses have a million outcomes by then


class Draws:
    """Between `dictate` and `release` the draws are its own. At other times they are real."""

    def __init__(self, seed: int) -> None:
        self.count = 0
        self.has_missed_some = False  # made while loading, or in a way that it does not replace
        self.is_overruled = False  # the bot seeds `random`, so not every outcome can happen
        self._undictated = random.Random(seed)
        self._dictated: Log = ()
        self._log: list[Draw] | None = None
        self._load_seed, self._state = seed, random.getstate()

        # The module's functions are methods of one hidden generator, and those that give whole
        # numbers all call its `_randbelow`. Replacing that reaches them however they were imported.
        self._generator: Any = random.choice.__self__  # type: ignore[attr-defined]
        self._real_below: Callable[[int], int] = self._generator._randbelow
        self._real_random, self._real_shuffle = random.random, random.shuffle
        self._real_seed = random.seed

    @contextmanager
    def installed(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.enter_context(patched(self._generator, "_randbelow", self._below))
            stack.enter_context(patched(self._generator, "random", self._random))
            stack.enter_context(patched(random, "random", self._random))
            stack.enter_context(patched(random, "shuffle", self._shuffle))
            stack.enter_context(patched(random, "seed", self._seed))
            yield

    def load(self, load: Callable[[int], None], seed: int) -> None:
        """Loads the bot, and notes whether that draws anything."""
        self._load_seed = seed
        self._reseed(seed)
        load(seed)
        state = random.getstate()
        self.has_missed_some |= state != self._state
        self._state = state

    def check(self) -> None:
        """Notes any use of the real generator since the bot was loaded."""
        if random.getstate() != self._state:
            self.has_missed_some = self.is_overruled = True

    def dictate(self, draws: Log) -> None:
        """The next move's first draws. Any further ones are random."""
        self._dictated, self._log = draws, []

    def release(self) -> Log:
        """What was drawn since `dictate`. Dictating that repeats the move."""
        log, self._log = tuple(self._log or ()), None
        return log

    def _below(self, size: int) -> int:
        if self._log is None:
            return self._real_below(size)
        return self._draw(self._log, "whole", size) if size > 1 else 0

    def _random(self) -> float:
        if self._log is None:
            return self._real_random()
        fraction: float = self._draw(self._log, "fraction", 0)
        return fraction

    def _shuffle(self, x: Any) -> None:
        """One draw in place of one for each item, since there are 9! outcomes to get through."""
        if self._log is None or type(x) is not list or len(x) < 2:
            self._real_shuffle(x)
        else:
            x[:] = [x[at] for at in self._draw(self._log, "order", len(x))]

    def _seed(self, a: Any = None, version: int = 2) -> None:
        if a is None:  # a seed from the system rules nothing out, and would not repeat
            return
        self.check()
        self._reseed(a, version)
        self.is_overruled |= a != self._load_seed

    def _reseed(self, seed: Any, version: int = 2) -> None:
        self._real_seed(seed, version)
        self._state = random.getstate()

    def _draw(self, log: list[Draw], kind: str, size: int) -> Any:
        self.count += 1
        if len(log) < MOST_LOGGED:
            return self._logged(log, kind, size)
        if len(log) == MOST_LOGGED:
            self._undictated.seed(self._logged(log, "rest", 1 << 30))
        return self._at_random(kind, size)

    def _logged(self, log: list[Draw], kind: str, size: int) -> Any:
        draw = self._dictated[len(log)] if len(log) < len(self._dictated) else None
        if draw is None or draw[0] != kind or draw[1] != size:
            draw = (kind, size, self._at_random(kind, size))
        log.append(draw)
        return draw[2]

    def _at_random(self, kind: str, size: int) -> Any:
        if kind == "fraction":
            return self._undictated.random()
        if kind == "order":
            return tuple(self._undictated.sample(range(size), size))
        return self._undictated.randrange(size)
