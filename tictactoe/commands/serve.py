"""The serve verb: the built site on 127.0.0.1, with no special headers."""

import os
import re
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

from ..resources import site_folder
from ..terminal import tell

# Saves belong to an address, so the port is the first free one of a fixed list. The spares are far
# from those that other servers fall back on. The last, 0, is any free port.
PORTS = (8000, *range(18000, 18010), 0)
# A service worker answers for its whole folder. At the root, it would outlive this server and show
# the game in place of the next app on the same port.
FOLDER = "/tictactoe/"


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def log_message(self, format: str, *arguments: object) -> None:
        pass


class FolderHandler(SiteHandler):
    """Has the site under FOLDER, and sends the addresses of the root there."""

    def send_head(self) -> BinaryIO | None:
        if self.path.startswith(FOLDER):
            return super().send_head()
        # A browser would remember a permanent redirect, and follow it for the next app too.
        rest = re.sub(rf"^{FOLDER[:-1]}(?=\?|$)|^/", "", self.path)
        self.send_response(HTTPStatus.TEMPORARY_REDIRECT)
        self.send_header("Location", FOLDER + rest)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        return None

    def translate_path(self, path: str) -> str:
        return super().translate_path(path.replace(FOLDER, "/", 1))


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # where it lets a second server take a busy port
    request_queue_size = 64  # the page asks for its first files all at once

    def __init__(self, folder: Path, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that abandons a download is nothing to report."""


def serve(port: int | None) -> None:
    ports = PORTS if port is None else (port,)
    with _listen(site_folder(), ports) as server:
        print(f"Serving on {server.address}{FOLDER[1:]}", flush=True)
        if port is None and server.server_port != ports[0]:
            tell(
                f"Port {ports[0]} is busy. Your browser keeps saves by address: those made at "
                f"http://127.0.0.1:{ports[0]}{FOLDER} are still there, and "
                f"--port {server.server_port} comes back to those made here."
            )
        server.serve_forever()


def _listen(folder: Path, ports: tuple[int, ...]) -> SiteServer:
    for port in ports:
        try:
            return SiteServer(folder, port, FolderHandler)
        except OSError as error:
            cause = error.strerror
    raise ValueError(f"cannot listen on port {port}: {cause}")
