"""Lets the library and a user's own engine.py be imported side by side.

Python looks for `engine` itself only to find a part of it that has not been imported yet. So once
all of the parts are, the name can be left to the user.
"""

import pkgutil
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path

_FOLDER = Path(__file__).resolve().parent.parent / "engine"


def _import_parts() -> None:
    theirs = find_spec("engine")
    folders = list(theirs.submodule_search_locations or ()) if theirs else []
    if not theirs or _FOLDER in [Path(each).resolve() for each in folders]:
        return
    # Only the page makes QR codes, with a package that is not installed here.
    parts = {part.name for part in pkgutil.iter_modules([str(_FOLDER)])} - {"qr"}
    if shared := sorted(parts & {part.name for part in pkgutil.iter_modules(folders)}):
        cause = f"tictactoe has a module engine.{shared[0]}, and so has {folders[0]}"
        raise ImportError(f"{cause}; give that folder another name")
    ours = PathFinder.find_spec("engine", [str(_FOLDER.parent)])
    assert ours
    imported = sys.modules.get("engine")
    sys.modules["engine"] = module_from_spec(ours)
    try:
        for part in sorted(parts):
            import_module(f"engine.{part}")
    finally:
        del sys.modules["engine"]
        if imported:
            sys.modules["engine"] = imported


_import_parts()
