"""Compiles the page's Python ahead of time, so that MicroPython need not at every visit."""

import functools
import subprocess
import tempfile
from pathlib import Path

from ..checkout import venv_python


@functools.cache
def compiled(path: str, source: str) -> bytes:
    """The .mpy file. It keeps line numbers, so a traceback still points into `path`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "module.py"
        # The compiler then leaves out what only the type checker reads.
        file.write_text(source.replace("if TYPE_CHECKING:", "if False:"), encoding="utf-8")
        subprocess.run([_mpy_cross(), "-s", path, file], check=True)
        return file.with_suffix(".mpy").read_bytes()


@functools.cache
def _mpy_cross() -> str:
    """The program itself, since starting Python for each file would take seconds."""
    code = "import mpy_cross; mpy_cross.fix_perms(); print(mpy_cross.mpy_cross)"
    return subprocess.check_output([venv_python("site"), "-c", code], text=True).strip()
