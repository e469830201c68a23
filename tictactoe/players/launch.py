"""Starts the interpreters that bots and levels think in."""

import os
import sys
from binascii import a2b_base64
from collections.abc import Callable
from pathlib import Path

from ..resources import ROOT, SetUpError, sandbox_runtime
from .process import Process

MAX_MEMORY = 1_000_000_000  # bytes beyond what it starts with. Only Linux can hold a process to it
_START_SECONDS = 120
# With no eval, a bot can run no JavaScript of its own. The last three save time and memory.
_V8_FLAGS = (
    "--disallow-code-generation-from-strings,--expose-gc,"
    "--no-wasm-inlining,--no-wasm-loop-peeling,--no-wasm-loop-unrolling"
)
# By the sandbox's folder: the memory of a Python that no bot has reached, for others to start from.
# The first start only leaves it empty, so that a command with one bot is spared taking it.
_snapshots: dict[Path, bytes] = {}


def sandbox(package: str) -> Process:
    """The page's Pyodide under Deno, which may read the folder that it runs from and no more."""
    try:
        deno, folder = sandbox_runtime()
    except (SetUpError, OSError, ImportError) as error:
        raise _cannot_start("the sandbox", error) from None
    command = [str(deno), "run", "--allow-read=.", "--no-prompt"]
    # Unasked, Deno imports from a few hosts, and reads its settings from the folders above.
    command += ["--deny-import", "--no-remote", "--no-npm", "--no-config", "--no-lock"]
    command += ["--no-code-cache", "--v8-flags=" + _V8_FLAGS]
    # It also looks for updates, and keeps a cache. No folder can be made within a file.
    environment = {"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": str(folder / "main.js" / "none")}
    environment |= {"DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}
    environment |= {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}  # 20 MB less
    if sys.platform == "win32":  # where no program starts without it
        environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    is_first = folder not in _snapshots
    snapshot = _snapshots.setdefault(folder, b"")
    is_wanted = not (is_first or snapshot)
    command += ["main.js", "wanted" if is_wanted else str(len(snapshot)), *package.split()]

    def greet(process: Process) -> str | None:
        line, pieces = process.ask(snapshot, _START_SECONDS), []
        while is_wanted and line and line != "ready":
            pieces.append(line)
            line = process.ask(None, _START_SECONDS)
        if is_wanted and line:
            _snapshots[folder] = b"".join(map(a2b_base64, pieces))
        return line

    return _ready("the sandbox", command, environment, folder, greet=greet)


def trusted(folder: Path) -> Process:
    """The user's own Python, with the user's own rights, for a bot in that folder."""
    return _host(str(folder))


def searcher() -> Process:
    return _host("")


def _host(folder: str) -> Process:
    code = f"import sys; sys.path[0] = sys.argv[1]; from {__package__}.host import serve; "
    command = [sys.executable, "-c", code + "serve(sys.argv[2])", str(ROOT), folder]
    # The order of a set of names would otherwise differ from run to run.
    environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    return _ready("Python", command, environment, None, is_limited=bool(folder))


def _ready(
    noun: str,
    command: list[str],
    environment: dict[str, str],
    folder: Path | None,
    is_limited: bool = True,
    greet: Callable[[Process], str | None] = lambda process: process.ask(None, _START_SECONDS),
) -> Process:
    try:
        process = Process(command, environment, folder)
    except OSError as error:
        raise _cannot_start(noun, error) from None
    try:
        greeting = greet(process)
    except KeyboardInterrupt:
        process.close()
        raise
    if greeting != "ready":
        status, words = process.last_words()
        raise _cannot_start(noun, words or f"exit status {status}")
    if sys.platform == "linux" and is_limited:
        import resource

        pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[5])  # of data
        limit = pages * resource.getpagesize() + MAX_MEMORY
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (limit, limit))
    return process


def _cannot_start(noun: str, cause: object) -> OSError:
    return OSError(f"{noun} cannot start, so the player was not run: {cause}")
