"""What the trainer needs of the browser besides workers and the database."""

import js

from engine.app.evolving.pool import justified_workers
from page.dom import options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.app.evolving.trainer import Lock

_LOCK_NAME = "tictactoe.training"
_ASSUMED_GIGABYTES = 2  # only Chromium tells


class TabLock:
    """A Web Lock, which the browser frees when its tab dies.

    Where there are none, as over plain http, every tab may train and the first to save wins.
    """

    def __init__(self) -> None:
        self.held = self.contended = False
        self._asking = False
        self._changed: "Callable[[], object]" = lambda: None
        self._let_go: "Callable[[], object]" = lambda: None

    def request(self, changed: "Callable[[], object]") -> None:
        if not (self.held or self._asking):
            self._asking, self._changed = True, changed
            if js.Reflect.has(js.navigator, "locks"):
                self._ask(at_once=True)
            else:
                js.setTimeout(self._granted, 0)

    def release(self) -> None:
        if self.held:
            self.held = False
            self._let_go()

    def _ask(self, at_once: bool) -> None:
        asked = js.navigator.locks.request(_LOCK_NAME, options(ifAvailable=at_once), self._answered)
        asked.catch(lambda error: self._granted())  # locks are blocked along with storage

    def _answered(self, lock: "Any") -> "Any":
        if lock is None:
            self.contended = True
            self._ask(at_once=False)
            self._changed()
            return None
        until_released = js.Promise.new(lambda resolve, reject: setattr(self, "_let_go", resolve))
        self._granted()
        return until_released

    def _granted(self) -> None:
        self.held, self.contended, self._asking = True, False, False
        self._changed()


def _reported(name: str, assumed: int) -> int:
    return int(getattr(js.navigator, name)) if js.Reflect.has(js.navigator, name) else assumed


class Device:
    def __init__(self) -> None:
        self.lock: "Lock" = TabLock()
        self.workers = justified_workers(
            _reported("hardwareConcurrency", 1), _reported("deviceMemory", _ASSUMED_GIGABYTES)
        )

    def clock(self) -> float:
        return float(js.performance.now() / 1000)

    def keep_storage(self) -> None:
        """Asks the browser not to clear the saves when it runs short of space."""
        asked = js.attempt(js.navigator, "storage.persist")
        if not asked.failure:
            asked.value.catch(lambda error: None)
