"""Where a checkout keeps things, and the set-up of its virtual environment."""

import os
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from tictactoe.resources import ROOT as ROOT
from tictactoe.resources import SetUpError
from tictactoe.terminal import tell

CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
_UV = "uv==0.14.0"


def run_step(purpose: str, command: Sequence[str | Path]) -> None:
    """Runs a set-up command, showing its output only if it fails."""
    tell(f"{purpose}...")
    try:
        step = subprocess.run(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
    except OSError as error:
        raise SetUpError(f"{purpose} failed: cannot run {command[0]} ({error.strerror})") from None
    if step.returncode:
        tell(step.stdout + step.stderr)
        raise SetUpError(f"{purpose} failed")


def venv_python(group: str | None = None) -> Path:
    """The interpreter in .venv, with a dependency group of pyproject.toml installed."""
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        run_step("Creating .venv", [sys.executable, "-m", "venv", "--clear", VENV])
    if group:
        _install(group, python)
    return python


def _install(group: str, python: Path) -> None:
    """Does nothing if its pins came with any group, as those of train do with dev."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = project["dependency-groups"]
    stamps = {stamp: set(stamp.read_text().splitlines()) for stamp in VENV.glob("installed-*.txt")}
    if set(groups[group]) <= set().union(*stamps.values()):
        return
    for stamp, pins in stamps.items():
        if not pins <= set().union(*groups.values()):  # it names a version that may now be replaced
            stamp.unlink(missing_ok=True)
    install = [str(python), "-m", "pip", "install"]
    if group == "dev":  # 80 packages, over which pip takes a minute
        run_step("Installing uv", [*install, _UV])
        install = [str(python), "-m", "uv", "pip", "install", "--system-certs"]
    run_step(f"Installing the {group} packages", [*install, *groups[group]])
    (VENV / f"installed-{group}.txt").write_text("\n".join(groups[group]))


def rerun_in_venv(group: str, arguments: Sequence[str]) -> int | None:
    """Runs ./run again inside .venv and returns its status; None if already in the right place."""
    python = venv_python(group)
    if Path(sys.prefix).resolve() == VENV.resolve():
        return None
    command = [str(python), str(ROOT / "run"), *arguments]
    if os.name != "nt":  # where exec does not hand over the console
        os.execv(python, command)
    return subprocess.call(command)
