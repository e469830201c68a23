"""A bot's own files and modules, which it finds as it would under `python bot.py`."""

import os
import shutil
import sys
from pathlib import Path
from types import ModuleType

from engine.bots.board import Board

# A file may import these for its author's own trials, under `if __name__ == "__main__"`.
_NOT_FOR_BOTS = ("arena", "audit", "env", "play", "player", "values")


def _refuse(*arguments: object, **options: object) -> None:
    raise RuntimeError("of tictactoe, a bot can use only Board")


class Folder:
    def __init__(self, path: str, is_copy: bool) -> None:
        self.path, self._is_copy = Path(path), is_copy
        self.files: dict[str, bytes] = {}

    def reset(self) -> None:
        """Undoes what a game may have left in them."""
        own = self._own_names()
        for name in [name for name in sys.modules if name.partition(".")[0] in own]:
            del sys.modules[name]
        if "tictactoe" not in own:
            sys.modules["tictactoe"] = library = ModuleType("tictactoe")
            vars(library).update(dict.fromkeys(_NOT_FOR_BOTS, _refuse), Board=Board)
        if self._is_copy:
            self._write_copy()
        sys.path[:] = [str(self.path), *(each for each in sys.path if each != str(self.path))]
        sys.dont_write_bytecode = True
        for place in [each for each in sys.path_importer_cache if each.startswith(str(self.path))]:
            del sys.path_importer_cache[place]

    def modules(self) -> dict[str, ModuleType]:
        """Those of its own that have been imported."""
        own = self._own_names()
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

    def _write_copy(self) -> None:
        os.chdir(self.path.parent)
        shutil.rmtree(self.path, ignore_errors=True)
        for name, data in self.files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(data)
        os.chdir(self.path)
