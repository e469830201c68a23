"""A long list comes a few rows at a time, since painting new rows is slow."""

from engine.app.effects import Sleep
from engine.app.tasks import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App


class Gradual:
    """`count` is how many rows may be on show."""

    def __init__(self, app: "App", step: int) -> None:
        self.count = self._step = step
        self._job = Job(app.start)

    def follow(self, wanted: int) -> None:
        self.count = min(self.count, max(wanted, self._step))
        self._job.follow(self.count if self.count < wanted else None, self._grow)

    async def _grow(self) -> None:
        await Sleep(0)
        self.count += self._step
