"""Ends a command's children once the command has gone, even if it was killed outright.

It runs as a script, and reads a line for each: `PID` when it starts, and `-PID` when it has ended.
"""

import contextlib
import os
import signal
import subprocess
import sys


def kill(pid: int) -> None:
    """With whatever it has started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    children: set[int] = set()
    for number in map(int, sys.stdin):
        children = children | {number} if number > 0 else children - {-number}
    for child in children:
        kill(child)
