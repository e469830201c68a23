"""The command line's sandbox: the page's own Pyodide and session, as plain files for Deno."""

import contextlib
import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from tictactoe.site.folder import Site, write_site

from ..checkout import CACHE, ROOT
from .runtimes import RUNTIMES, install_node_modules, lock_file
from .templates import STATIC, fill, read
from .worker_files import engine_archives, library_archives

_SOURCES = ("engine/**/*.py", "page/static/*.js", "tools/site/*.*", "package-lock.json")


def session_script() -> str:
    interpreter = read(STATIC / "interpreter.js")
    return fill(read(STATIC / "sandbox-session.js"), {"interpreter": interpreter})


def _files() -> Site:
    install_node_modules()
    values = {"session": session_script(), "lock_file": json.dumps(lock_file())}
    files = {"main.js": fill(read(STATIC / "sandbox-deno.js"), values).encode()}
    for name in ("pyodide", "pyodide.asm"):
        files[f"{name}.js"] = (RUNTIMES["pyodide"].source / f"{name}.mjs").read_bytes()
    libraries = library_archives()
    files |= {name: libraries[name] for name in ("pyodide.asm.wasm", "python_stdlib.zip")}
    return files | {
        "numpy.zip": libraries["numpy"],
        "sandbox.zip": engine_archives()["sandbox.zip"],
    }


def sandbox_folder() -> Path:
    """Named for its sources, so that two commands at once never see half of one."""
    sources = sorted(file for pattern in _SOURCES for file in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    folder = CACHE / "sandbox" / digest
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        for outdated in folder.parent.glob("?" * len(digest)):
            if outdated != folder:
                shutil.rmtree(outdated, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            write_site(_files(), Path(draft, "files"))
            with contextlib.suppress(OSError):  # another command has got there first
                Path(draft, "files").rename(folder)
    return folder
