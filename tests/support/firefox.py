"""Drives an installed Firefox through Marionette, its built-in WebDriver.

Playwright cannot drive a stock Firefox, and Mozilla's Python client needs a module that Python 3.13
removed. The protocol is JSON with a length in front.
"""

import json
import os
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
    # The rest save time. Nobody sees the result, or opens a new tab, and optimising a short-lived
    # worker's WebAssembly costs more than it wins.
    "layout.frame_rate": 10,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.activity-stream.testing.shouldInitializeFeeds": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "javascript.options.wasm_optimizingjit": False,
}
# As root, Firefox will not start if one of these is another user's, as HOME is in a container on
# GitHub. So it is kept out of the user's session, and has its profile for a home.
_SESSION = ("HOME", "XDG_RUNTIME_DIR", "XAUTHORITY")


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
        environment = {name: v for name, v in os.environ.items() if name not in _SESSION}
        self._log = profile / "output.txt"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                command, env=environment | {"HOME": str(profile)}, stdout=log, stderr=log
            )

    def connect(self):
        port = int(until(self._port))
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

    def _port(self):
        assert self._process.poll() is None, self._log.read_text()
        port_file = self._profile / "MarionetteActivePort"
        return port_file.exists() and port_file.read_text()

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))
