"""The test verb: lint, types, then every test."""

import os
import subprocess
import sys

from playwright.sync_api import sync_playwright

from .browsers import chromium_path, firefox_path
from .checkout import ROOT
from .site import current_site

_LINT_AND_TYPES = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])


def check(paths: list[str]) -> int:
    # Whatever is missing is fetched now, so that parallel tests do not race to do it.
    current_site()
    with sync_playwright() as playwright:
        chromium_path(playwright)
    firefox_path()
    workers = str(min(os.cpu_count() or 1, 4))
    pytest = ["pytest", "-q", "-n", workers, "--dist", "worksteal", *paths]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    statuses = [
        subprocess.call([sys.executable, "-m", *command], cwd=ROOT, env=environment)
        for command in ([pytest] if paths else [*_LINT_AND_TYPES, pytest])
    ]
    return 1 if any(statuses) else 0
