"""Real files and folders, as the tree that engine/handins reads."""

import glob
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from engine.handins.tree import File, Folder, Node

from ..resources import ROOT


def paths_named(name: str) -> list[str]:
    """On Windows the shell leaves a pattern such as class/*.py as it is."""
    return [name] if os.path.exists(name) else sorted(glob.glob(os.path.expanduser(name)))


def folder_at(path: Path) -> Folder:
    return Folder(os.path.basename(os.path.abspath(path)), str(path), partial(_listed, path))


def file_at(path: Path) -> File:
    """Within its folder. Since it was asked for by name, it may be hidden or a link."""
    target = path.resolve()
    file = File(target.name, str(path), target.stat().st_size, partial(_opened, target))
    folder = folder_at(target.parent if path.is_symlink() else path.parent)
    folder.hold([file, *(node for node in folder.children if node.name != file.name)])
    return file


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _listed(folder: Path) -> Iterator[Node]:
    """A link could lead anywhere. In a checkout, `engine` and `tictactoe` are the product's."""
    ours = ("engine", "tictactoe") if folder.resolve() == ROOT else ()
    with os.scandir(folder) as entries:
        for entry in entries:
            path = folder / entry.name
            if entry.is_dir(follow_symlinks=False) and entry.name not in ours:
                yield folder_at(path)
            elif entry.is_file(follow_symlinks=False):
                yield File(entry.name, str(path), entry.stat().st_size, partial(_opened, path))
