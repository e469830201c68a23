"""The right to train, which one tab holds at a time, and which a tab that dies gives up."""

from engine.app.tasks import Effect, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App


class TakeLock(Request):
    """Gives whether it was taken, which it always is in the end if the request `waits`."""

    def __init__(self, waits: bool) -> None:
        self.waits = waits


class ReleaseLock(Effect):
    pass


class Lock:
    def __init__(self, app: "App", taken: "Callable[[], object]") -> None:
        self.held = self.contended = self._is_asking = False
        self._app, self._taken = app, taken

    def request(self) -> None:
        if not (self.held or self._is_asking):
            self._is_asking = True
            self._app.start(self._take())

    def release(self) -> None:
        if self.held:
            self.held = False
            self._app.emit(ReleaseLock())

    async def _take(self) -> None:
        if not await TakeLock(waits=False):
            self.contended = True
            await TakeLock(waits=True)
        self.held, self.contended, self._is_asking = True, False, False
        self._taken()
