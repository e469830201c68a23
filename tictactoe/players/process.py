"""A child process that answers a line with a line, and can be given up on at any moment."""

import contextlib
import functools
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from . import reaper

_LONGEST_LINE = 1_000_000
_ERRORS_KEPT = 2000  # bytes
_PIPE = subprocess.PIPE
# In a group of its own, Ctrl-C does not reach it, and what it starts can be ended with it.
_APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
_reaper_lock = threading.Lock()


@functools.cache
def _reaper() -> subprocess.Popen[bytes]:
    command, nowhere = [sys.executable, "-I", "-S", reaper.__file__], subprocess.DEVNULL
    return subprocess.Popen(
        command, bufsize=0, stdin=_PIPE, stdout=nowhere, stderr=nowhere, **_APART
    )


def _tell_reaper(line: str) -> None:
    with _reaper_lock:
        inlet = _reaper().stdin
        assert inlet
        inlet.write(line.encode())


class Process:
    def __init__(
        self,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None = None,
        folder: Path | None = None,
    ) -> None:
        """Raises OSError."""
        _tell_reaper("")  # which starts it first
        self._child = subprocess.Popen(
            command, stdin=_PIPE, stdout=_PIPE, stderr=_PIPE, env=environment, cwd=folder, **_APART
        )
        self.pid, self._errors, self._is_closed = self._child.pid, b"", False
        _tell_reaper(f"{self.pid}\n")
        self._questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[str] = queue.SimpleQueue()
        # Any of its pipes can block for ever, so threads take that risk.
        threading.Thread(target=self._converse, daemon=True).start()
        self._listener = threading.Thread(target=self._keep_errors, daemon=True)
        self._listener.start()

    def ask(self, line: str | bytes | None, patience: float) -> str | None:
        """The next line that is not blank. It is empty if the process has ended, and None if it
        does not come in time. Bytes are sent as they are, and with no `line`, nothing is."""
        self._questions.put(line.encode() + b"\n" if isinstance(line, str) else line or b"")
        try:
            return self._answers.get(timeout=patience)
        except queue.Empty:
            return None

    def last_words(self) -> tuple[int, str]:
        """Of one that has stopped answering: its exit status, and its last line of errors."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        self.close()
        self._listener.join(1)
        lines = self._errors.decode(errors="replace").strip().splitlines()
        return self._child.returncode, lines[-1].strip() if lines else ""

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._questions.put(None)
            reaper.kill(self.pid)
            _tell_reaper(f"-{self.pid}\n")
        self._child.wait()

    def _converse(self) -> None:
        assert self._child.stdin and self._child.stdout
        with contextlib.suppress(OSError), self._child.stdin as inlet, self._child.stdout as outlet:
            while (question := self._questions.get()) is not None:
                inlet.write(question)
                inlet.flush()
                self._answers.put(_next_line(outlet))
        self._answers.put("")

    def _keep_errors(self) -> None:
        assert self._child.stderr
        with self._child.stderr as errors:
            while line := errors.readline(_LONGEST_LINE):
                self._errors = (self._errors + line)[-_ERRORS_KEPT:]


def _next_line(outlet: IO[bytes]) -> str:
    while line := outlet.readline(_LONGEST_LINE):
        if text := line.decode("utf-8-sig", errors="replace").strip():
            return text
    return ""
