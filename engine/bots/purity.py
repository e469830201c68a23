"""Signs that a bot's answers may depend on more than the board that it is given."""

import ast
import random
from collections import deque
from collections.abc import Iterator
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType

from engine.bots.board import Board

# These give the same result for the same arguments. So does random, for as long as it is unused.
_PURE_MODULES = {"__future__", "abc", "bisect", "collections", "copy", "dataclasses", "decimal"}
_PURE_MODULES |= {"enum", "fractions", "functools", "heapq", "itertools", "math", "numbers", "re"}
_PURE_MODULES |= {"operator", "pprint", "random", "statistics", "string", "textwrap", "typing"}
_IMPURE_PARTS = ("Random", "SystemRandom", "cache_info")
_IMPURE_NAMES = ("id", "open", "eval", "exec", "__import__", "__builtins__", *_IMPURE_PARTS)
_SCALARS = (type(None), bool, int, float, complex, str, bytes, range, Board)

# A container's id, a place in it, and what is there.
Fact = tuple[int, object, object]


def outside_influence(source: str) -> str:
    """The first name that the source uses through which anything else could come in."""
    nodes = list(ast.walk(ast.parse(source)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    impure = {name: name for name in _IMPURE_NAMES if name not in own}
    harmless: list[ast.AST] = []
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = (node.module or ".") if isinstance(node, ast.ImportFrom) else alias.name
                is_pure = module.split(".")[0] in _PURE_MODULES
                if not is_pure and alias.name == "*":
                    return module
                if not is_pure or alias.name in _IMPURE_NAMES:
                    impure[alias.asname or alias.name.split(".")[0]] = (
                        alias.name if is_pure else module
                    )
        elif isinstance(node, ast.Attribute) and node.attr in _IMPURE_PARTS:
            return node.attr
        elif isinstance(node, ast.Attribute) and node.attr == "setrecursionlimit":
            harmless.append(node.value)
    return next((impure[n.id] for n in names if n.id in impure and n not in harmless), "")


class Memory:
    """All that a bot can reach from its own names at one moment, as a set of facts.

    A dict or a set that has only gained entries keeps every fact that it had. Any other change,
    such as to a counter or the length of a list, loses one. What `functools.cache` holds is left
    out: it could only have been worked out again.
    """

    def __init__(self, names: dict[str, object]) -> None:
        self.facts: dict[Fact, str] = {}  # each with the bot's name for where it was found
        self.opaque = ""  # the name of something that can change unseen, such as a generator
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
                waiting += [(id(value), place, part) for place, part in _parts(value)]
                if isinstance(value, Iterator):
                    self.opaque = name


def _parts(value: object) -> Iterator[tuple[object, object]]:
    if isinstance(value, dict):
        yield from ((("item", key), part) for key, part in value.items())
    elif isinstance(value, set | frozenset):
        yield from ((("member", part), None) for part in value)
    elif isinstance(value, list | tuple | deque | bytearray):
        yield "length", len(value)
        yield from enumerate(value)
    elif isinstance(value, MethodType | BuiltinFunctionType):
        yield "self", None if isinstance(value.__self__, random.Random) else value.__self__
    if isinstance(value, ModuleType):
        return
    if isinstance(value, FunctionType | type) and value.__module__ != "__bot__":
        return
    if isinstance(value, FunctionType):
        yield from (("defaults", value.__defaults__), ("keywords", value.__kwdefaults__))
        yield from (
            (("cell", n), cell.cell_contents) for n, cell in enumerate(value.__closure__ or ())
        )
    slots = getattr(type(value), "__slots__", ())
    yield from ((name, getattr(value, name, None)) for name in slots)
    yield from getattr(value, "__dict__", {}).items()
