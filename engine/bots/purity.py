"""Signs in a bot's source that its answers may depend on more than the board."""

import ast
from collections.abc import Iterator
from functools import lru_cache

# These give the same result for the same arguments. The audit itself watches `random`.
_PURE = {"__future__", "abc", "array", "bisect", "collections", "copy", "dataclasses", "decimal"}
_PURE |= {"enum", "fractions", "functools", "heapq", "itertools", "json", "math", "numbers"}
_PURE |= {"operator", "pprint", "random", "re", "statistics", "string", "textwrap", "typing"}
# Of these modules, only some parts do.
_PURE_PARTS = {
    "sys": {"exit", "float_info", "getrecursionlimit", "maxsize", "setrecursionlimit"}
    | {"stderr", "stdout"},
    "tictactoe": {"Board"},
}
_IMPURE_NUMPY = {"*", "fromfile", "genfromtxt", "load", "loadtxt", "memmap", "random"}
_IMPURE_ANYWHERE = {"Random", "SystemRandom", "cache_info"}
_IMPURE_BUILTINS = {"id", "open", "eval", "exec", "__import__", "__builtins__"}

Path = tuple[str, ...]  # a dotted name


def outside_influence(sources: dict[str, str]) -> str:
    """The first name that its modules use through which anything else could come in."""
    return _outside_influence(tuple(sources.items()))


@lru_cache(maxsize=1)  # an audit asks several times
def _outside_influence(sources: tuple[tuple[str, str], ...]) -> str:
    try:
        modules = [list(ast.walk(ast.parse(text))) for _, text in sources]
    except (SyntaxError, ValueError):  # one of its modules is compiled, and has no text
        return "import"
    # One of its modules can use what another has imported, so all the imports are pooled.
    imports = [each for nodes in modules for each in _imports(nodes)]
    roots = {name.split(".")[0] for name, _ in sources} | {""}
    foreign = [(name, path) for name, path in imports if path[0] not in roots]
    passed_on = [path[-1:] for _, path in imports if path[0] in roots]
    own = {part for name, _ in sources for part in name.split(".")} - dict(foreign).keys()
    own |= {name for name, path in imports if path[0] in roots and path[-1] in own}

    used = [path for name, path in foreign if name == "*"]
    for nodes in modules:
        names = [node for node in nodes if isinstance(node, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        for name in names:
            if name.id in _IMPURE_BUILTINS - assigned:
                return name.id
        for node in nodes:
            part = getattr(node, "attr", None) or getattr(node, "id", None)
            if part in _IMPURE_ANYWHERE and part not in assigned:
                return str(part)
        for path in [*_dotted_names(nodes), *passed_on]:
            while path and path[0] in own:
                path = path[1:]
            used += [origin + path[1:] for name, origin in foreign if (name,) == path[:1]]
    return next(filter(None, map(_impure_part, used)), "")


def _imports(nodes: list[ast.AST]) -> Iterator[tuple[str, Path]]:
    """Each name that is imported, and what it stands for. A relative path starts with ""."""
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                path = tuple(alias.name.split("."))
                yield (alias.asname, path) if alias.asname else (path[0], path[:1])
        elif isinstance(node, ast.ImportFrom):
            module = [""] if node.level else (node.module or "").split(".")
            for alias in node.names:
                yield alias.asname or alias.name, (*module, alias.name)


def _dotted_names(nodes: list[ast.AST]) -> Iterator[Path]:
    """Each at its full length: `sys.stdout.write`, and not also `sys`."""
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and node not in inner:
            yield _path_of(node)


def _path_of(node: ast.expr) -> Path:
    if isinstance(node, ast.Attribute):
        return (*_path_of(node.value), node.attr)
    return (node.id if isinstance(node, ast.Name) else "?",)


def _impure_part(path: Path) -> str:
    module, part = path[0], "".join(path[1:2])
    if part in _IMPURE_ANYWHERE:
        return part
    if path[:3] == ("engine", "bots", "board"):  # where `tictactoe.Board` really is
        return ""
    if module == "numpy":
        is_pure = bool(part) and part not in _IMPURE_NUMPY
    elif module in _PURE_PARTS:
        is_pure = part in _PURE_PARTS[module]
    else:
        # Some functions of `heapq`, for one, say that they come from its part in C, `_heapq`.
        return "" if module in _PURE or module.removeprefix("_") in _PURE else module
    return "" if is_pure else ".".join(path[:2])
