"""The levels as players on the page."""

from engine.bots.player import Level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.messages import Choice, LevelRequest


class PageLevel(Level):
    """It searches in the app's worker, so asking it for a move can raise WorkerError."""

    def __init__(self, app: "App", level: str, seconds: float) -> None:
        super().__init__(level, seconds)
        self._app = app

    async def search(self, request: "LevelRequest") -> "Choice":
        return await self._app.search.ask.search.level(request)
