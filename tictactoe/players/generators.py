"""The global generators of the caller's process: `random`, and NumPy's if it has been imported."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple


class State(NamedTuple):
    python: tuple[Any, ...]
    numpy: dict[str, Any] | None


def state() -> State:
    numpy = sys.modules.get("numpy")
    return State(random.getstate(), numpy.random.get_state(legacy=False) if numpy else None)


def restore(saved: State) -> None:
    random.setstate(saved.python)
    if saved.numpy:
        sys.modules["numpy"].random.set_state(saved.numpy)


def seed(number: int) -> None:
    """As for a bot's file."""
    random.seed(number)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(number % 2**32)


@contextmanager
def borrowed() -> Iterator[None]:
    """They are left as they were found."""
    callers = state()
    try:
        yield
    finally:
        restore(callers)
