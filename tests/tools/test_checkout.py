import shutil

import pytest

from tools import checkout


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """The set-up steps that a new checkout is told of. None is run."""
    shutil.copy(checkout.ROOT / "pyproject.toml", tmp_path)
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(checkout, "ROOT", tmp_path)
    monkeypatch.setattr(checkout, "VENV", tmp_path / ".venv")
    steps = []
    monkeypatch.setattr(checkout, "run_step", lambda purpose, command: steps.append(purpose))
    return steps


def installs(steps, group):
    steps.clear()
    checkout.venv_python(group)
    return f"Installing the {group} packages" in steps


def test_the_verbs_that_quick_tests_run_need_nothing_beyond_the_tests_own_packages(steps):
    groups = ("dev", "train", "arena", "dev", "site", "site")
    assert [installs(steps, group) for group in groups] == [True, False, False, False, True, False]


def test_a_pin_that_changes_and_changes_back_is_installed_each_time(steps, tmp_path):
    project = tmp_path / "pyproject.toml"
    original = project.read_text(encoding="utf-8")
    assert installs(steps, "dev")
    project.write_text(original.replace("numpy==", "numpy==1!"), encoding="utf-8")
    assert installs(steps, "train")
    project.write_text(original, encoding="utf-8")
    assert installs(steps, "train")
