"""The test verb: lint, types and the tests."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tictactoe.site.folder import write_site
from tictactoe.terminal import tell

from .browsers import (
    Unavailable,
    chromium_path,
    firefox_path,
    is_ci,
    launch_for_tests,
    light_chromium_path,
    webkit_command,
)
from .checkout import ROOT, venv_python
from .site.assemble import assemble
from .site.packing import bundle_files
from .site.runtimes import WHEELS, fetch_wheel, install_node_modules
from .site.sandbox import sandbox_folder
from .site.worker_files import engine_parts, library_parts

_LINT_AND_TYPES = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])
# One more than the cores, since a browser test often waits for a timer.
_WORKERS = min((os.cpu_count() or 1) + 1, 4)
_LEFT_OUT = {
    "quick": "tests/browser and the tests marked slow. ./run test runs them too.",
    "default": "most of the 5,000-step walk and of the 500 games, the install from a git URL, and "
    "TURN by codes. ./run test --long runs them too.",
}


def check(paths: list[str], form: str) -> int:
    """`form` is "quick", "default" or "long"."""
    # These keep a core busy while a new machine installs its browsers.
    running = [] if paths else [_start(*module) for module in _LINT_AND_TYPES]
    # A file's tests share fixtures, so they go to one worker. tests/conftest.py gives the order.
    pytest = ["pytest", "-q", "-rfEs", f"-n{_WORKERS}", "--dist=loadfile", "--no-loadscope-reorder"]
    missing = {}
    with tempfile.TemporaryDirectory() as sites:
        if form == "quick":
            pytest += ["--ignore", "tests/browser", "-m", "not slow"]
        else:  # whatever is missing is fetched now, so that parallel tests do not race to do it
            with ThreadPoolExecutor() as pool:
                browsers = pool.submit(missing_browsers)
                if not paths:
                    pool.submit(_compile_the_tests)
                build_sites(Path(sites))
                missing = browsers.result()
            pytest.append(f"--sites={sites}")
        if form == "long":
            pytest.append("--long")
        running.append(_start(*pytest, *paths))
        statuses = [process.wait() for process in running]
    for name, cause in missing.items():
        tell(f"Nothing was tested in {name}, because {cause}.")
    if form in _LEFT_OUT:
        tell("Left out: " + _LEFT_OUT[form])
    return 1 if any(statuses) or (missing and is_ci()) else 0


def build_sites(folder: Path) -> None:
    """The site, a newer one to update it to, and the command line's sandbox. In a new clone each
    step takes seconds, so those that do not need each other are first done side by side."""
    wheels = [partial(fetch_wheel, name) for name in WHEELS]
    _together(install_node_modules, partial(venv_python, "site"), *wheels)
    _together(library_parts, engine_parts, bundle_files)
    write_site(assemble(), folder / "current")
    write_site(assemble("newer"), folder / "newer")
    sandbox_folder()


def _together(*steps: Callable[[], object]) -> None:
    with ThreadPoolExecutor() as pool:
        for running in [pool.submit(step) for step in steps]:
            running.result()


def _compile_the_tests() -> None:
    """In a new clone, each worker would otherwise compile them, and all that they import."""
    _start("pytest", "--collect-only", output=subprocess.DEVNULL).wait()


def _start(module: str, *arguments: str, output: int | None = None) -> subprocess.Popen[bytes]:
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    # The tests start Python hundreds of times, and each would compile the engine anew.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.Popen(command, cwd=ROOT, env=environment, stdout=output)


def missing_browsers() -> dict[str, str]:
    """Why each could not be had."""
    missing = {}
    for name, find in (
        ("Chromium", _try_chromium),
        ("Firefox", firefox_path),
        ("WebKit", webkit_command),
    ):
        try:
            find()
        except Unavailable as cause:
            missing[name] = str(cause)
    return missing


def _try_chromium() -> None:
    with sync_playwright() as playwright:
        for path in {chromium_path(playwright), light_chromium_path(playwright)}:
            launch_for_tests(playwright, path).close()
