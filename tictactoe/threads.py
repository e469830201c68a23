"""For work that is spread over the cores."""

import os
import sys
from concurrent import futures


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def wait_for(running: set[futures.Future[None]]) -> None:
    """Until all have ended, or one raises."""
    while running:  # on Windows, Ctrl-C is not heard during a wait with no end
        ended, running = futures.wait(running, 0.2, futures.FIRST_EXCEPTION)
        for worker in ended:
            worker.result()
