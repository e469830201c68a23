"""The serve verb: the built site on 127.0.0.1, with no special headers."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .site import current_site

USUAL_PORT = 8000


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def log_message(self, format: str, *arguments: object) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # the page asks for its first files all at once

    def __init__(self, folder: Path, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that abandons a download is nothing to report."""


def serve(port: int | None) -> None:
    folder = current_site()
    try:
        server = SiteServer(folder, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            raise ValueError(f"cannot listen on port {port}: {error.strerror}") from None
        server = SiteServer(folder, 0)
    with server:
        print(f"Serving on {server.address}", flush=True)
        server.serve_forever()
