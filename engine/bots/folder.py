"""A bot's own files and modules, which it finds as it would under `python bot.py`."""

import builtins
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.bots.board import Board
from engine.bots.disk import Disk

# A file may import these for its author's own trials, under `if __name__ == "__main__"`.
_NOT_FOR_BOTS = ("arena", "audit", "env", "play", "player", "values")
_import = builtins.__import__


def _refuse(*arguments: object, **options: object) -> None:
    raise RuntimeError("of tictactoe, a bot can use only Board")


def _import_but_engine(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    """Whoever asks for plain `engine` means a file of their own. Pickle names a part of ours."""
    if name == "engine" and not level:
        raise ModuleNotFoundError("No module named 'engine'", name=name)
    return _import(name, globals, locals, fromlist, level)


class Folder:
    def __init__(self, path: str, is_copy: bool) -> None:
        self.path = Path(path)
        self.files: dict[str, bytes] = {}
        self._disk: Disk | None = None
        if is_copy:
            self.path.mkdir(exist_ok=True)
            # Only in Pyodide is the whole file system the bot's own.
            self._disk = Disk(Path("/") if sys.platform == "emscripten" else self.path)

    def reset(self) -> None:
        """Undoes what a game may have left in them."""
        own = self._own_names()
        for name in self.modules():
            del sys.modules[name]
        if "tictactoe" not in own:
            sys.modules["tictactoe"] = library = ModuleType("tictactoe")
            vars(library).update(dict.fromkeys(_NOT_FOR_BOTS, _refuse), Board=Board)
        builtins.__import__ = _import if "engine" in own else _import_but_engine
        if self._disk:
            self._write_copy(self._disk)
        sys.path[:] = [str(self.path), *(each for each in sys.path if each != str(self.path))]
        sys.dont_write_bytecode = True
        for place in [each for each in sys.path_importer_cache if each.startswith(str(self.path))]:
            del sys.path_importer_cache[place]

    def modules(self) -> dict[str, ModuleType]:
        """Those of its own that have been imported."""
        own = self._own_names()
        if not any(name in sys.modules for name in own):  # as with most, and an audit asks often
            return {}
        return {name: each for name, each in sys.modules.items() if name.partition(".")[0] in own}

    def _own_names(self) -> set[str]:
        """A file called random.py does not hide the module that Python has already loaded."""
        names = {
            path.split("/")[0].removesuffix(".py") for path in self.files if path.endswith(".py")
        }
        return {name for name in names if not self._is_loaded_standard(name)}

    def _is_loaded_standard(self, name: str) -> bool:
        if name not in sys.stdlib_module_names or name not in sys.modules:
            return False
        return not Path(getattr(sys.modules[name], "__file__", "") or "/").is_relative_to(self.path)

    def _write_copy(self, disk: Disk) -> None:
        os.chdir(self.path.parent)
        disk.reset()
        for name, data in self.files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(data)
        os.chdir(self.path)
