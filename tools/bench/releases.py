"""An earlier commit's source, and its site as that commit's own tools build it."""

import io
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..browsers import Unavailable
from ..checkout import ROOT
from ..site.runtimes import WHEEL_FOLDER


@contextmanager
def source_of(commit: str) -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Unavailable(f"this copy lacks the history that holds {commit}")
    with tempfile.TemporaryDirectory() as source:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(source, filter="data")
        yield Path(source)


def starter_in(release: Path, name: str) -> str:
    """For a comparison with that release, which may lack names that today's starter uses."""
    return (release / f"engine/features/bots/starters/{name}.py.txt").read_text(encoding="utf-8")


def _make_venv(folder: Path) -> None:
    """With our packages behind its own, since installing pip into it would take seconds."""
    venv.create(folder, symlinks=sys.platform != "win32")
    [packages] = folder.glob("**/site-packages")
    (packages / "ours.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")


def build_release(commit: str, folder: Path) -> None:
    with source_of(commit) as source:
        shutil.copytree(WHEEL_FOLDER, Path(source, ".cache", "wheels"))
        _make_venv(source / ".venv")
        subprocess.run([sys.executable, "run", "build", folder], cwd=source, check=True)
