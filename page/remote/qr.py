"""Shows a link as a QR code, which a worker draws."""

import js

from page.dom import by_id, on, set_text, show
from page.shell import Page
from page.workers import Worker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.dom import Event

# Two people who play by QR code want one each move, and a worker takes seconds to start.
_IDLE_MS = 60_000


class QrDialog:
    def __init__(self, page: Page) -> None:
        self._dialog = by_id("qr")
        self._worker = Worker(packages=("segno",))
        self._request = self._idle_timer = 0
        page.actions["remote.close-qr"] = lambda button: self.close()
        on(self._dialog, "close", self._closed)

    def open(self, url: str) -> None:
        self._worker.cancel(self._request)
        js.clearTimeout(self._idle_timer)
        show(by_id("qr-picture"), False)
        set_text(by_id("qr-state"), "Drawing the code…")
        self._dialog.showModal()
        self._request = self._worker.request("qr.encode", {"text": url}, self._drawn, self._failed)

    def close(self) -> None:
        self._dialog.close()

    def _drawn(self, reply: "dict[str, Any]") -> None:
        picture, size = by_id("qr-picture"), reply["size"]
        picture.querySelector("svg").setAttribute("viewBox", f"0 0 {size} {size}")
        picture.querySelector("path").setAttribute("d", reply["path"])
        show(picture, True)
        set_text(by_id("qr-state"), "Your friend points their camera at this.")
        self._stop_when_idle()

    def _failed(self, cause: str, worker_died: bool) -> None:
        set_text(by_id("qr-state"), f"The code could not be drawn: {cause}. Copy the link instead.")
        self._worker.stop()

    def _closed(self, event: "Event") -> None:
        if not self._dialog.open:
            self._worker.cancel(self._request)
            self._stop_when_idle()

    def _stop_when_idle(self) -> None:
        js.clearTimeout(self._idle_timer)
        self._idle_timer = js.setTimeout(self._worker.stop, _IDLE_MS)
