"""The test verb: lint, types and every test, or the quick ones."""

import os
import subprocess
import sys

from playwright.sync_api import sync_playwright

from .browsers import (
    Unavailable,
    chromium_path,
    firefox_path,
    is_ci,
    launch_for_tests,
    light_chromium_path,
    webkit_command,
)
from .checkout import ROOT, tell, venv_python
from .site.runtimes import WHEELS, fetch_wheel, install_node_modules

_LINT_AND_TYPES = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])
_QUICK = ["--ignore", "tests/browser", "-m", "not slow"]


def check(paths: list[str], quick: bool) -> int:
    # These keep a core busy while a new machine installs its browsers.
    running = [] if paths else [_start(*module) for module in _LINT_AND_TYPES]
    missing = {}
    if not quick:  # whatever is missing is fetched now, so that parallel tests do not race to do it
        _fetch_for_the_site()
        missing = missing_browsers()
    workers = str(min(os.cpu_count() or 1, 4))
    pytest = ["pytest", "-q", "-rfEs", "-n", workers, "--dist", "worksteal"]
    running.append(_start(*pytest, *(_QUICK if quick else []), *paths))
    statuses = [process.wait() for process in running]
    for name, cause in missing.items():
        tell(f"Nothing was tested in {name}, because {cause}.")
    if quick:
        tell("Left out: tests/browser and the tests marked slow. ./run test runs them too.")
    return 1 if any(statuses) or (missing and is_ci()) else 0


def _fetch_for_the_site() -> None:
    venv_python("site")
    install_node_modules()
    for name in WHEELS:
        fetch_wheel(name)


def _start(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    # The tests start Python hundreds of times, and each would compile the engine anew.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.Popen([sys.executable, "-m", module, *arguments], cwd=ROOT, env=environment)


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
