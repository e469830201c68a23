"""A function and a program, as the subjects of an audit."""

import dis
import gc
import inspect
import random
import threading
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypeVar

from engine.bots.board import Board
from engine.bots.draws import Draws
from engine.rules.match import Match

from . import generators
from .entrants import wait
from .function import Code
from .program import Program

T = TypeVar("T")
_PLAIN = (type(None), int, float, str, bytes, Board, type(threading.RLock()))
_WATCHED = random.choice.__self__  # type: ignore[attr-defined]  # the audit follows its draws


class ProgramSubject:
    learns = False

    def __init__(self, program: Program) -> None:
        self._program = program

    def load(self, seed: int) -> None:
        self._program.restart()

    def move(self, match: Match) -> int:
        return wait(self._program.move(match, 0))

    def learn(self, match: Match, side: str) -> None:
        """A program is not told."""

    def guarded(self, work: Callable[[], T]) -> T:
        return work()

    def names(self) -> dict[str, object]:
        return {}

    def sources(self) -> None:
        return None


class FunctionSubject:
    """Its module may be a whole notebook, so only what its own code leads to counts as its own."""

    def __init__(self, code: Code) -> None:
        self.learns, self.move, self.guarded = code.learns, code.move, code.guarded
        self._bot, self._entry = code.bot, code.entry
        self._module = getattr(inspect.unwrap(code.entry), "__module__", "")

    def load(self, seed: int) -> None:
        generators.seed(seed)

    def learn(self, match: Match, side: str) -> None:
        """It is not told, since nothing could make it forget again."""

    def names(self) -> dict[str, object]:
        names = {getattr(self._bot, "__name__", type(self._bot).__name__): self._bot}
        for function in filter(self._is_own_function, self._reached()):
            names |= _globals_of(function)
        return names

    def sources(self) -> dict[str, str] | None:
        """A function may have no text, so this writes out the imports and names that it uses."""
        reached = self._reached()
        functions = list(filter(self._is_own_function, reached))
        if not functions:
            return None
        lines = sorted({_use_of(value) for value in reached if not self._is_own(value)})
        for function in functions:
            for name, value in (_globals_of(function) | _closure_of(function)).items():
                if isinstance(value, ModuleType):
                    lines.append(f"import {value.__name__} as {name}")
            lines += _uses_in(function.__code__)
        return {str(self._module): "\n".join(lines)}

    def _is_own(self, value: object) -> bool:
        return getattr(value, "__module__", None) == self._module

    def _is_own_function(self, value: object) -> bool:
        """A decorator from elsewhere gives its wrapper the `__module__` of what it wraps."""
        return isinstance(value, FunctionType) and (
            self._is_own(value) and value.__globals__.get("__name__") == self._module
        )

    def _reached(self) -> list[Any]:
        """All that it names or holds, however indirectly, as far as other modules' code."""
        found: dict[int, object] = {}
        waiting = [self._entry] if isinstance(self._bot, ModuleType) else [self._entry, self._bot]
        while waiting:
            value = waiting.pop()
            owner = value.__self__ if isinstance(value, MethodType) else value
            is_watched = owner is _WATCHED or isinstance(owner, Draws)
            if not (isinstance(value, _PLAIN) or is_watched or id(value) in found):
                found[id(value)] = value
                waiting += self._parts_of(value)
        return list(found.values())

    def _parts_of(self, value: Any) -> list[object]:
        if self._is_own_function(value):
            # A module that it names is judged by the parts of it that the code goes on to name.
            named = (_globals_of(value) | _closure_of(value)).values()
            held = [value.__defaults__, value.__kwdefaults__, vars(value)]
            return [*held, *(each for each in named if not isinstance(each, ModuleType))]
        if isinstance(value, type) and self._is_own(value):
            return [
                *value.__bases__,
                *(part for name, part in vars(value).items() if self._is_written(name, part)),
            ]
        if isinstance(value, MethodType) or self._is_own(type(value)) or not _is_definition(value):
            return gc.get_referents(value)
        # Another module's code goes by its name, but it may be a wrapper, such as a cache.
        return [getattr(value, "__dict__", {}).get("__wrapped__")]

    def _is_written(self, name: str, part: object) -> bool:
        """Whether a class's author put that in it, and not Python."""
        return self._is_own(part) or not name.startswith(("__", "_abc_"))


def _is_definition(value: object) -> bool:
    """A module, or a class or function that one defines."""
    is_named = callable(value) and getattr(value, "__module__", None) and hasattr(value, "__name__")
    return bool(is_named) or isinstance(value, ModuleType)


def _use_of(value: object) -> str:
    """A line of Python that uses the same thing of another module's, or else the same class."""
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as _module; _module"
    named: Any = value if _is_definition(value) else type(value)
    name = named.__name__ if named.__name__.isidentifier() else "_"
    if named.__module__ in ("builtins", "types"):
        return name
    return f"from {named.__module__} import {name} as _held; _held"


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _globals_of(function: FunctionType) -> dict[str, object]:
    names = [step.argval for step in _instructions(function.__code__) if "GLOBAL" in step.opname]
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def _closure_of(function: FunctionType) -> dict[str, object]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or ())
    return {name: value for name, cell in cells for value in gc.get_referents(cell)}


def _uses_in(code: CodeType) -> list[str]:
    """Each name that it reads from outside itself, with its attributes, as a line of Python."""
    lines, is_reading = list[str](), False
    for step in _instructions(code):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            if not is_reading:
                lines.append("(0)")
            lines[-1] += f".{step.argval}"
        elif step.opname in ("LOAD_GLOBAL", "LOAD_DEREF") and step.argval.isidentifier():
            lines.append(step.argval)
        elif step.opname == "IMPORT_NAME":
            lines.append(f"from {step.argval or '.'} import *")
        is_reading = step.opname in ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_ATTR")
    return lines
