"""The steps to a live game, its connection status, and the player's name and servers."""

import js

from engine.app.remote.call import Call
from engine.app.remote.preferences import FIELDS, BadServer
from engine.app.remote.table import RemoteTable
from engine.app.speech import sentence
from engine.app.table import View
from engine.remote.letters import Invite, Reply, fragment
from page.dom import by_id, document, on, options, select_all, set_text, show, spawn
from page.remote.qr import QrDialog
from page.sharing import copy_field, page_url
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects
    from page.dom import Event

_CAN_INVITE = ("off", "ended", "quiet")
# The control that the player needs next in each state.
_NEXT = {
    "invited": "live-join",
    "preparing": "live-leave",
    "inviting": "live-copy",
    "replying": "live-copy",
    "connecting": "live-leave",
    "ended": "live-invite",
    "off": "live-invite",
}


class LivePanel:
    def __init__(self, page: Page, table: RemoteTable, call: Call, qr: QrDialog) -> None:
        self._page = page
        self._preferences = table.preferences
        self._call = call
        self._qr = qr
        self._card = by_id("remote")
        self._state = ""
        self._letter: "Invite | Reply | None" = None
        self._values: "list[str]" = []
        self._link = self._what = ""
        page.actions.update(
            {
                "remote.invite": lambda button: self._do(call.invite()),
                "remote.join": lambda button: self._do(call.join()),
                "remote.leave": lambda button: self._do(call.hang_up() + [("say", call.status)]),
                "remote.copy": lambda button: spawn(self._copy()),
                "remote.send-letter": lambda button: spawn(self._send()),
                "remote.letter-qr": lambda button: qr.open(self._link),
            }
        )
        show(by_id("live-send"), hasattr(js.navigator, "share"))
        on(self._card, "change", self._changed)
        page.painters.append(self._paint)

    def _do(self, effects: "Effects") -> None:
        self._page.messages.clear_notice()
        self._page.perform(effects)

    async def _copy(self) -> None:
        await copy_field(self._page, "live-letter", self._what)
        # On a phone, the notice under the board is out of sight from here.
        set_text(by_id("live-copied"), by_id("notice").textContent)

    async def _send(self) -> None:
        try:
            await js.navigator.share(options(text=by_id("live-letter").value))
        except Exception:
            pass  # the player closed the share sheet

    def _changed(self, event: "Event") -> None:
        control = event.target
        if control.name in FIELDS:
            self._preferences.set(control.name, control.value)
            self._values = []
            self._page.perform([("remote.changed",)])

    def _paint(self, view: View) -> None:
        call = self._call
        set_text(by_id("live-status"), call.status)
        invited_from_afar = call.state == "invited" and call.invitation and call.invitation.internet
        advice = "Your friend chose Over the internet. Choose it too, unless you share a network."
        mismatch = invited_from_afar and not self._preferences.internet
        set_text(by_id("live-warning"), advice if mismatch else call.warning)
        self._paint_preferences()
        if (call.state, call.letter) != (self._state, self._letter):
            self._paint_step()

    def _paint_step(self) -> None:
        state, letter = self._call.state, self._call.letter
        had_focus = self._card.contains(document.activeElement)
        was_setting_up = self._state in ("replying", "connecting")
        self._state, self._letter = state, letter
        self._card.setAttribute("data-live", state)
        show(by_id("live-invite"), state in _CAN_INVITE)
        show(by_id("live-join"), state == "invited")
        show(by_id("live-network"), state in _CAN_INVITE + ("invited",))
        show(by_id("live-leave"), state not in ("off", "ended"))
        show(by_id("remote-paste-box"), state in _CAN_INVITE + ("inviting",))
        set_text(by_id("live-leave"), "Disconnect" if self._call.conversation else "Cancel")
        is_invite = isinstance(letter, Invite)
        pasted = "Your friend's reply code" if is_invite else "Paste a link from your friend"
        set_text(by_id("remote-paste-label"), pasted)
        set_text(by_id("remote-open"), "Connect" if is_invite else "Open")
        show(by_id("live-letter-box"), letter)
        set_text(by_id("live-copied"), "")
        self._qr.close()
        if letter:
            self._link = page_url() + fragment(letter)
            self._what = "Invite link" if is_invite else "Reply code"
            set_text(by_id("live-letter-label"), self._what)
            by_id("live-letter").value = self._link if is_invite else letter.code()
        if state == "connected" and was_setting_up:
            by_id("board").querySelector('[tabindex="0"]').focus()
            js.scrollTo(0, 0)
        elif state in _NEXT and (had_focus or state == "invited"):
            by_id(_NEXT[state]).focus()

    def _paint_preferences(self) -> None:
        preferences = self._preferences
        values = [preferences.get(field) for field in FIELDS]
        if values == self._values:
            return
        self._values = values
        for control in select_all("input[name]", self._card):
            if control.type == "radio":
                control.checked = (control.value == "internet") == preferences.internet
            else:
                control.value = preferences.get(control.name)
        show(by_id("own-server"), preferences.internet)
        try:
            summary, problem = preferences.summary(), ""
        except BadServer as cause:
            summary, problem = "", sentence(str(cause))
        set_text(by_id("network-line"), summary)
        set_text(by_id("server-problem"), problem)
