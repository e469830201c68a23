"""The sandbox's file system, which is in memory and lasts as long as its interpreter."""

import shutil
from pathlib import Path

_READ_ONLY = 0o555


class Disk:
    """It notes what is under `root` now, and can remove whatever comes later."""

    def __init__(self, root: Path) -> None:
        self._contents: dict[Path, set[str]] = {}  # of each folder that can be written in
        self._note(root)

    def reset(self) -> None:
        """An audit may ask thousands of times."""
        for folder, kept in self._contents.items():
            try:
                added = [path for path in folder.iterdir() if str(path) not in kept]
            except FileNotFoundError:
                folder.mkdir()
                continue
            for path in added:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()

    def _note(self, folder: Path) -> None:
        paths = list(folder.iterdir())
        self._contents[folder] = set(map(str, paths))
        for path in paths:
            if path.is_symlink() or path.name == "proc":  # which lists the open files
                continue
            if path.is_file() or any(path.glob("__init__.py*")):
                _lock(path)  # there is too much in a package to look through for each game
            elif path.is_dir():
                self._note(path)


def _lock(path: Path) -> None:
    path.chmod(_READ_ONLY)
    for each in path.iterdir() if path.is_dir() else ():
        _lock(each)
