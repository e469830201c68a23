"""The test verb: lint, types, then every test."""

import os
import subprocess
import sys

from playwright.sync_api import sync_playwright

from .browsers import Unavailable, firefox_path, is_ci, launch_chromium, webkit_command
from .checkout import ROOT, tell
from .site import current_site

_LINT_AND_TYPES = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])


def check(paths: list[str]) -> int:
    # Whatever is missing is fetched now, so that parallel tests do not race to do it.
    current_site()
    missing = missing_browsers()
    workers = str(min(os.cpu_count() or 1, 4))
    pytest = ["pytest", "-q", "-rfEs", "-n", workers, "--dist", "worksteal", *paths]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    statuses = [
        subprocess.call([sys.executable, "-m", *command], cwd=ROOT, env=environment)
        for command in ([pytest] if paths else [*_LINT_AND_TYPES, pytest])
    ]
    for name, cause in missing.items():
        tell(f"Nothing was tested in {name}, because {cause}.")
    return 1 if any(statuses) or (missing and is_ci()) else 0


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
        launch_chromium(playwright).close()
