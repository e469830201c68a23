"""The test command: its forms, and what it does on a machine that lacks a browser."""

import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from tools import check, cli


@pytest.fixture
def run_test(monkeypatch, capfd):
    """./run test with no browsers, site or workers. Gives its status, output and errors."""
    for name in ("CHROMIUM", "FIREFOX", "WEBKIT_DRIVER"):
        monkeypatch.setenv(name, "no-such-browser")
    monkeypatch.setenv("CI", "")
    monkeypatch.setattr(check, "build_sites", lambda folder: None)
    monkeypatch.setattr(check, "_WORKERS", 0)
    monkeypatch.setattr(cli, "rerun_in_venv", lambda *_: None)
    # Playwright cannot start in a thread where a browser test has left it running.
    monkeypatch.setattr(check, "sync_playwright", nullcontext)

    def run_test(*arguments):
        monkeypatch.setattr(sys, "argv", ["run", "test", *arguments])
        return cli.main(), *capfd.readouterr()

    return run_test


@pytest.mark.parametrize(("ci", "expected", "outcome"), [("", 0, "skipped"), ("true", 1, "error")])
@pytest.mark.slow
def test_missing_browsers_are_named_and_fail_only_in_ci(
    run_test, monkeypatch, ci, expected, outcome
):
    monkeypatch.setenv("CI", ci)
    status, output, errors = run_test("tests/browser/test_coach_puzzles.py")
    assert status == expected and outcome in output.splitlines()[-1]
    for name in ("Chromium", "Firefox", "WebKit"):
        assert f"Nothing was tested in {name}, because" in errors


def test_the_quick_form_lints_and_needs_no_browser_and_says_what_it_leaves_out(
    run_test, monkeypatch
):
    started, succeeding = [], SimpleNamespace(wait=lambda: 0)
    monkeypatch.setattr(check, "_start", lambda *module: started.append(module) or succeeding)
    for needless in ("build_sites", "missing_browsers"):
        monkeypatch.delattr(check, needless)
    status, _, errors = run_test("--quick")
    assert (status, [module[0] for module in started]) == (0, ["ruff", "ruff", "mypy", "pytest"])
    assert " ".join(started[-1]).endswith("--ignore tests/browser -m not slow")
    [line] = errors.splitlines()
    assert line.startswith("Left out: tests/browser and the tests marked slow.")


@pytest.mark.slow
def test_the_quick_form_runs_neither_slow_nor_browser_tests_even_if_they_are_named(
    run_test, monkeypatch
):
    monkeypatch.setenv("CI", "true")
    quick = "tests/tools/test_site.py::test_someone_elses_file_is_never_overwritten"
    slow = "tests/tools/test_site.py::test_the_site_is_complete_and_needs_no_special_types"
    status, output, _ = run_test("--quick", quick, slow, "tests/browser/test_big_games.py")
    assert status == 0 and output.splitlines()[-1].startswith("1 passed")


@pytest.mark.parametrize("options", [[], ["--long"]], ids=["default", "long"])
@pytest.mark.slow
def test_only_the_long_form_has_the_long_tests_and_the_default_says_so(
    run_test, monkeypatch, options
):
    monkeypatch.setenv("PYTEST_ADDOPTS", "--collect-only")
    _, output, errors = run_test(*options, "tests/browser/test_install.py")
    assert "[built_wheel]" in output and ("[git_url]" in output) == bool(options)
    assert ("Left out: " in errors.splitlines()[-1]) != bool(options)
