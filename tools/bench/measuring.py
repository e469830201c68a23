"""The time and memory that a command takes, with all that it starts."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

_SAMPLE_SECONDS = 0.25


class Measured(NamedTuple):
    seconds: float
    peak: int  # the most resident bytes that it and its children had together
    output: str


def measured(arguments: list[str], folder: Path) -> Measured:
    """Of Python with those arguments. Raises RuntimeError if it fails."""
    command, began, peak = [sys.executable, *arguments], time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as process:
            while not _ends_soon(process):
                peak = max(peak, _resident(process.pid))
        seconds = time.perf_counter() - began
        output.seek(0)
        text = output.read().decode(errors="replace")
    if process.returncode:
        raise RuntimeError(f"the command ended with status {process.returncode}:\n{text[-2000:]}")
    return Measured(seconds, peak, text)


def _ends_soon(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(_SAMPLE_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return True


def _resident(pid: int) -> int:
    """Only Linux tells. Pages that they share are counted for each."""
    try:
        kilobytes = Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[:1]
        children = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0
    own = 1024 * sum(map(int, kilobytes))
    return own + sum(_resident(int(child)) for child in " ".join(children).split())
