"""Finds the files that are a bot's own."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from engine.handins.tree import File, Folder
from engine.text import _

_DEFINES_BOARD = re.compile(
    rb"(?m)^((class|def) +Board\b|Board *=|from +(?!tictactoe\b)\S+ +import .*\bBoard\b)"
)
_MAY_NAME_A_FILE = re.compile(rb"""import\b|\.\w{1,8}["']""")
_MOST_PARSED = 200_000  # bytes, whose syntax tree takes hundreds of times as many


class _Import(NamedTuple):
    level: int  # its leading dots
    parts: tuple[str, ...]


class _Needs(NamedTuple):
    imports: frozenset[_Import]
    wants_board: bool  # of tictactoe


_needs: WeakKeyDictionary[File, _Needs] = WeakKeyDictionary()


def own_files(
    entry: File, has_own_folder: bool, is_data: Callable[[File], bool], limit: int
) -> dict[str, File]:
    """By their paths from its folder. Raises ValueError if they are over that many bytes.

    That folder may hold a class's answers, or be somebody's home. So unless it is known to be the
    bot's alone, the bot gets only the modules that it imports and the files that those name.
    """
    folder, modules = entry.parent, modules_of(entry)
    if has_own_folder:
        try:
            others = {each for each in folder.files() if each.suffix == ".py" or is_data(each)}
        except ValueError:
            return own_files(entry, False, is_data, limit)
    else:
        words = {word for module in modules for word in words_in(module)}
        named = {file for each in modules for file in _named_in(each.parent, words, entry.stem)}
        others = set(filter(is_data, named))
    if sum(file.size for file in modules | others) > limit:
        if has_own_folder:  # most of it, such as a video, is probably nothing that the bot reads
            return own_files(entry, False, is_data, limit)
        raise ValueError(_("its files are over {n} MB", n=limit / 10**6))
    files = {"/".join(file.parts_from(folder)): file for file in [*others, *modules, entry]}
    return {path: files[path] for path in sorted(files)}


def _named_in(folder: Folder, words: set[str], stem: str) -> Iterator[File]:
    """Data whose every part of its path is one of the words, or that is named after the bot."""
    for node in folder.children:
        if isinstance(node, Folder):
            yield from _named_in(node, words, stem) if node.name in words else ()
        elif node.name in words or (node.name.startswith(stem) and node.stem == stem):
            yield from [node] if isinstance(node, File) and node.suffix != ".py" else []


def modules_of(entry: File) -> set[File]:
    """Itself, and what it imports from its own folder, however indirectly."""
    folder, found, waiting = entry.parent, {entry}, [entry]
    while waiting:
        module = waiting.pop()
        package = module.parent.parts_from(folder)
        for level, parts in _needs_of(module).imports:
            parts = (package[: max(len(package) - level + 1, 0)] if level else ()) + parts
            if parts[:1] == ("tictactoe",) and _means_the_library(module, folder):
                continue
            new = set(_files_of(folder, parts)) - found
            found |= new
            waiting += new
    return found


def _means_the_library(module: File, folder: Folder) -> bool:
    """Whether it wants `Board` of tictactoe, and the tictactoe.py in that folder defines none."""
    theirs = folder.file("tictactoe.py")
    if not theirs or not _needs_of(module).wants_board:
        return False
    return not _DEFINES_BOARD.search(theirs.contents())


def _files_of(folder: Folder, parts: tuple[str, ...]) -> Iterator[File]:
    """Of a module, and of the packages on the way to it."""
    for part in parts:
        package = folder.folder(part)
        files = (package.file("__init__.py") if package else None, folder.file(f"{part}.py"))
        yield from filter(None, files)
        if not package:
            return
        folder = package


def _needs_of(module: File) -> _Needs:
    if module not in _needs:
        nodes = _nodes_in(module)
        imports = frozenset(_imports_in(nodes))
        aliases = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names = {alias.asname or alias.name for alias in aliases if alias.name == "tictactoe"}
        wants_board = any(each.parts == ("tictactoe", "Board") for each in imports) or any(
            isinstance(node, ast.Attribute)
            and node.attr == "Board"
            and getattr(node.value, "id", None) in names
            for node in nodes
        )
        _needs[module] = _Needs(imports, wants_board)
    return _needs[module]


def _imports_in(nodes: list[ast.AST]) -> Iterator[_Import]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (_Import(0, tuple(alias.name.split("."))) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = node.module.split(".") if node.module else []
            yield from (_Import(node.level, (*start, alias.name)) for alias in node.names)


def words_in(module: File) -> set[str]:
    """Its strings, split as paths are."""
    texts = [node.value for node in _nodes_in(module) if isinstance(node, ast.Constant)]
    return {word for text in texts if isinstance(text, str) for word in re.split(r"[/\\]", text)}


def _nodes_in(module: File) -> list[ast.AST]:
    """A bot's Python may be newer than this one, so failing the whole, each line is tried alone."""
    source = module.contents()
    if len(source) <= _MOST_PARSED and (nodes := _parsed(source)):
        return nodes
    lines = [line.strip() for line in source.splitlines() if len(line) < 1000]
    if len(source) > _MOST_PARSED:
        lines = [line for line in lines if _MAY_NAME_A_FILE.search(line)][:1000]
    return [node for line in lines for node in _parsed(line)]


def _parsed(source: bytes) -> list[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
