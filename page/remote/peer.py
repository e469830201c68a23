"""The browser's WebRTC connection: it performs the call's effects, and reports back."""

import asyncio
import json

import js

from engine.app.remote.call import Call
from page.dom import attempt, on, options, spawn
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app import Effects
    from page.dom import Event

# A server that does not answer would hold up the invite for most of a minute.
_GATHER_TENTHS = 60


class Peer:
    def __init__(self, page: Page, call: Call) -> None:
        self._page = page
        self._call = call
        self._connection: "Any" = None
        self._channel: "Any" = None
        self._timer = 0
        page.handle("remote.gather", self._open)
        page.handle("remote.accept", lambda answer: spawn(self._accept(self._connection, answer)))
        page.handle("remote.knock", lambda lines: spawn(self._knock(self._connection, lines)))
        page.handle("remote.send", self._send)
        page.handle("remote.close", self._close)
        on(js.window, "pagehide", self._leaving)

    def _open(self, servers: "list[dict[str, str]]", offer: "str | None") -> None:
        self._close()
        if not hasattr(js, "RTCPeerConnection"):
            spawn(self._fail("this browser has WebRTC switched off"))
            return
        arguments = js.JSON.parse(json.dumps([{"iceServers": servers}]))
        try:
            connection = attempt(js.Reflect, "construct", js.RTCPeerConnection, arguments)
        except OSError:
            spawn(self._fail("the browser refused the connection or its server"))
            return
        channel = connection.createDataChannel("game", options(negotiated=True, id=0))
        self._connection, self._channel = connection, channel
        connection.onconnectionstatechange = self._state_changed
        channel.onopen = self._opened
        channel.onmessage = self._received
        channel.onclose = self._closed
        self._timer = js.setInterval(lambda: self._report(self._call.tick()), 1000)
        spawn(self._gather(connection, offer))

    def _close(self) -> None:
        connection, channel = self._connection, self._channel
        self._connection = self._channel = None
        if connection is not None:
            js.clearInterval(self._timer)
            connection.onconnectionstatechange = None
            channel.onopen = channel.onmessage = channel.onclose = None
            connection.close()

    async def _fail(self, cause: str) -> None:
        """As a task, so that it comes after the effects that are being performed."""
        self._page.perform(self._call.broke(cause))

    async def _gather(self, connection: "Any", offer: "str | None") -> None:
        try:
            if offer:
                await connection.setRemoteDescription(options(type="offer", sdp=offer))
            await connection.setLocalDescription()
        except Exception:
            if connection is self._connection:
                await self._fail("the browser refused the connection details")
            return
        for _ in range(_GATHER_TENTHS):
            if connection is not self._connection or connection.iceGatheringState == "complete":
                break
            await asyncio.sleep(0.1)
        if connection is self._connection:
            self._page.perform(self._call.gathered(connection.localDescription.sdp))

    async def _accept(self, connection: "Any", answer: str) -> None:
        try:
            await connection.setRemoteDescription(options(type="answer", sdp=answer))
        except Exception:
            if connection is self._connection:
                await self._fail("the browser refused the reply code")

    async def _knock(self, connection: "Any", lines: "list[str]") -> None:
        try:
            for line in lines:
                await connection.addIceCandidate(options(candidate=line, sdpMid="0"))
        except Exception:
            pass  # closed meanwhile

    def _send(self, text: str) -> None:
        try:
            attempt(self._channel, "send", text)
        except OSError:
            pass  # a closing channel says so itself, and the next report repeats this one

    def _opened(self, event: "Event") -> None:
        self._page.perform(self._call.opened())

    def _received(self, event: "Event") -> None:
        self._report(self._call.received(event.data))

    def _closed(self, event: "Event") -> None:
        self._page.perform(self._call.dropped())

    def _state_changed(self, event: "Event") -> None:
        if self._connection.connectionState == "failed":
            self._page.perform(self._call.unreachable())

    def _leaving(self, event: "Event") -> None:
        """Closing tells the friend at once, where vanishing would leave them waiting."""
        if self._connection is not None:
            self._page.perform(self._call.dropped())

    def _report(self, effects: "Effects") -> None:
        """Heartbeats change nothing, so they are spared the paint."""
        if any(effect[0] not in ("remote.send", "remote.knock") for effect in effects):
            self._page.perform(effects)
        else:
            for effect in effects:
                self._page.emit(*effect)
