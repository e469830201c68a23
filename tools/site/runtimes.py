"""Fetches the pinned runtimes with npm and pip, and picks out the files that the site needs."""

import hashlib
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from tictactoe.resources import SetUpError
from tictactoe.site.folder import Site

from ..checkout import CACHE, ROOT, run_step, venv_python

NODE_MODULES = ROOT / "node_modules"
WHEEL_FOLDER = CACHE / "wheels"
_PYODIDE_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


@dataclass(frozen=True)
class Wheel:
    file_name: str
    sha256: str

    @property
    def requirement(self) -> str:
        return "==".join(self.file_name.split("-")[:2])


WHEELS = {
    "numpy": Wheel(
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    "segno": Wheel(
        "segno-1.6.6-py3-none-any.whl",
        "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7",
    ),
}


@dataclass(frozen=True)
class Runtime:
    package: str
    files: tuple[str, ...]  # patterns within the package

    @property
    def source(self) -> Path:
        return NODE_MODULES / self.package

    @property
    def version(self) -> str:
        return str(json.loads((self.source / "package.json").read_bytes())["version"])


RUNTIMES = {
    "pyscript": Runtime(
        "@pyscript/core", ("dist/core.js", "dist/core-*.js", "dist/toml-*.js", "dist/error-*.js")
    ),
    "micropython": Runtime(
        "@micropython/micropython-webassembly-pyscript", ("micropython.mjs", "micropython.wasm")
    ),
    "pyodide": Runtime("pyodide", ("*.mjs",)),
}


def install_node_modules() -> None:
    lock = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()
    stamp = NODE_MODULES / f".installed-{lock[:16]}"  # npm ci removes any earlier one
    if stamp.exists():
        return
    npm = shutil.which("npm")
    if npm is None:
        raise SetUpError("npm is needed to fetch the runtimes: install Node.js")
    run_step("Fetching the runtimes with npm", [npm, "ci", "--include=dev"])
    stamp.touch()


def fetch_wheel(name: str) -> Path:
    wheel = WHEELS[name]
    path = WHEEL_FOLDER / wheel.file_name

    def is_sound() -> bool:
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == wheel.sha256

    if not is_sound():
        path.unlink(missing_ok=True)
        pip = [str(venv_python()), "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command = [*pip, *_PYODIDE_TAGS, "--dest", str(WHEEL_FOLDER), wheel.requirement]
        run_step(f"Fetching {wheel.requirement} for Pyodide", command)
        if not is_sound():
            raise SetUpError(f"{wheel.file_name} does not match its pinned hash")
    return path


def runtime_files() -> tuple[Site, dict[str, str]]:
    """The files, and the path in the site of each runtime's folder."""
    install_node_modules()
    site: Site = {}
    paths = {}
    for name, runtime in RUNTIMES.items():
        paths[name] = f"runtime/{name}-{runtime.version}"
        for pattern in runtime.files:
            for file in runtime.source.glob(pattern):
                # Many hosts do not know that .mjs is JavaScript, and a browser then refuses it.
                served_name = re.sub(r"\.mjs$", ".js", file.name)
                site[f"{paths[name]}/{served_name}"] = file.read_bytes()
    return site, paths


def lock_file() -> dict[str, object]:
    """Pyodide's, without its list of packages, none of which the site has."""
    whole = json.loads((RUNTIMES["pyodide"].source / "pyodide-lock.json").read_bytes())
    return {"info": whole["info"], "packages": {}}
