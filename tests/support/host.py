"""A static host that a test can stop, and make misbehave."""

import threading

from tools.serve import SiteHandler, SiteServer


class Host:
    def __init__(self, root):
        self.requests = []
        self.stalled = set()  # endings of paths that get no answer
        self.as_html = set()  # endings of paths that get an HTML page, as from a captive portal
        self._stopped = threading.Event()
        host = self

        class Handler(SiteHandler):
            def do_GET(self):
                path = self.path.split("?")[0]
                host.requests.append(path)
                if path.endswith(tuple(host.stalled)):
                    host._stopped.wait(60)
                elif path.endswith(tuple(host.as_html)):
                    self.send_response(200)
                    self.send_header("Content-Type", "text/html")
                    self.send_header("Cache-Control", "max-age=3600")
                    self.end_headers()
                    self.wfile.write(b"<!doctype html><title>Sign in</title><p>Please sign in.")
                else:
                    super().do_GET()

        self._server = SiteServer(root, 0, Handler)
        self.origin = self._server.address
        self.url = self.origin + "a/b/"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        if not self._stopped.is_set():
            self._stopped.set()
            self._server.shutdown()
            self._server.server_close()
