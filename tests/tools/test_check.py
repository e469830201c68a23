"""What the test command does on a machine that lacks a browser."""

import os
import subprocess
import sys

import pytest

from tools.checkout import ROOT

NO_BROWSERS = dict.fromkeys(("CHROMIUM", "FIREFOX", "WEBKIT_DRIVER"), "no-such-browser")


@pytest.mark.parametrize(("ci", "status", "outcome"), [("", 0, "skipped"), ("true", 1, "error")])
def test_missing_browsers_are_named_and_fail_only_in_ci(ci, status, outcome):
    command = [sys.executable, "run", "test", "tests/browser/test_big_games.py"]
    environment = os.environ | NO_BROWSERS | {"CI": ci}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == status and outcome in done.stdout.splitlines()[-1]
    for name in ("Chromium", "Firefox", "WebKit"):
        assert f"Nothing was tested in {name}, because" in done.stderr
