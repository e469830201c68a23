"""Drives an installed Firefox through Marionette, its built-in WebDriver.

Playwright cannot drive a stock Firefox, and Mozilla's Python client needs a module that Python 3.13
removed. The protocol is JSON with a length in front.
"""

import json
import socket
import subprocess

from tests.support.webdriver import WebDriver, until
from tools.browsers import firefox_path

PREFERENCES = {
    "marionette.port": 0,
    "network.dns.forceResolve": "127.0.0.1",  # with the next two, keeps Firefox on this machine
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "ui.prefersReducedMotion": 1,
}


class Firefox(WebDriver):
    def __init__(self, profile):
        lines = [f'user_pref("{name}", {json.dumps(v)});' for name, v in PREFERENCES.items()]
        (profile / "user.js").write_text("\n".join(lines))
        self._profile = profile
        command = [
            firefox_path(),
            "--headless",
            "--marionette",
            "--no-remote",
            "--profile",
            profile,
        ]
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )

    def connect(self):
        port_file = self._profile / "MarionetteActivePort"
        port = int(until(lambda: port_file.exists() and port_file.read_text()))
        self._stream = socket.create_connection(("127.0.0.1", port), 180).makefile("rwb")
        self._receive()  # the greeting
        self.ask("NewSession")

    def close(self):
        self._process.terminate()
        self._process.wait()

    def ask(self, command, **parameters):
        body = json.dumps([0, 1, "WebDriver:" + command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(body), body))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return (result or {}).get("value")

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))
