"""Goes through the outcomes of a bot's draws in one position."""

from collections.abc import Iterable, Iterator
from itertools import chain, permutations
from math import factorial, prod

from engine.bots.draws import Log

SAMPLED_TRIES = 256  # the first tries are spread widely, so that they also serve as a sample
_EXTREMES = (1e-6, 1 - 1e-6)
_GRID = [(step + 0.5) / 101 for step in range(101)]  # a hundredth of the range has one of these


class Outcomes:
    """Ask the bot with the draws of `next_try`, and `note` what it did, until there are none.

    A try dictates the first few draws and leaves the rest to chance. Each other value of each of
    the rest is then a try to come. So every outcome comes up, and only once.
    """

    __slots__ = ("_seen", "_waiting", "expected", "is_exact", "moves", "next_try", "pace", "tries")

    def __init__(self) -> None:
        self.next_try: Log | None = ()
        self.moves: dict[int, Log] = {}  # each with draws that lead to it
        self.is_exact = True  # whether every outcome can be tried, given time
        self.tries, self.expected = 0, 1
        self.pace = 0.0  # seconds for a try
        self._waiting: list[Iterator[Log]] = []
        self._seen: tuple[object, ...] = ()

    def note(self, cell: int, log: Log) -> None:
        dictated = len(self.next_try or ())
        self.tries += 1
        self.moves.setdefault(cell, log)
        if len(log) > dictated:
            self._add_tries(cell, log, dictated)
        self.next_try = self._take_try()

    def _add_tries(self, cell: int, log: Log, dictated: int) -> None:
        self.is_exact = self.is_exact and all(kind in ("whole", "order") for kind, _, _ in log)
        if not self.is_exact:
            # There is no end to these, so only a try that did something new is varied further.
            behaviour = (cell, [draw[:2] for draw in log])
            if behaviour in self._seen:
                return
            self._seen += (behaviour,)
        elif self.tries <= SAMPLED_TRIES:
            sizes = [factorial(size) if kind == "order" else size for kind, size, _ in log]
            self.expected = max(self.expected, prod(sizes))
        for at in range(dictated, len(log)):
            self._waiting.append(_varied(log, at, self._values(log, at)))

    def _values(self, log: Log, at: int) -> Iterable[object]:
        """Those most likely to make a difference come first."""
        kind, size, _ = log[at]
        if kind == "whole":
            spread = [int(size * share) for share in _GRID] if size > len(_GRID) else []
            return _without_repeats([0, size - 1, *spread], range(size))
        if kind == "order":
            items = tuple(range(size))
            rotations = (items[first:] + items[:first] for first in range(min(size, 9)))
            return _without_repeats(rotations, permutations(items))
        if kind == "fraction":
            is_first = self.tries == 1 and all(draw[0] != kind for draw in log[:at])
            return chain(_EXTREMES, _GRID if is_first else [0.5])
        return ()

    def _take_try(self) -> Log | None:
        waiting = self._waiting
        while waiting:
            # Taking turns gives a wide sample. Depth first keeps few tries waiting.
            if self.tries < SAMPLED_TRIES:
                waiting.append(waiting.pop(0))
            draws = next(waiting[-1], None)
            if draws:
                return draws
            waiting.pop()
        return None


def _varied(log: Log, at: int, values: Iterable[object]) -> Iterator[Log]:
    earlier, (kind, size, drawn) = log[:at], log[at]
    return ((*earlier, (kind, size, value)) for value in values if value != drawn)


def _without_repeats(first: Iterable[object], every: Iterable[object]) -> Iterator[object]:
    early = dict.fromkeys(first)
    return chain(early, (value for value in every if value not in early))
