"""Packs Python into bundles by following imports: the first load, each feature, the workers."""

import ast
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..checkout import ROOT
from .slim import slim

_WORKER_PACKAGE = ROOT / "page" / "worker"
_FEATURE_SUFFIXES = (".py", ".html", ".css")


def imported_modules(file: Path) -> set[str]:
    """Every name that a file may import when it runs. Some are attributes, not modules."""

    def imports(node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            return
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from imports(child)

    return set(imports(ast.parse(file.read_bytes())))


def _files_of(module: str) -> Iterator[Path]:
    parts = module.split(".")
    for depth in range(1, len(parts) + 1):
        path = ROOT.joinpath(*parts[:depth])
        yield from (f for f in (path / "__init__.py", path.with_suffix(".py")) if _is_file(f))


def _is_file(path: Path) -> bool:
    """With exact letter case, or a class named Game would pass for game.py on some systems."""
    return path.is_file() and path in path.parent.iterdir() and path.name == path.name.lower()


def with_imports(files: Iterable[Path]) -> set[Path]:
    """These files, and all of the project that they import, directly or not."""
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        if file not in found:
            found.add(file)
            if file.suffix == ".py":
                waiting += [f for module in imported_modules(file) for f in _files_of(module)]
    return found


def page_bundles() -> dict[str, set[Path]]:
    """The files of each bundle that MicroPython loads."""
    core = with_imports([ROOT / "main.py"])
    bundles = {"core": core - {ROOT / "main.py", ROOT / "page" / "bundles.py"}}
    for package in sorted(init.parent for init in ROOT.glob("page/*/__init__.py")):
        if package != _WORKER_PACKAGE:
            own = [file for file in package.rglob("*") if file.suffix in _FEATURE_SUFFIXES]
            bundles[package.name] = with_imports(own) - core
    return bundles


def bundle_texts() -> dict[str, str]:
    engine = [file for file in ROOT.glob("engine/**/*") if file.suffix in (".py", ".txt")]
    worker = {*engine, *_WORKER_PACKAGE.glob("*.py"), ROOT / "page" / "__init__.py"}
    contents = {name: page_sources(files) for name, files in page_bundles().items()}
    contents["worker"] = _sources(worker)
    # MicroPython does not join an escaped surrogate pair.
    return {name: json.dumps(sources, ensure_ascii=False) for name, sources in contents.items()}


def page_sources(files: Iterable[Path]) -> dict[str, str]:
    """The text of each file as MicroPython gets it, by path."""
    sources = _sources(files)
    return {path: slim(text) if path.endswith(".py") else text for path, text in sources.items()}


def _sources(files: Iterable[Path]) -> dict[str, str]:
    return {f.relative_to(ROOT).as_posix(): f.read_text(encoding="utf-8") for f in sorted(files)}
