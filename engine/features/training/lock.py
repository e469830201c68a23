"""A right, such as to train, which one tab holds at a time, and which a tab that dies gives up."""

from engine.app.tasks import Effect, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App

_FREE, _ASKING, _WAITING, _HELD = "free", "asking", "waiting", "held"


class TakeLock(Request):
    """Gives whether it was taken, which it always is in the end if the request `waits`."""

    def __init__(self, name: str, waits: bool) -> None:
        self.name, self.waits = name, waits


class ReleaseLock(Effect):
    def __init__(self, name: str) -> None:
        self.name = name


class Lock:
    def __init__(self, app: "App", taken: "Callable[[], object]", name: str = "training") -> None:
        self.name, self._state = name, _FREE
        self._app, self._taken = app, taken

    @property
    def is_held(self) -> bool:
        return self._state == _HELD

    @property
    def is_held_elsewhere(self) -> bool:
        return self._state == _WAITING

    def request(self) -> None:
        if self._state == _FREE:
            self._app.start(self._take())

    def release(self) -> None:
        if self._state == _HELD:
            self._state = _FREE
            self._app.emit(ReleaseLock(self.name))

    async def _take(self) -> None:
        self._state = _ASKING
        if not await TakeLock(self.name, waits=False):
            self._state = _WAITING
            await TakeLock(self.name, waits=True)
        self._state = _HELD
        self._taken()
