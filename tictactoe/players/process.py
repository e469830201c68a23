"""A child process that answers a line with a line, and can be given up on at any moment."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence

from engine.bots.forfeit import Forfeit

_LONGEST_LINE = 1_000_000

_running: set["Process"] = set()


class Process:
    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str] | None = None
    ) -> None:
        """Raises Forfeit if it cannot be started."""
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,  # so that whatever it starts can be ended with it
            )
        except OSError:
            raise Forfeit("crash") from None
        self._questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Either end of a pipe can block for ever, so a thread takes that risk.
        threading.Thread(target=self._converse, daemon=True).start()
        _running.add(self)

    def ask(self, line: str, patience: float) -> str:
        """Raises TimeoutError, or Forfeit if the process has ended."""
        self._questions.put(line.encode() + b"\n")
        try:
            answer = self._answers.get(timeout=patience)
        except queue.Empty:
            raise TimeoutError from None
        if not answer:
            raise Forfeit("crash")
        return answer.decode("utf-8-sig", errors="replace").strip()

    def close(self) -> None:
        if self in _running:
            _running.discard(self)
            self._questions.put(b"")
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    self._child.kill()
                else:
                    os.killpg(self._child.pid, signal.SIGKILL)
            self._child.wait()

    def _converse(self) -> None:
        assert self._child.stdin and self._child.stdout
        with contextlib.suppress(OSError), self._child.stdin as inlet, self._child.stdout as outlet:
            while question := self._questions.get():
                inlet.write(question)
                inlet.flush()
                self._answers.put(outlet.readline(_LONGEST_LINE))
        self._answers.put(b"")


def close_all() -> None:
    for process in list(_running):
        process.close()
