"""The archives that workers start from. What start-up imports is compiled ahead of time, since
compiling it would otherwise be most of the wait."""

import functools
import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from engine.rules.catalog import all_games
from tictactoe.site.folder import Site

from ..checkout import CACHE, ROOT, run_step
from .bundles import HEAVY, named_by_games, with_imports
from .packing import read_files
from .parts import parts_of
from .runtimes import RUNTIMES, WHEELS, fetch_wheel

# What the engine imports in workers, beyond what Pyodide starts with. A test finds any omission.
_IMPORTS = ("html", "numpy.random", "numpy.typing", "statistics", "segno")
_SERVICES = ("page/worker/*.py", "engine/**/*service.py", "engine/qr.py")
_UNUSED_FOLDERS = {"tests", "testing", "f2py", "_pyinstaller", "_examples", "fft", "polynomial"}
_UNUSED_FILES = ("_tests.", "lapack_lite.", "conftest.", "segno/cli.", "segno/helpers.")
_RUNNER, _COMPILER = (Path(__file__).with_name(n) for n in ("pyodide.mjs", "pyodide_compiler.py"))
_PYODIDE = RUNTIMES["pyodide"]


@functools.cache
def library_parts() -> dict[str, Site]:
    """The parts of each of `library_archives`, by its name."""

    def path_of(name: str) -> str:
        if name in WHEELS:
            return f"runtime/{WHEELS[name].requirement.replace('==', '-')}/{name}.zip"
        return f"runtime/pyodide-{_PYODIDE.version}/{name}"

    return {name: parts_of(path_of(name), data) for name, data in library_archives().items()}


@functools.cache
def engine_parts() -> dict[str, Site]:
    archives = engine_archives()
    return {name: parts_of(f"runtime/engine/{name}", archives[name]) for name in archives}


def library_archives() -> dict[str, bytes]:
    """The interpreter's large files, and each package."""
    packages = {name: _code_in(fetch_wheel(name)) for name in WHEELS}
    sources = {path: code for files in packages.values() for path, code in files.items()}
    bytecode = _compiled("libraries", sources, {"imports": _IMPORTS, "files": []})
    standard_library = {
        path: code
        for path, code in _unzip(_PYODIDE.source / "python_stdlib.zip").items()
        if "windows" not in path and "win32" not in path
    }
    interpreter = {
        "pyodide.asm.wasm": (_PYODIDE.source / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": _zip(_replaced(standard_library, bytecode)),
    }
    return interpreter | {name: _zip(_replaced(packages[name], bytecode)) for name in packages}


def engine_archives() -> dict[str, bytes]:
    """The engine as workers need it, each heavy module of a game, and a bot's sandbox."""
    worker = _with_imports(_SERVICES)
    sandbox = _with_imports(["engine/bots/session.py"], "playout", "questions", "tablebase")
    archives, sources = {"worker.zip": worker}, worker | sandbox
    for module, files in named_by_games(*HEAVY).items():
        needed = read_files(with_imports(files))
        archives[f"{module}.zip"] = {path: needed[path] for path in needed.keys() - worker.keys()}
        sources |= needed
    job = {"files": sorted(path for path in sources if path.endswith(".py"))}
    bytecode = _compiled("engine", sources, job)
    # Here the sources stay, for a bot that prints a traceback of its own.
    sandbox |= {_cache_path(path): bytecode[path] for path in sandbox if path in bytecode}
    zips = {name: _zip(_replaced(files, bytecode)) for name, files in archives.items()}
    return zips | {"sandbox.zip": _zip(sandbox)}


def game_archives() -> dict[str, list[str]]:
    """By a game's key, those that a worker fetches when it is first asked to search that game."""
    return {
        game.key: [f"{module}.zip" for kind in HEAVY if (module := getattr(game, kind))]
        for game in all_games()
    }


def _with_imports(patterns: Iterable[str], *of_games: str) -> Site:
    files = chain(*map(ROOT.glob, patterns), *named_by_games(*of_games).values())
    return read_files(with_imports(files))


def _replaced(files: Site, bytecode: Site) -> Site:
    """With bytecode in the place of each source that has some."""
    others = {path: data for path, data in files.items() if path not in bytecode}
    return others | {path + "c": bytecode[path] for path in files if path in bytecode}


def _cache_path(source: str) -> str:
    folder, _, name = source.removesuffix(".py").rpartition("/")
    return f"{folder}/__pycache__/{name}.cpython-{_PYODIDE.version.partition('.')[0]}.pyc"


def _code_in(wheel: Path) -> Site:
    return {
        path: code
        for path, code in _unzip(wheel).items()
        if path.endswith((".py", ".so"))
        and _UNUSED_FOLDERS.isdisjoint(path.split("/"))
        and not any(name in path for name in _UNUSED_FILES)
    }


def _compiled(name: str, sources: Site, job: object) -> Site:
    """Bytecode by its source's path. It takes seconds, so the latest of each name is kept."""
    inputs = _zip(sources | {"job.json": json.dumps(job).encode()})
    tools = _PYODIDE.version.encode() + _RUNNER.read_bytes() + _COMPILER.read_bytes()
    kept = CACHE / "bytecode" / f"{name}-{hashlib.sha256(inputs + tools).hexdigest()[:16]}.zip"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        for outdated in set(kept.parent.glob(f"{name}-*")) - {kept}:
            outdated.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            zipfile.ZipFile(io.BytesIO(inputs)).extractall(folder)
            run_step(f"Compiling the {name} for Pyodide", ["node", _RUNNER, folder, _COMPILER])
            Path(folder, "compiled.zip").replace(kept)  # whole, as another build may be reading
    return _unzip(kept)


def _unzip(file: Path) -> Site:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zip(files: Site) -> bytes:
    """Not compressed, which leaves gzip to compress it as one. Like goes beside like for that."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(files, key=lambda path: (Path(path).suffix, path)):
            archive.writestr(zipfile.ZipInfo(path), files[path])
    return packed.getvalue()
