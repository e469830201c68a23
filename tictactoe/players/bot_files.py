"""Finds the files that are a bot's own. Nothing here runs one."""

import ast
import contextlib
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from engine.bots.source_service import source_in

from ..resources import ROOT

MAX_BYTES = 20_000_000  # of one bot's files together
MAX_FILES = 2000  # in one bot's folder
_DEFINES_BOARD = re.compile(
    rb"(?m)^((class|def) +Board\b|Board *=|from +(?!tictactoe\b)\S+ +import .*\bBoard\b)"
)
_LITTER = ("__pycache__", "__MACOSX", "node_modules", "venv", "env", "site-packages")


def own_files(entry: Path, has_own_folder: bool, with_data: bool) -> dict[str, bytes]:
    """By their paths from its folder. Raises ValueError if they are too large.

    That folder may hold a class's answers, or be somebody's home. So unless it is known to be the
    bot's alone, the bot gets only the modules that it imports and the files that those name.
    """
    folder, modules = entry.parent, modules_of(entry)
    if has_own_folder:
        try:
            others = {each for each in files_within(folder) if with_data or each.suffix == ".py"}
        except ValueError:
            return own_files(entry, False, with_data)
    elif not with_data:
        others = set()
    else:
        words = {word for module in modules for word in _words_in(module)}
        others = {file for each in modules for file in _named_in(each.parent, words, entry.stem)}
    if sum(file.stat().st_size for file in modules | others) > MAX_BYTES:
        if has_own_folder:  # most of it, such as a video, is probably nothing that the bot reads
            return own_files(entry, False, with_data)
        raise ValueError(f"its files are over {MAX_BYTES // 10**6} MB")
    return {
        file.relative_to(folder).as_posix(): contents(file) for file in sorted(modules | others)
    }


def contents(file: Path) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES)
    if file.suffix.lower() == ".py":
        with contextlib.suppress(ValueError):  # which is reported when it is run
            return source_in(data).encode()
    return data


def listed(folder: Path) -> list[Path]:
    """A link could lead anywhere, and nobody means to hand over a hidden file."""
    paths = [path for path in sorted(folder.iterdir()) if not path.is_symlink()]
    return [path for path in paths if not path.name.startswith(".") and path.name not in _LITTER]


def too_many_files() -> str:
    return f"it has over {MAX_FILES:,} files; name the bots in it"


def files_within(folder: Path) -> list[Path]:
    """Raises ValueError if there are too many."""
    files, waiting = [], [folder]
    while waiting:
        paths = listed(waiting.pop())
        files += [path for path in paths if path.is_file()]
        waiting += [path for path in paths if path.is_dir()]
        if len(files) + len(waiting) > MAX_FILES:
            raise ValueError(too_many_files())
    return files


def _named_in(folder: Path, words: set[str], stem: str) -> Iterator[Path]:
    """Data whose every part of its path is one of the words, or that is named after the bot."""
    for path in listed(folder):
        if path.is_dir() and path.name in words:
            yield from _named_in(path, words, stem)
        elif path.name in words or path.stem == stem:
            yield from [path] if path.is_file() and path.suffix.lower() != ".py" else []


def modules_of(entry: Path) -> set[Path]:
    """Itself, and what it imports from its own folder, however indirectly."""
    found, waiting = {entry}, [entry]
    while waiting:
        module = waiting.pop()
        for parts in _imports_in(module, module.parent.relative_to(entry.parent).parts):
            if parts[:1] == ("tictactoe",) and _means_the_library(module, entry.parent):
                continue
            new = set(_files_of(entry.parent, parts)) - found
            found |= new
            waiting += new
    return found


def _means_the_library(module: Path, folder: Path) -> bool:
    """Whether it wants `Board` of tictactoe, and the tictactoe.py in that folder defines none."""
    nodes, theirs = _nodes_in(module), folder / "tictactoe.py"
    aliases = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names = {alias.asname or alias.name for alias in aliases if alias.name == "tictactoe"}
    wants_board = ("tictactoe", "Board") in _imports_in(module, ()) or any(
        isinstance(node, ast.Attribute)
        and node.attr == "Board"
        and getattr(node.value, "id", None) in names
        for node in nodes
    )
    return wants_board and theirs.is_file() and not _DEFINES_BOARD.search(contents(theirs))


def _files_of(folder: Path, parts: tuple[str, ...]) -> Iterator[Path]:
    """Of a module, and of the packages on the way to it."""
    if parts[:1] in (("tictactoe",), ("engine",)) and folder.resolve() == ROOT:
        return  # in a checkout, those are the product's
    for part in parts:
        paths = listed(folder) if folder.is_dir() else []
        if folder / part in paths and (folder / part).is_dir():
            yield from [file for file in listed(folder / part) if file.name == "__init__.py"]
        yield from [file for file in paths if file.name == f"{part}.py" and file.is_file()]
        if folder / part not in paths:
            return
        folder /= part


def _imports_in(module: Path, package: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for node in _nodes_in(module):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: max(len(package) - node.level + 1, 0)] if node.level else ()
            start += tuple(node.module.split(".")) if node.module else ()
            yield from ((*start, alias.name) for alias in node.names)


def _words_in(module: Path) -> set[str]:
    texts = [node.value for node in _nodes_in(module) if isinstance(node, ast.Constant)]
    return {word for text in texts if isinstance(text, str) for word in re.split(r"[/\\]", text)}


def _nodes_in(module: Path) -> list[ast.AST]:
    """A bot's Python may be newer than this one, so failing the whole, each line is tried alone."""
    source = contents(module)
    return _parsed(source) or [
        node for line in source.splitlines() for node in _parsed(line.strip())
    ]


def _parsed(source: bytes) -> list[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
