"""A host at the far end of a slow line. A browser's own throttling would miss the workers."""

import gzip
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

from tictactoe.commands.serve import SiteHandler, SiteServer

LATENCY_SECONDS = 0.15
_PACKET_BYTES = 4000


class SlowServer(SiteServer):
    """All of its answers share one line. It gzips whatever that makes smaller."""

    def __init__(self, folder: Path, bits_a_second: float) -> None:
        super().__init__(folder, 0, _SlowHandler)
        self.bits_a_second, self.bytes_sent = bits_a_second, 0
        self._free_at, self._lock = 0.0, threading.Lock()

    def carry(self, size: int) -> None:
        with self._lock:
            start = max(self._free_at, time.monotonic() - 0.005)  # a sleep overruns a little
            arrival = self._free_at = start + 8 * size / self.bits_a_second
            self.bytes_sent += size
        time.sleep(max(0, arrival - time.monotonic()))


class _SlowHandler(SiteHandler):
    server: SlowServer

    def do_GET(self) -> None:  # noqa: N802
        time.sleep(LATENCY_SECONDS)
        path = urlsplit(self.path).path
        file = Path(self.translate_path(path + "index.html" * path.endswith("/")))
        if not file.is_file():
            return self.send_error(404)
        plain = file.read_bytes()
        body = min(plain, gzip.compress(plain, 6), key=len)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")  # as on GitHub Pages
        if body is not plain:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for at in range(0, len(body), _PACKET_BYTES):
            packet = body[at : at + _PACKET_BYTES]
            self.server.carry(len(packet))
            self.wfile.write(packet)
        return None
