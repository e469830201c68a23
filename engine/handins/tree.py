"""Files and folders, whether on a disk, in a zip or in a browser. Each is read only when needed."""

import contextlib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import IO

from engine.bots.source_service import source_in
from engine.text import _

MAX_BYTES = 20_000_000  # of one bot's files together
MAX_FILES = 2000  # in one bot's folder
_SMALL_BYTES = 100_000
_LITTER = {"__pycache__", "__macosx", "node_modules", "venv", "env", "site-packages"}
_LITTER |= {"thumbs.db", "desktop.ini", "icon\r"}
_MARK_OF_A_VENV = "pyvenv.cfg"


class Node:
    def __init__(self, name: str, path: str) -> None:
        self.name = unicodedata.normalize("NFC", name)  # a Mac keeps accents apart from letters
        self.path = path  # where a person would look for it, whatever it is renamed or moved to
        self.parent = self if isinstance(self, Folder) else _NOWHERE

    @property
    def stem(self) -> str:
        return self.name

    @property
    def parents(self) -> "list[Folder]":
        """The nearest first."""
        return [] if self.parent is self else [self.parent, *self.parent.parents]

    def parts_from(self, folder: "Folder") -> tuple[str, ...]:
        return () if self is folder else (*self.parent.parts_from(folder), self.name)


class File(Node):
    def __init__(self, name: str, path: str, size: int, open: Callable[[], IO[bytes]]) -> None:
        super().__init__(name, path)
        self.size, self.open = size, open

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def contents(self) -> bytes:
        """Python is given as UTF-8. Raises OSError."""
        return _recent_contents(self) if self.size < _SMALL_BYTES else _contents(self)


def _contents(file: File) -> bytes:
    with file.open() as stream:
        data = stream.read(min(file.size, MAX_BYTES))
    if file.suffix == ".py":
        with contextlib.suppress(ValueError):  # which is reported when it is run
            return source_in(data).encode()
    return data


# A student's files are each looked at several times running, and a browser is slow to open one.
_recent_contents = lru_cache(maxsize=16)(_contents)


class Folder(Node):
    """Two files in it may have one name, as when they were picked from different places."""

    def __init__(self, name: str, path: str, find: Callable[[], Iterable[Node]] = tuple) -> None:
        super().__init__(name, path)
        self._find = find
        self.fault = ""  # why it is empty, if it could not be opened

    @cached_property
    def children(self) -> list[Node]:
        """Without litter. Raises OSError."""
        found = list(self._find())
        if any(node.name == _MARK_OF_A_VENV for node in found):  # a bot may still sit beside it
            found = [node for node in found if isinstance(node, File) and node.suffix == ".py"]
        for node in found:
            node.parent = self
        return sorted((node for node in found if not is_litter(node.name)), key=lambda n: n.name)

    def hold(self, nodes: Iterable[Node]) -> "Folder":
        """Those, in the place of what it had."""
        self.children = list(nodes)
        for node in self.children:
            node.parent = self
        return self

    def folder(self, name: str) -> "Folder | None":
        return next((n for n in self.children if n.name == name and isinstance(n, Folder)), None)

    def file(self, name: str) -> File | None:
        return next((n for n in self.children if n.name == name and isinstance(n, File)), None)

    def walk(self) -> Iterator[Node]:
        """Everything within it, the shallowest first."""
        folders = [self]
        for folder in folders:
            yield from folder.children
            folders += [node for node in folder.children if isinstance(node, Folder)]

    def files(self) -> list[File]:
        """At any depth. Raises ValueError if there are too many."""
        files = []
        for count, node in enumerate(self.walk()):
            if count >= MAX_FILES:
                raise ValueError(too_many_files(MAX_FILES))
            if isinstance(node, File):
                files.append(node)
        return files


_NOWHERE = Folder("", "")


def too_many_files(limit: int) -> str:
    return _("it has over {n} files", n=limit)


def is_litter(name: str) -> bool:
    """Nobody means to hand over a hidden file, or Word's lock on an open one."""
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def parts_of(path: str) -> list[str]:
    return [part for part in path.replace("\\", "/").split("/") if part not in ("", ".")]


def folder_of(name: str, path: str, entries: list[tuple[list[str], File | None]]) -> Folder:
    """From the parts of each one's path within it. An entry with no file is a folder."""

    def find() -> Iterator[Node]:
        within: dict[str, list[tuple[list[str], File | None]]] = {}
        for parts, file in entries:
            if file and len(parts) == 1:
                yield file
            elif parts:
                within.setdefault(parts[0], []).append((parts[1:], file))
        for part, inner in within.items():
            yield folder_of(part, f"{path}/{part}" if path else part, inner)

    return Folder(name, path, find)
