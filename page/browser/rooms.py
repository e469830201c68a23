"""Trystero, which finds the friend's browser through Nostr relays.

It runs in a frame, page/static/room.html. So only the frame's policy has to allow relays, and
removing the frame ends their connections, which the library would keep up for ever.
"""

import json

from pyscript import document

from engine.app.events import Signal
from engine.app.faults import fault_words
from engine.text import _
from page.browser.dom import app_url, create, on, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.features.friends.effects import (
        CloseRooms,
        EnterRooms,
        OpenRooms,
        ReachesRelay,
        SendTo,
    )
    from page.shell import Shell

_APP_ID = "tictactoe"
_MAX_BYTES = 16_000  # the library drops a larger message unread; the app refuses far smaller ones
_GOODBYE_MS = 200  # for the friend to hear that this side is leaving


class _Frame:
    element: "Any" = None
    library: "Any" = None
    shell: "Shell"

    def __init__(self) -> None:
        self.config: "dict[str, object]" = {}
        self.rooms: "dict[str, tuple[Any, Any]]" = {}  # by name, each with its action for sending
        on(window, "online", lambda event: self.signal("woke"))
        on(
            document,
            "visibilitychange",
            lambda event: None if document.hidden else self.signal("woke"),
        )

    def signal(self, name: str, *values: object) -> None:
        self.shell.send(Signal("friends." + name, *values))


_frame = _Frame()


def open_frame(request: "OpenRooms", shell: "Shell") -> None:
    def loaded(event: object) -> None:
        if frame is not _frame.element:
            return
        _frame.library = getattr(frame, "trystero", None)
        cause = fault_words("unloadable" if window.navigator.onLine else "unreachable", "room.html")
        shell.answer(request, None, None if _frame.library else OSError(cause))

    close(request, shell)
    if not (hasattr(window, "RTCPeerConnection") and window.isSecureContext):
        cause = (
            _("this browser has WebRTC switched off")
            if window.isSecureContext
            else _("it needs HTTPS")
        )
        return shell.answer(request, None, OSError(cause))
    _frame.config = {
        "appId": _APP_ID,
        "relayConfig": {"urls": request.relays, "warnOnRelayFailure": False},
        "rtcConfig": {"iceServers": request.servers},
        "maxReceiveBytes": _MAX_BYTES,
    }
    frame = _frame.element = create("iframe", {"src": app_url("room.html"), "hidden": ""})
    frame.onload = loaded
    document.body.append(frame)
    return None


def enter(effect: "EnterRooms", shell: "Shell") -> None:
    wanted = [name for name, _password, _is_host in effect.places]
    for name in [name for name in _frame.rooms if name not in wanted]:
        _leave(name)
    for name, password, is_host in effect.places:
        if name not in _frame.rooms:
            _enter(name, password, is_host)


def _enter(name: str, password: str, is_host: bool) -> None:
    def signal(event: str, *values: object) -> None:
        if name in _frame.rooms and _frame.rooms[name][0] is room:
            _frame.signal(event, *values)

    def failed(details: "Any") -> None:
        if "password" not in details.error:  # which only a stranger gets wrong
            signal("peer_unreachable")

    config = window.JSON.parse(json.dumps(dict(_frame.config, password=password)))
    room = _frame.library.joinRoom(config, name, options(onJoinError=failed))
    own, other = [
        room.makeAction(role) for role in (("host", "guest") if is_host else ("guest", "host"))
    ]
    _frame.rooms[name] = (room, own)
    room.onPeerJoin = lambda peer: signal("peer_came", name)
    room.onPeerLeave = lambda peer: signal("peer_left", name, peer)
    other.onMessage = lambda text, context: signal("peer_said", name, context.peerId, text)
    own.onMessage = lambda text, context: None  # from another tab of this player's


def _leave(name: str) -> None:
    _frame.rooms.pop(name)[0].leave()


def send(effect: "SendTo", shell: "Shell") -> None:
    if effect.room in _frame.rooms:
        to = options(target=effect.peer) if effect.peer else options()
        sending = _frame.rooms[effect.room][1].send(effect.text, to)
        sending.catch(lambda error: None)  # the next report repeats this one


def reaches_relay(request: "ReachesRelay", shell: "Shell") -> None:
    shell.answer(request, _frame.library.relayState() if _frame.library else "connecting")


def close(effect: "CloseRooms | OpenRooms", shell: "Shell") -> None:
    frame = _frame.element
    for name in list(_frame.rooms):
        _leave(name)
    _frame.shell, _frame.element, _frame.library = shell, None, None
    if frame is not None:
        window.setTimeout(lambda: frame.remove(), _GOODBYE_MS)
