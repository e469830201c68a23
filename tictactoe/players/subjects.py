"""A function and a program, as the subjects of an audit."""

import dis
import gc
import inspect
import random
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import TypeVar

from engine.rules.match import Match

from .entrants import wait
from .function import Code
from .program import Program

T = TypeVar("T")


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
        self._bot = code.bot
        self._functions: list[FunctionType] = []
        self._module = getattr(inspect.unwrap(code.entry), "__module__", "")
        self._follow(code.entry)
        self._follow(type(code.bot))

    def load(self, seed: int) -> None:
        random.seed(seed)

    def learn(self, match: Match, side: str) -> None:
        """It is not told, since nothing could make it forget again."""

    def names(self) -> dict[str, object]:
        names = {getattr(self._bot, "__name__", type(self._bot).__name__): self._bot}
        for function in self._functions:
            names |= _globals_of(function)
        return names

    def sources(self) -> dict[str, str] | None:
        """A function may have no text, so this writes out the imports and names that it uses."""
        if not self._functions:
            return None
        lines: list[str] = []
        for function in self._functions:
            defaults = _defaults_of(function)
            lines += defaults
            for name, value in (_globals_of(function) | _closure_of(function) | defaults).items():
                module = getattr(value, "__module__", None)
                if isinstance(value, ModuleType):
                    lines.append(f"import {value.__name__} as {name}")
                elif callable(value) and module not in (self._module, None):
                    own_name = getattr(value, "__name__", "")
                    own_name = own_name if own_name.isidentifier() else name
                    lines.append(f"from {module} import {own_name} as {name}")
            lines += _uses_in(function.__code__)
        return {str(self._module): "\n".join(lines)}

    def _follow(self, value: object) -> None:
        value = inspect.unwrap(value) if callable(value) else value
        if isinstance(value, MethodType):
            self._follow(value.__func__)
            self._follow(type(value.__self__))
        elif getattr(value, "__module__", None) != self._module:
            return
        elif isinstance(value, FunctionType) and value not in self._functions:
            self._functions.append(value)
            for each in (_globals_of(value) | _closure_of(value) | _defaults_of(value)).values():
                self._follow(each)
        elif not isinstance(value, FunctionType):
            for kind in (value if isinstance(value, type) else type(value)).__mro__:
                for each in filter(inspect.isroutine, vars(kind).values()):
                    self._follow(each)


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


def _defaults_of(function: FunctionType) -> dict[str, object]:
    values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return {f"default_{id(value)}": value for value in values}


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
