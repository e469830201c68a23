"""The process of a trusted bot, or of a level: a request a line in, and a reply a line out."""

import _thread
import json
import math
import os
import signal
import threading
import time

from engine.bots.session import Session
from engine.work import finish

_WATCH_SECONDS = 0.05


class _Alarm:
    def __init__(self) -> None:
        self._deadline = math.inf
        threading.Thread(target=self._watch, daemon=True).start()

    def __call__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds if seconds else math.inf

    def _watch(self) -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            if time.monotonic() > self._deadline:
                self._deadline = math.inf
                _thread.interrupt_main()


def serve(folder: str) -> None:
    """`folder` is the bot's, and a level has none."""
    # The pipes move out of the reach of anything that reads or writes the usual descriptors.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    session = Session(_Alarm(), time.perf_counter, folder, is_copy=False)
    print("ready", file=replies, flush=True)
    for line in requests:
        print(session.answer(line) if folder else _level_move(line), file=replies, flush=True)


def _level_move(line: str) -> str:
    from engine.search.service import play_level  # which a bot starts sooner without

    return json.dumps(finish(play_level(json.loads(line), time.perf_counter)))
