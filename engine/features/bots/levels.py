"""The levels as players on the page."""

from engine.bots.player import Level
from engine.features.play.opponents import need_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.messages import Choice, LevelRequest
    from engine.rules.match import Match


class PageLevel(Level):
    """It searches in the app's worker, so asking it for a move can raise WorkerError."""

    def __init__(self, app: "App", level: str, seconds: float) -> None:
        super().__init__(level, seconds)
        self._app = app

    async def move(self, match: "Match", seed: int) -> int:
        await need_module(self._app, match.game.tablebase)
        return await super().move(match, seed)

    async def search(self, request: "LevelRequest") -> "Choice":
        return await self._app.search.ask.search.level(request)
