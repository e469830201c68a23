"""The WebRTC connection to a friend, and the channel that passes a reply code between tabs."""

import json

from engine.app.events import Signal
from engine.text import _
from page.browser.dom import attempt, on, options, returned, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.features.friends.effects import (
        Accept,
        AddCandidates,
        Broadcast,
        Disconnect,
        Gather,
        Send,
    )
    from page.shell import Shell

# A server that does not answer would hold up the invite for most of a minute.
_GATHER_MS = 6000


class _Peer:
    connection: "Any" = None
    channel: "Any" = None
    shell: "Shell"

    def __init__(self) -> None:
        self.tabs = window.BroadcastChannel.new("tictactoe.reply")
        self.tabs.onmessage = lambda event: self.signal("broadcast", str(event.data))
        # Closing tells the friend at once, where just going would leave them waiting.
        on(window, "pagehide", lambda event: self.signal("dropped") if self.connection else None)

    def signal(self, name: str, *values: object) -> None:
        self.shell.send(Signal("friends." + name, *values))


_peer = _Peer()


def gather(request: "Gather", shell: "Shell") -> None:
    def fail(cause: str) -> None:
        shell.answer(request, None, OSError(cause))

    def changed(event: object) -> None:
        if connection.connectionState == "failed":
            _peer.signal("unreachable")
        elif connection.iceGatheringState == "complete":
            gathered()

    def gathered() -> None:
        if connection is _peer.connection and not request.is_done:
            shell.answer(request, connection.localDescription.sdp)

    disconnect(request, shell)
    if not hasattr(window, "RTCPeerConnection"):
        return fail(_("this browser has WebRTC switched off"))
    arguments = window.JSON.parse(json.dumps([{"iceServers": request.servers}]))
    # As an attribute, MicroPython would wrap it in a function that cannot construct.
    constructor = window.Reflect.get(window, "RTCPeerConnection")
    try:
        connection = attempt(window.Reflect, "construct", constructor, arguments)
    except OSError:
        return fail(_("the browser refused the connection or its server"))
    channel = connection.createDataChannel("game", options(negotiated=True, id=0))
    _peer.connection, _peer.channel = connection, channel
    channel.onopen = lambda event: _peer.signal("opened")
    channel.onmessage = lambda event: _peer.signal("received", event.data)
    channel.onclose = lambda event: _peer.signal("dropped")
    connection.onconnectionstatechange = connection.onicegatheringstatechange = changed
    window.setTimeout(gathered, _GATHER_MS)
    if request.offer:
        offered = connection.setRemoteDescription(options(type="offer", sdp=request.offer))
        describing = offered.then(lambda: returned(connection.setLocalDescription()))
    else:
        describing = connection.setLocalDescription()
    describing.catch(lambda error: fail(_("the browser refused the connection details")))
    return None


def accept(request: "Accept", shell: "Shell") -> None:
    accepting = _peer.connection.setRemoteDescription(options(type="answer", sdp=request.answer))
    shell.answer_with(request, accepting, OSError(_("the browser refused the reply code")))


def add_candidates(effect: "AddCandidates", shell: "Shell") -> None:
    for line in effect.candidates:
        adding = _peer.connection.addIceCandidate(options(candidate=line, sdpMid="0"))
        adding.catch(lambda error: None)  # closed meanwhile


def send(effect: "Send", shell: "Shell") -> None:
    try:
        attempt(_peer.channel, "send", effect.text)
    except OSError:
        pass  # a closing channel says so itself, and the next report repeats this one


def disconnect(effect: "Disconnect | Gather", shell: "Shell") -> None:
    connection, channel = _peer.connection, _peer.channel
    _peer.shell, _peer.connection, _peer.channel = shell, None, None
    if connection is not None:
        connection.onconnectionstatechange = connection.onicegatheringstatechange = None
        channel.onopen = channel.onmessage = channel.onclose = None
        connection.close()


def broadcast(effect: "Broadcast", shell: "Shell") -> None:
    _peer.shell = shell
    _peer.tabs.postMessage(effect.text)
