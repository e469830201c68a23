"""Which files go into the first load and into each feature, found by following imports."""

import ast
import functools
import os
import re
import threading
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from engine.app.manifest import FEATURES
from engine.rules.catalog import all_games

from ..checkout import ROOT

SUFFIXES = (".py", ".html", ".css", ".json", ".txt")
HEAVY = ("search_tree", "tablebase")  # a game's modules that come only when it is played
_NOT_FOR_THE_PAGE = ("service.py", "panels.py")  # a worker's operations, and types
_PARSING = threading.Lock()  # on Python 3.11, two threads in ast.parse can raise SystemError


def _parsed(file: Path) -> ast.Module:
    with _PARSING:
        return ast.parse(file.read_bytes())


def imported_modules(file: Path, lazily: bool = True) -> set[str]:
    """Every name that a file may import when it runs, or with `lazily` off, as it is imported.

    Some are attributes, not modules.
    """

    def imports(node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            return
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr) and (
                lazily or not isinstance(child, ast.FunctionDef)
            ):
                yield from imports(child)

    return set(imports(_parsed(file)))


@functools.cache
def _files_of(module: str) -> tuple[Path, ...]:
    """Its own, and those of the packages that it is in."""
    path, package = ROOT.joinpath(*module.split(".")), module.rpartition(".")[0]
    own = filter(_is_file, (path / "__init__.py", path.with_suffix(".py")))
    return (*_files_of(package), *own) if package else tuple(own)


def _is_file(path: Path) -> bool:
    """With exact letter case, or a class named Game would pass for game.py on some systems."""
    return (
        path.name == path.name.lower() and path.is_file() and path.name in os.listdir(path.parent)
    )


@functools.cache
def _imported_files(file: Path, lazily: bool) -> set[Path]:
    """With the module's own data file, which has the same name."""
    files = {each for module in imported_modules(file, lazily) for each in _files_of(module)}
    return files | set(filter(_is_file, [file.with_suffix(".txt")]))


def with_imports(files: Iterable[Path], lazily: bool = True) -> set[Path]:
    """These files, and all of the project that they import, directly or not."""
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        if file not in found:
            found.add(file)
            if file.suffix == ".py":
                waiting += _imported_files(file, lazily)
    return found


def named_by_games(*kinds: str) -> dict[str, tuple[Path, ...]]:
    """The files of each module that any game names, as its `search_tree` for one."""
    modules = {getattr(game, kind) for game in all_games() for kind in kinds} - {""}
    return {module: _files_of(module) for module in sorted(modules)}


@functools.cache
def performers() -> dict[str, str]:
    """The shell's table of effects, which cannot be imported outside a browser."""
    shell = _parsed(ROOT / "page" / "shell.py")
    tables = [node for node in shell.body if isinstance(node, ast.Assign)]
    (table,) = [node for node in tables if ast.unparse(node.targets[0]) == "PERFORMERS"]
    return dict(ast.literal_eval(table.value))


def _with_adapters(files: Iterable[Path]) -> set[Path]:
    """With their imports, and the adapter of each effect that they send: the shell imports those
    by name."""
    found = with_imports(files)
    code = "".join(file.read_text("utf-8") for file in found if file.suffix == ".py")
    called = set(re.findall(r"(?<!class )\b([A-Z]\w+)\(", code))
    adapters = [
        path.rpartition(".")[0] for effect, path in performers().items() if effect in called
    ]
    return found | with_imports(file for name in adapters for file in _files_of("page." + name))


@functools.cache
def page_bundles() -> dict[str, set[Path]]:
    """The files that MicroPython gets: "engine" and "page" at the start, and then each feature,
    and each heavy module of a game."""
    main = ROOT / "main.py"
    built_in = [file for e in FEATURES.values() if e.is_built_in for file in _files_of(e.module)]
    core = _with_adapters([main, *built_in])
    engine = {file for file in with_imports([main], False) if file.is_relative_to(ROOT / "engine")}
    bundles = {"engine": engine, "page": core - engine - {main}}
    for name, entry in FEATURES.items():
        if not entry.is_built_in:
            folders = (ROOT / "engine" / "features" / name, ROOT / "page" / "screens" / name)
            own = [file for each in folders for file in each.rglob("*") if file.suffix in SUFFIXES]
            own = [file for file in own if file.name not in _NOT_FOR_THE_PAGE]
            own += [ROOT / "page" / "screens" / "__init__.py"]
            if name == "coach":  # whose words must be at hand for any game on show
                own += chain(*named_by_games("reasons").values())
            for kind in ("openings", "threats"):
                if ROOT / "engine" / "rules" / f"{kind}.py" in with_imports(own):
                    own += chain(*named_by_games(kind).values())
            needed = [bundles.get(each, set()) for each in entry.loads_first]
            bundles[name] = _with_adapters(own).difference(core, *needed)
    for module, files in named_by_games(*HEAVY).items():
        bundles[module] = with_imports(files) - core
    return bundles
