"""The paths on a command line, as the files that a teacher would have dropped on the page."""

import contextlib
import os
import sys
from pathlib import Path

from engine.handins.handin import Unused, is_data
from engine.handins.labels import is_common
from engine.handins.own_files import own_files
from engine.handins.tree import File, Folder, folder_of, is_litter

from .on_disk import file_at, folder_at, paths_named


def given(names: list[str]) -> tuple[Folder, list[Unused]]:
    """With the links among them. Raises ValueError or OSError if one is not there."""
    paths: dict[Path, Path] = {}  # by where each really is
    links = []
    for name in names:
        found = [Path(each) for each in paths_named(name)]
        if not found:
            raise ValueError(f"there is no file or folder {name}")
        for path in found:
            if path.is_symlink():
                links.append(Unused(str(path), "", "it is a link; name what it leads to"))
            elif not (path.is_file() or path.is_dir()):
                raise ValueError(f"{path} is neither an ordinary file nor a folder")
            elif len(names) == len(found) == 1 or not is_litter(path.resolve().name):
                paths.setdefault(path.resolve(), path)
    outermost = [path for real, path in paths.items() if paths.keys().isdisjoint(real.parents)]
    files = _folder_of([path for path in outermost if path.is_file()])
    folders = [folder_at(path) for path in outermost if path.is_dir()]
    return Folder("", "").hold([*files.children, *folders]), links


def _folder_of(paths: list[Path]) -> Folder:
    """A script brings what it uses from beside it. Those from several places are kept apart."""
    places = {path.parent: folder_at(path.parent) for path in paths}
    by_place: dict[Path, dict[str, File]] = {place: {} for place in places}
    for path in paths:
        file = places[path.parent].file(path.name) or file_at(path)
        by_place[path.parent][file.name] = file
        if file.suffix == ".py":
            with contextlib.suppress(OSError):  # which is said when it is read as a student's
                by_place[path.parent] |= own_files(file, False, is_data, sys.maxsize)
    entries: list[tuple[list[str], File | None]] = []
    nested = []
    for place, files in by_place.items():
        own: list[tuple[list[str], File | None]] = [(n.split("/"), f) for n, f in files.items()]
        is_named = all(not is_common(file.stem) for file in files.values())
        if len(places) == 1 or (len(files) == 1 and is_named):
            entries += own
        else:
            nested.append(folder_of(_name_of(place), str(place), own))
    return Folder("", "").hold([*folder_of("", "", entries).children, *nested])


def _name_of(place: Path) -> str:
    """Ada, for Ada/src."""
    parts = Path(os.path.abspath(place)).parts[::-1]
    return next((part for part in parts[:3] if not is_common(part)), parts[0])
