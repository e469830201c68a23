"""Two things that the search leans on, and that MicroPython lacks."""

from engine.rules.game import count_bits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

bit_count: "Callable[[int], int]" = getattr(int, "bit_count", count_bits)


def cache(function: "Callable[[int], T]") -> "Callable[[int], T]":
    known: "dict[int, T]" = {}

    def cached(number: int) -> "T":
        if number not in known:
            known[number] = function(number)
        return known[number]

    return cached
