"""An earlier commit's source, and its site as that commit's own tools build it."""

import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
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


def build_release(commit: str, folder: Path) -> None:
    with source_of(commit) as source:
        shutil.copytree(WHEEL_FOLDER, Path(source, ".cache", "wheels"))
        subprocess.run([sys.executable, "run", "build", folder], cwd=source, check=True)
