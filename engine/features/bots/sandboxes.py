"""The page's sandboxes, which are frames."""

from engine.app.workers import IDLE_SECONDS, IdleTimer, WorkerError
from engine.bots.client import Bot, Code
from engine.bots.coding import declaring_utf8
from engine.bots.sandboxes import Sandbox, Sandboxes
from engine.features.bots.effects import AskSandbox, StartSandbox, StopSandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App
    from engine.features.bots.store import SavedBot

_MOST_IDLE = 3  # each takes tens of megabytes, and a second or so to start


class Frame(Sandbox):
    def __init__(self, app: "App", number: int, package: str) -> None:
        super().__init__(package)
        self._app, self._number, self._problem = app, number, ""
        self._starting = app.start(self._start())

    async def _start(self) -> None:
        try:
            await StartSandbox(self._number, self.package)
        except WorkerError as error:
            self._problem, self.is_gone = str(error), True

    async def started(self) -> None:
        await self._starting
        if self._problem:
            raise WorkerError(self._problem)

    async def ask(self, request: str, patience: float) -> "str | None":
        kind, text = await AskSandbox(self._number, request, patience)
        return None if kind == "silent" else str(text)

    def stop(self) -> None:
        self.is_gone = True
        self._starting.cancel()
        self._app.emit(StopSandbox(self._number))


class Frames(Sandboxes):
    def __init__(self, app: "App") -> None:
        super().__init__(_MOST_IDLE)
        self._app, self._count = app, 0
        self._users: "list[Callable[[], bool]]" = []
        self._idle_timer = IdleTimer(app.emit, IDLE_SECONDS, self.stop_idle)

    def player(self, bot: "SavedBot", seconds: float, printed: "Callable[[str], None]") -> Bot:
        """With its code as it is now."""
        files = {"bot.py": declaring_utf8(bot.source).encode()}
        return self.player_of(Code(bot.key, "bot.py", files), seconds, printed)

    def player_of(
        self, code: Code, seconds: float, printed: "Callable[[str], object]" = len
    ) -> Bot:
        """Whatever asks it to play can raise WorkerError."""
        return Bot(code, seconds, self, printed)

    def keep_while(self, is_using: "Callable[[], bool]") -> None:
        """For a feature whose work goes on when the player leaves its screen. It asks once."""
        self._users.append(is_using)

    @property
    def is_kept(self) -> bool:
        return any(is_using() for is_using in self._users)

    def keep_warm(self, keys: "set[str]", most: int = _MOST_IDLE) -> None:
        """Allows `most` sandboxes, and makes room in those for the bots with these keys."""
        self._most_idle = most
        others = [each for each in self._idle if each.key not in keys]
        for each in others[: max(len(others) + len(keys) - most, 0)]:
            self._idle.remove(each)
            each.stop()

    def follow(self, is_in_use: bool) -> None:
        self._idle_timer.follow(bool(self._idle) and not (is_in_use or self.is_kept))

    def warm_up(self) -> None:
        """It runs no bot until one is given it."""
        if not self._idle:
            self._idle.append(self._new("", ""))

    def _new(self, key: str, package: str) -> Frame:
        self._count += 1
        return Frame(self._app, self._count, package)
