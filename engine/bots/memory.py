"""What a bot remembers between its moves."""

import gc
import random
from collections import deque
from collections.abc import Iterator
from functools import cache, partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from engine.bots.board import Board
from engine.bots.draws import Draws

_SCALARS = (type(None), bool, int, float, complex, str, bytes, range, Board)
_CACHE = type(cache(len))
_WATCHED = random.choice.__self__  # type: ignore[attr-defined]  # the generator behind `random`

# A container's id, a place in it, and what is there.
Fact = tuple[int, object, object]
Parts = Iterator[tuple[object, object]]


class Memory:
    """All that a bot can reach from its own names at one moment, as a set of facts.

    A dict or a set that has only gained entries keeps every fact that it had. Any other change,
    such as to a counter or the length of a list, loses one.
    """

    def __init__(self, names: dict[str, object], own_modules: set[str]) -> None:
        self.facts: dict[Fact, str] = {}  # each with the bot's name for where it was found
        self.opaque = ""  # the name of something that can change unseen, such as a generator
        self.cached: dict[CodeType, str] = {}  # what is under `functools.cache`, with its name
        self._own_modules = own_modules
        self._held: dict[int, object] = {}  # so that no id is used again
        for name, value in list(names.items()):
            if not name.startswith("__"):
                self._note(name, value)

    def lost_since(self, earlier: "Memory") -> str:
        """The name of something that has been overwritten."""
        return next((name for fact, name in earlier.facts.items() if fact not in self.facts), "")

    def _note(self, name: str, value: object) -> None:
        waiting: list[Fact] = [(0, name, value)]
        while waiting:
            holder, place, value = waiting.pop()
            is_plain = isinstance(value, _SCALARS)
            self.facts[holder, place, (type(value), value) if is_plain else id(value)] = name
            if not is_plain and id(value) not in self._held:
                self._held[id(value)] = value
                if not self._is_foreign(value):
                    parts = [*_contents(value), *_attributes(value)]
                    waiting += [(id(value), place, part) for place, part in parts]
                if isinstance(value, Iterator) or _is_generator(value):
                    self.opaque = name
                elif isinstance(value, _CACHE):
                    function = value.__wrapped__
                    if code := getattr(getattr(function, "func", function), "__code__", None):
                        self.cached[code] = name

    def _is_foreign(self, value: object) -> bool:
        if isinstance(value, FunctionType | type):
            return str(value.__module__) not in self._own_modules
        return isinstance(value, ModuleType | Draws)


def _is_generator(value: object) -> bool:
    return isinstance(value, random.Random) or "numpy.random" in str(type(value).__module__)


def _contents(value: Any) -> Parts:
    if isinstance(value, dict):
        yield from ((("item", key), part) for key, part in value.items())
    elif isinstance(value, set | frozenset):
        yield from ((("member", part), None) for part in value)
    elif isinstance(value, list | tuple | deque | bytearray):
        yield "length", len(value)
        yield from enumerate(value)
    elif type(value).__module__ in ("numpy", "array") and hasattr(value, "tobytes"):
        yield from (("bytes", value.tobytes()), ("shape", str(getattr(value, "shape", ""))))
        if getattr(value, "dtype", None) == "object":
            yield from enumerate(value.flat)
    elif isinstance(value, MethodType | BuiltinFunctionType):
        yield "self", None if value.__self__ is _WATCHED else value.__self__
    elif isinstance(value, partial):
        yield from (("function", value.func), ("given", value.args), ("named", value.keywords))
    elif isinstance(value, FunctionType):
        yield from (("defaults", value.__defaults__), ("keywords", value.__kwdefaults__))
        for number, cell in enumerate(value.__closure__ or ()):
            yield from ((("cell", number), part) for part in gc.get_referents(cell))
    elif isinstance(value, _CACHE):
        yield from ((("cached", id(result)), result) for result in _changeable_results(value))


def _attributes(value: object) -> Parts:
    slots = getattr(type(value), "__slots__", ())
    yield from ((name, getattr(value, name, None)) for name in slots)
    yield from getattr(value, "__dict__", {}).items()


def _changeable_results(cached: object) -> Iterator[object]:
    """Of `functools.cache`. Its other results could only have been worked out again."""
    for held in gc.get_referents(cached):  # it has no other way to show what it holds
        if held is not vars(cached):
            yield from filter(_can_change, held.values() if type(held) is dict else [held])


def _can_change(value: object) -> bool:
    if isinstance(value, _SCALARS):
        return isinstance(value, Board)  # whose history depends on which call came first
    if isinstance(value, tuple | frozenset):
        return any(map(_can_change, value))
    return isinstance(value, list | dict | set | deque | bytearray | Iterator) or (
        not callable(value) and (hasattr(value, "__dict__") or hasattr(value, "tobytes"))
    )
