"""Finds the bots in a folder, and the files that are a bot's own. Nothing here runs one."""

import ast
import contextlib
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from engine.bots.source_service import source_in

from ..resources import ROOT

MAX_BYTES = 20_000_000  # of one bot's files together
MAX_FILES = 2000  # in a folder that is named as a player
_DEFINES_A_BOT = re.compile(rb"(?m)^(def +(move|minimax)\b|move *=|from .* import .*\bmove\b)")
_DEFINES_MOVE = re.compile(rb"(?m)^def +move\b")
_PROJECT_NAMES = ("bot.py", "main.py", "tictactoe.py")  # which say that the folder is one bot's
_LITTER = ("__pycache__", "__MACOSX", "node_modules", "venv", "env", "site-packages")


def bots_in(folder: Path) -> dict[Path, bool]:
    """Each bot's file, there or in the folders within, and whether it has its folder to itself.

    A Python file that no bot imports, and that imports no bot, counts as a bot that does not run.
    """
    scripts = [file for file in _files_within(folder) if file.suffix.lower() == ".py"]
    candidates = [file for file in scripts if _looks_like_a_bot(file)]
    imported = {bot: _modules_of(bot) - {bot} for bot in candidates}

    def is_helper(file: Path) -> bool:
        """In a class's shared folder, a file with `move` stays in play whoever imports it."""
        users = [bot for bot in candidates if file in imported[bot] and bot not in imported[file]]
        if file.parent == folder and _DEFINES_MOVE.search(_contents(file)):
            return any(bot.name in _PROJECT_NAMES for bot in users)
        return bool(users)

    bots = [file for file in candidates if not is_helper(file)]
    helpers = set(bots).union(*imported.values())
    unused = [
        each for each in scripts if each not in helpers and _modules_of(each).isdisjoint(bots)
    ]
    alone = [
        bot
        for bot in bots
        if sum(bot.parent in each.parents for each in bots) == 1
        and (bot.parent != folder or bot.name in _PROJECT_NAMES or not unused)
    ]
    strays = [file for file in unused if not any(bot.parent in file.parents for bot in alone)]
    return {file: file in alone for file in sorted(bots + strays)}


def _looks_like_a_bot(file: Path) -> bool:
    is_test = file.stem.startswith("test") or file.stem.endswith("_test")
    return bool((_DEFINES_MOVE if is_test else _DEFINES_A_BOT).search(_contents(file)))


def own_files(entry: Path, has_own_folder: bool, with_data: bool) -> dict[str, bytes]:
    """By their paths from its folder. Raises ValueError if they are too large.

    That folder may hold a class's answers, or be somebody's home. So unless it is known to be the
    bot's alone, the bot gets only the modules that it imports and the files that those name.
    """
    folder, modules = entry.parent, _modules_of(entry)
    if has_own_folder:
        others = {each for each in _files_within(folder) if with_data or each.suffix == ".py"}
    elif not with_data:
        others = set()
    else:
        words = {word for module in modules for word in _words_in(module)}
        others = {file for each in modules for file in _named_in(each.parent, words, entry.stem)}
    if sum(file.stat().st_size for file in modules | others) > MAX_BYTES:
        if has_own_folder:  # most of it, such as a video, is probably nothing that the bot reads
            return own_files(entry, False, with_data)
        raise ValueError(f"{entry} and its files are over {MAX_BYTES // 10**6} MB")
    return {
        file.relative_to(folder).as_posix(): _contents(file) for file in sorted(modules | others)
    }


def _contents(file: Path) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES)
    if file.suffix.lower() == ".py":
        with contextlib.suppress(ValueError):  # which is reported when it is run
            return source_in(data).encode()
    return data


def _listed(folder: Path) -> list[Path]:
    """A link could lead anywhere, and nobody means to hand over a hidden file."""
    paths = [path for path in sorted(folder.iterdir()) if not path.is_symlink()]
    return [path for path in paths if not path.name.startswith(".") and path.name not in _LITTER]


def _files_within(folder: Path) -> list[Path]:
    files, waiting = [], [folder]
    while waiting:
        paths = _listed(waiting.pop())
        files += [path for path in paths if path.is_file()]
        waiting += [path for path in paths if path.is_dir()]
        if len(files) + len(waiting) > MAX_FILES:
            raise ValueError(f"{folder} has over {MAX_FILES:,} files; name the bots in it")
    return files


def _named_in(folder: Path, words: set[str], stem: str) -> Iterator[Path]:
    """Data whose every part of its path is one of the words, or that is named after the bot."""
    for path in _listed(folder):
        if path.is_dir() and path.name in words:
            yield from _named_in(path, words, stem)
        elif path.name in words or path.stem == stem:
            yield from [path] if path.is_file() and path.suffix.lower() != ".py" else []


def _modules_of(entry: Path) -> set[Path]:
    """Itself, and what it imports from its own folder, however indirectly."""
    found, waiting = {entry}, [entry]
    while waiting:
        module = waiting.pop()
        for parts in _imports_in(module, module.parent.relative_to(entry.parent).parts):
            new = set(_files_of(entry.parent, parts)) - found
            found |= new
            waiting += new
    return found


def _files_of(folder: Path, parts: tuple[str, ...]) -> Iterator[Path]:
    """Of a module, and of the packages on the way to it."""
    if parts[:1] in (("tictactoe",), ("engine",)) and folder.resolve() == ROOT:
        return  # in a checkout, those are the product's
    for part in parts:
        listed = _listed(folder) if folder.is_dir() else []
        if folder / part in listed and (folder / part).is_dir():
            yield from [file for file in _listed(folder / part) if file.name == "__init__.py"]
        yield from [file for file in listed if file.name == f"{part}.py" and file.is_file()]
        if folder / part not in listed:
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
    source = _contents(module)
    return _parsed(source) or [
        node for line in source.splitlines() for node in _parsed(line.strip())
    ]


def _parsed(source: bytes) -> list[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
