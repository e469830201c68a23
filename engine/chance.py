"""A seeded random source that gives the same numbers on CPython, Pyodide and MicroPython."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    T = TypeVar("T")

_WORD, _STEP = 0xFFFFFFFF, 0x9E3779B9


class Chance:
    """A counter passed through an integer hash, so that neighbouring seeds share nothing."""

    def __init__(self, seed: int) -> None:
        self._state = _scramble((seed ^ (seed >> 32)) & _WORD)

    def random(self) -> float:
        """A number in [0, 1)."""
        self._state = (self._state + _STEP) & _WORD
        return _scramble(self._state) / (_WORD + 1)

    def skip(self, draws: int) -> None:
        self._state = (self._state + draws * _STEP) & _WORD

    def below(self, limit: int) -> int:
        """A whole number in [0, limit)."""
        return int(self.random() * limit)

    def choice(self, items: "Sequence[T]") -> "T":
        return items[self.below(len(items))]

    def shuffled(self, items: "Sequence[T]") -> "list[T]":
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in items]


def _scramble(word: int) -> int:
    # The multipliers are those of MurmurHash3's finaliser (Austin Appleby, public domain).
    word = ((word ^ (word >> 16)) * 0x85EBCA6B) & _WORD
    word = ((word ^ (word >> 13)) * 0xC2B2AE35) & _WORD
    return word ^ (word >> 16)
