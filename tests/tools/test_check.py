"""The test command: its quick form, and what it does on a machine that lacks a browser."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tools import check, cli
from tools.checkout import ROOT

NO_BROWSERS = dict.fromkeys(("CHROMIUM", "FIREFOX", "WEBKIT_DRIVER"), "no-such-browser")


@pytest.mark.parametrize(("ci", "status", "outcome"), [("", 0, "skipped"), ("true", 1, "error")])
@pytest.mark.slow
def test_missing_browsers_are_named_and_fail_only_in_ci(ci, status, outcome):
    command = [sys.executable, "run", "test", "tests/browser/test_install.py"]
    environment = os.environ | NO_BROWSERS | {"CI": ci}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == status and outcome in done.stdout.splitlines()[-1]
    for name in ("Chromium", "Firefox", "WebKit"):
        assert f"Nothing was tested in {name}, because" in done.stderr


def test_the_quick_form_lints_and_needs_no_browser_and_says_what_it_leaves_out(monkeypatch, capsys):
    started, succeeding = [], SimpleNamespace(wait=lambda: 0)
    monkeypatch.setattr(check, "_start", lambda *module: started.append(module) or succeeding)
    for needless in ("_fetch_for_the_site", "missing_browsers"):
        monkeypatch.delattr(check, needless)
    monkeypatch.setattr(cli, "rerun_in_venv", lambda *_: None)
    monkeypatch.setattr(sys, "argv", ["run", "test", "--quick"])
    assert cli.main() == 0
    assert [module[0] for module in started] == ["ruff", "ruff", "mypy", "pytest"]
    assert " ".join(started[-1]).endswith("--ignore tests/browser -m not slow")
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("Left out: tests/browser and the tests marked slow.")


@pytest.mark.slow
def test_the_quick_form_runs_neither_slow_nor_browser_tests_even_if_they_are_named():
    quick = "tests/tools/test_site.py::test_someone_elses_file_is_never_overwritten"
    slow = "tests/tools/test_site.py::test_the_site_is_complete_and_needs_no_special_types"
    paths = [quick, slow, "tests/browser/test_big_games.py"]
    command = [sys.executable, "run", "test", "--quick", *paths]
    environment = os.environ | NO_BROWSERS | {"CI": "true"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.splitlines()[-1].startswith("1 passed in")
