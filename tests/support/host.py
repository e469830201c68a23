"""A static host that a test can stop, and make misbehave."""

import threading
from fnmatch import fnmatch

from tictactoe.commands.serve import SiteHandler, SiteServer

_PORTAL = b"<!doctype html><title>Sign in</title><p>Please sign in."


class Host:
    """Each set holds the endings of the paths that it applies to, in which `*` is any text."""

    def __init__(self, root):
        self.requests = []
        self.stalled = set()  # no answer, until `resume`
        self.paused = set()  # the first half, and the rest after `resume`
        self.dropped = set()  # the connection is closed
        self.refused = set()  # 404, as from a host that does not know the type
        self.as_html = set()  # a page, as from a captive portal
        self.cut_off = set()  # the first half
        self.changed = set()  # with one more byte, as from an optimiser
        self.headers = {}
        self.is_always_asked = False  # or a browser's copy of a good answer could hide a new fault
        self._going_on, self._is_stopped = threading.Event(), False
        host = self

        class Handler(SiteHandler):
            def do_GET(self):
                path = self.path.split("?")[0]
                host.requests.append(path)

                def among(endings):
                    return any(fnmatch(path, "*" + ending) for ending in list(endings))

                if among(host.stalled):
                    host._going_on.wait(60)
                if among(host.dropped) or host._is_stopped:
                    self.close_connection = True
                elif among(host.refused):
                    self.send_error(404)
                elif among(host.as_html):
                    self._send("text/html", _PORTAL)
                elif among(host.cut_off | host.changed):
                    body = (root / path[1:]).read_bytes()
                    body = body[: len(body) // 2] if among(host.cut_off) else body + b"\n"
                    self._send(self.guess_type(path), body)
                elif among(host.paused):
                    body = (root / path[1:]).read_bytes()
                    self._send(self.guess_type(path), body[: len(body) // 2])
                    host._going_on.wait(60)
                    self.wfile.write(body[len(body) // 2 :])
                else:
                    super().do_GET()

            def send_header(self, keyword, value):
                super().send_header(keyword, value)
                if keyword == "Last-Modified" and host.is_always_asked:  # only good answers have it
                    super().send_header("Cache-Control", "no-cache")

            def end_headers(self):
                for name, value in host.headers.items():
                    self.send_header(name, value)
                super().end_headers()

            def _send(self, kind, body):
                self.send_response(200)
                self.send_header("Content-Type", kind)
                self.send_header("Cache-Control", "max-age=3600")
                self.end_headers()
                self.wfile.write(body)

        self._server = SiteServer(root, 0, Handler)
        self.origin = self._server.address
        self.url = self.origin + "a/b/"
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()

    def asked_for(self, text):
        return [path for path in self.requests if text in path]

    def hold_back_python(self):
        """For a test that sets off a worker but never uses it, which then stays "starting"."""
        self.stalled.add("pyodide.asm.wasm.*")

    def resume(self):
        self.stalled.clear()
        self.paused.clear()
        self._going_on.set()

    def stop(self):
        if not self._is_stopped:
            self._is_stopped = True
            self._going_on.set()
            self._server.shutdown()
            self._server.server_close()
