"""Shows a link as a QR code, which a worker draws."""

from engine.app.tasks import Job
from engine.app.workers import IDLE_SECONDS, Worker, WorkerError
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.friends.panels import Qr


class QrDialog:
    def __init__(self, app: "App") -> None:
        self._worker, self._drawing = Worker(app.emit, "segno", IDLE_SECONDS), Job(app.start)
        self._panel: "Qr | None" = None
        self._stage: object = None
        self._link = ""

    def open(self, link: str) -> None:
        self._link = link
        self._drawing.cancel()
        self._drawing.follow(link, lambda: self._draw(link))

    def close(self) -> str:
        """Gives the link, if its code was on show."""
        panel, self._panel = self._panel, None
        return self._link if panel and panel["path"] else ""

    def follow(self, stage: object) -> None:
        """The code on show has done its work once the state of the connection changes."""
        if stage != self._stage:
            self._stage, self._panel = stage, None

    def fill(self, view: "View") -> None:
        if self._panel:
            view.panels["qr"] = panel = self._panel.copy()
            panel["started"] = self._worker.started if self._worker.started < 1 else 0

    async def _draw(self, link: str) -> None:
        panel: "Qr" = {"state": _("Drawing the code…"), "box": None, "path": None, "started": 0}
        self._panel = panel
        try:
            code = await self._worker.ask.qr.encode({"text": link})
            panel["box"], panel["path"] = "0 0 {size} {size}".format(**code), code["path"]
            panel["state"] = _("Point a camera at this.")
        except (WorkerError, ValueError) as cause:
            panel["state"] = _(
                "The code could not be drawn: {cause}. Copy the link instead.", cause=cause
            )
