"""Packs Python into bundles by following imports: the first load, each feature, the workers."""

import ast
import base64
import functools
import gzip
import io
import json
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.app.feature import FEATURES

from ..checkout import ROOT
from .bytecode import compiled
from .folder import Site

_SUFFIXES = (".py", ".html", ".css", ".json", ".txt")
# The browser's adapters that the first load does without, and the features that bring each.
_LATE_ADAPTERS = {
    "files": ("backup", "lab", "learn"),
    "lock": ("training",),
    "peer": ("friends",),
    "rooms": ("friends",),
    "sandbox": ("bots",),
}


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

    return set(imports(ast.parse(file.read_bytes())))


def _files_of(module: str) -> Iterator[Path]:
    parts = module.split(".")
    for depth in range(1, len(parts) + 1):
        path = ROOT.joinpath(*parts[:depth])
        yield from (f for f in (path / "__init__.py", path.with_suffix(".py")) if _is_file(f))


def _is_file(path: Path) -> bool:
    """With exact letter case, or a class named Game would pass for game.py on some systems."""
    return path.is_file() and path in path.parent.iterdir() and path.name == path.name.lower()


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


@functools.cache
def page_bundles() -> dict[str, set[Path]]:
    """The files that MicroPython gets: "engine" and "page" at the start, and then each feature."""
    main = ROOT / "main.py"
    # The shell imports the browser's adapters by name, when their first effect comes.
    adapters = list(ROOT.glob("page/browser/*.py"))
    core = with_imports([main, *(file for file in adapters if file.stem not in _LATE_ADAPTERS)])
    engine = {file for file in with_imports([main], False) if file.is_relative_to(ROOT / "engine")}
    bundles = {"engine": engine, "page": core - engine - {main, ROOT / "page" / "bundles.py"}}
    for name, (_, needed) in FEATURES.items():
        folders = (ROOT / "engine" / "features" / name, ROOT / "page" / "screens" / name)
        own = [file for folder in folders for file in folder.rglob("*") if file.suffix in _SUFFIXES]
        own = [file for file in own if file.name != "service.py"]  # which a worker runs
        own += [ROOT / "page" / "screens" / "__init__.py"]
        own += [file for file in adapters if name in _LATE_ADAPTERS.get(file.stem, ())]
        bundles[name] = with_imports(own) - core - bundles.get(needed, set())
    return bundles


def bundle_files() -> dict[str, bytes]:
    """By path: the engine's archive, and the bundles of the page, its features and the workers."""
    contents = {name: for_micropython(files) for name, files in page_bundles().items()}
    engine = [file for file in ROOT.glob("engine/**/*") if file.suffix in _SUFFIXES]
    contents["worker"] = _read({*engine, *with_imports(ROOT.glob("page/worker/*.py"))})
    contents["sandbox"] = _read(with_imports([ROOT / "engine" / "bots" / "session.py"]))
    return {"engine.tgz": _archive(contents.pop("engine"))} | {
        # MicroPython does not join an escaped surrogate pair.
        f"bundles/{name}.json": json.dumps(as_bundle(files), ensure_ascii=False).encode()
        for name, files in contents.items()
    }


def for_micropython(files: Iterable[Path]) -> Site:
    """With bytecode in the place of Python."""
    found = _read(files)
    for path in [path for path in found if path.endswith(".py")]:
        found[path.removesuffix(".py") + ".mpy"] = compiled(path, found.pop(path).decode())
    return found


def as_bundle(files: Site) -> dict[str, str]:
    return {
        path: (base64.b64encode(data) if path.endswith(".mpy") else data).decode()
        for path, data in files.items()
    }


def _read(files: Iterable[Path]) -> Site:
    """With the same line endings on every system."""
    return {f.relative_to(ROOT).as_posix(): f.read_text("utf-8").encode() for f in sorted(files)}


def _archive(files: Site) -> bytes:
    """The same bytes for the same files. PyScript makes one folder at a time, so outer files
    come first."""
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(files, key=lambda path: (path.count("/"), path)):
            member = tarfile.TarInfo(path)
            member.size = len(files[path])
            archive.addfile(member, io.BytesIO(files[path]))
    return gzip.compress(tar.getvalue(), mtime=0)
