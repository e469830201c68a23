"""A network namespace with no way out, so that WebRTC tests can send nothing off the machine.

Its only link leads back into itself. The browser, the host, the relay and coturn run inside it.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tools.browsers import Unavailable, find_program

ADDRESS = "198.51.100.1"
TURN_USER, TURN_PASSWORD = "player", "open-sesame"
_WEB_PORT = 8000
# Chromium takes the address on the default route for its own, and will not use loopback. It drops
# its downloads when the network changes, so no late IPv6 address or link state may follow.
_WIRING = f"""
    ip link set lo up
    ip link add near type veth peer name far
    ip address add {ADDRESS}/24 dev near
    for end in far near; do ip link set $end addrgenmode none 2>&- || true; done
    for end in far near; do ip link set $end up; done
    for end in far near; do until ip link show $end | grep -q 'state UP'; do sleep 0.1; done; done
    ip route add default dev near
"""
_WAIT_FOR_PORT = """
import socket, sys, time
for _ in range(600):
    if socket.socket().connect_ex((sys.argv[1], int(sys.argv[2]))) == 0:
        sys.exit()
    time.sleep(0.1)
sys.exit("nothing is listening")
"""


def _no_island(cause):
    return Unavailable(f"live games are tested only inside a network namespace: {cause}")


class Island:
    def __init__(self, folder):
        if not shutil.which("unshare"):
            raise _no_island("it takes Linux, with unshare")
        find_program("IP", ("ip",), "iproute2")
        self._folder = folder
        as_user = os.geteuid() != 0
        unshare = ["unshare", "--net", *["--map-root-user"] * as_user]
        # The namespace lasts until cat's input closes, as it does even if the tests are killed.
        keeper = subprocess.Popen(
            [*unshare, "sh", "-ec", _WIRING + "echo wired; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._processes = [keeper]
        answer = keeper.stdout.readline().strip()
        if answer != "wired":
            self.close()
            raise _no_island(answer)
        assert os.readlink(f"/proc/{keeper.pid}/ns/net") != os.readlink("/proc/self/ns/net")
        self._enter = ["nsenter", f"--target={keeper.pid}", "--net"]
        self._enter += ["--user", "--preserve-credentials"] * as_user

    def run(self, *command):
        return subprocess.run([*self._enter, *command], check=True, capture_output=True, text=True)

    def launcher(self, program):
        """A script that starts `program` on the island."""
        script = self._folder / os.path.basename(program)
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self._enter, program])} "$@"\n')
        script.chmod(0o755)
        return script

    def serve(self, root):
        """Starts a static host, and returns its origin."""
        server = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", root, _WEB_PORT]
        self._start(server, "127.0.0.1", _WEB_PORT)
        return f"http://127.0.0.1:{_WEB_PORT}/"

    def start_coturn(self, program, port):
        settings = [
            *("-n", "--no-cli", "--no-tls", "--no-dtls", "--lt-cred-mech", "--realm=island"),
            *(f"--listening-ip={ADDRESS}", f"--relay-ip={ADDRESS}", f"--listening-port={port}"),
            *(f"--user={TURN_USER}:{TURN_PASSWORD}", "--log-file=stdout", "--relay-threads=1"),
            *(f"--pidfile={self._folder}/coturn.pid", f"--db={self._folder}/coturn.db"),
        ]
        self._start([program, *settings], ADDRESS, port)

    def start_relay(self, port):
        """A Nostr relay, whose address it returns. Like most, it refuses events a minute old."""
        database = f"sqlite+aiosqlite:///{self._folder}/nostr.sqlite3"
        settings = {
            "storage": {
                "sqlalchemy.url": database,
                "validators": [f"nostr_relay.validators.is_{x}" for x in ("signed", "recent")],
            },
            "oldest_event": 60,
            "gunicorn": {"bind": f"127.0.0.1:{port}"},
        }
        config = self._folder / "relay.yaml"
        config.write_text(json.dumps(settings))
        program = Path(sys.executable).with_name("nostr-relay")
        self._start([program, "-c", config, "serve", "--use-uvicorn"], "127.0.0.1", port)
        return f"ws://127.0.0.1:{port}"

    def close(self):
        for process in reversed(self._processes):
            process.kill()
            process.communicate()

    def _start(self, command, address, port):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._processes.append(subprocess.Popen([*self._enter, *map(str, command)], **quiet))
        self.run(sys.executable, "-c", _WAIT_FOR_PORT, address, str(port))
