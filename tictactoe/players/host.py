"""The child process of a bot, or of a level: a request a line in, and a reply a line out."""

import _thread
import json
import math
import os
import signal
import sys
import threading
import time

from engine.bots.session import Session

MAX_MEMORY = 1_000_000_000  # bytes
_WATCH_SECONDS = 0.05


class _Alarm:
    def __init__(self) -> None:
        self._deadline, self._parent = math.inf, os.getppid()
        threading.Thread(target=self._watch, daemon=True).start()

    def __call__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds if seconds else math.inf

    def _watch(self) -> None:
        while os.getppid() == self._parent:
            time.sleep(_WATCH_SECONDS)
            if time.monotonic() > self._deadline:
                self._deadline = math.inf
                _thread.interrupt_main()
        os._exit(1)


def serve(folder: str) -> None:
    """A bot can import from its own `folder`, as if Python had been asked to run it."""
    # The pipes move out of the reach of anything that reads or writes the usual descriptors.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    session = Session(_Alarm(), time.perf_counter)
    if folder:
        sys.path.append(folder)  # last, since a class's folder may well have a random.py
        if sys.platform == "linux":
            import resource

            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    for line in requests:
        print(session.answer(line) if folder else _level_move(line), file=replies, flush=True)


def _level_move(line: str) -> str:
    from engine.search.service import finish, play_level  # which a bot starts sooner without

    return json.dumps(finish(play_level(json.loads(line), time.perf_counter)))
