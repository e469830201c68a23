"""Runs under Pyodide, whose bytecode no other version of Python can make.

It compiles what job.json names in the current folder, or else what that has it import, and writes
the bytecode into compiled.zip under the names of the sources.
"""

import importlib
import json
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Its flag says never to check the bytecode against a source, so the source's hash is left blank.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
STANDARD_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))


def imported_files(modules: list[str]) -> list[str]:
    """With those that Pyodide itself starts with."""
    for name in modules:
        importlib.import_module(name)
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    files = {spec.origin for spec in specs if spec and spec.origin}
    return sorted(file.removeprefix(f"{Path.cwd()}/") for file in files if file.endswith(".py"))


def main() -> None:
    job = json.loads(Path("job.json").read_bytes())
    files = job["files"] or imported_files(job["imports"])
    with zipfile.ZipFile(STANDARD_LIBRARY) as library, zipfile.ZipFile("compiled.zip", "w") as out:
        for file in files:
            name = file.removeprefix(STANDARD_LIBRARY + "/")
            source = Path(file).read_bytes() if name == file else library.read(name)
            # NumPy's docstrings are a third of it.
            optimize = 2 if name.startswith("numpy/") else 0
            code = compile(source, file, "exec", dont_inherit=True, optimize=optimize)
            out.writestr(zipfile.ZipInfo(name), HEADER + marshal.dumps(code))


if __name__ == "__main__":
    main()
