"""Drives WebKitGTK, the nearest thing to Safari that runs on Linux, through its WebDriver."""

import json
import os
import signal
import socket
import subprocess
from http.client import HTTPConnection

from tests.support.webdriver import PATIENCE_SECONDS, WebDriver, until
from tools.browsers import webkit_command

_PATHS = {
    "Navigate": "/url",
    "ExecuteScript": "/execute/sync",
    "FindElement": "/element",
    "ElementClick": "/element/{id}/click",
}
# Nobody sees the result, and optimising a short-lived worker's WebAssembly costs more than it wins.
_THRIFTY = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "JSC_useOMGJIT": "false"}


class WebKit(WebDriver):
    def __init__(self, folder):
        command, self._browser = webkit_command()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]
        self._log = folder / "console.txt"
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                ["stdbuf", "-oL", *command, f"--port={self._port}"],
                env=os.environ | homes | _THRIFTY,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # so that the screen and the browser end with it
            )

    def connect(self):
        until(self._is_listening)
        flags = ["--automation", "--enable-write-console-messages-to-stdout=true"]
        options = {"webkitgtk:browserOptions": {"binary": self._browser, "args": flags}}
        session = self._post("/session", {"capabilities": {"alwaysMatch": options}})
        self._session = "/session/" + session["sessionId"]

    def close(self):
        os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait()

    def console(self):
        return [line for line in self._log.read_text().splitlines() if "CONSOLE" in line]

    def ask(self, command, **parameters):
        return self._post(self._session + _PATHS[command].format(**parameters), parameters)

    def _is_listening(self):
        assert self._process.poll() is None, self._log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def _post(self, path, body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        connection.request("POST", path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value
