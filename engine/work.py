"""Work that can be paused is a generator, which yields wherever it may stop for a while."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")


def finish(work: Generator[Any, None, T]) -> T:
    """For a caller that can wait for all of it."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
