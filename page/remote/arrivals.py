"""Links that are opened, and links or codes that are pasted."""

import js

from engine.app.remote.call import Call
from engine.app.remote.inbox import Inbox
from engine.remote import Refused
from engine.remote.letters import Invite, Play, Reply, fragment, read_letter
from page.dom import by_id, on, set_text
from page.sharing import page_url, show_link
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Event

_TAKEN = "taken"
_RELAY_PATIENCE_MS = 3000


class Arrivals:
    def __init__(self, page: Page, inbox: Inbox, call: Call) -> None:
        self._page = page
        self._inbox = inbox
        self._call = call
        self._field = by_id("remote-paste")
        # A reply opens in a new tab, but only the tab that made the invite can use it.
        self._tabs = js.BroadcastChannel.new("tictactoe.reply")
        self._relay_timer = 0
        on(self._tabs, "message", self._relayed)
        on(self._field, "input", self._typed)
        on(self._field, "keydown", self._key_pressed)
        page.actions["remote.paste"] = lambda button: self._submit()
        page.handle("remote.link", self._opened)

    def _opened(self, query: "dict[str, str]", pairs: "dict[str, str]") -> None:
        page = self._page
        text = " ".join(pairs.get(kind.name, "") for kind in (Play, Invite, Reply))
        page.write_address()
        try:
            letter = read_letter(text)
            if isinstance(letter, Reply) and not self._call.awaits(letter):
                self._relay(letter)
            else:
                self._deliver(letter)
        except Refused as cause:
            page.messages.notice(f"That link could not be opened: {cause}.")

    def _deliver(self, letter: "Play | Invite | Reply") -> None:
        page = self._page
        if page.guest:
            page.return_board()
        page.messages.clear_notice()
        page.perform(self._inbox.deliver(letter))

    def _typed(self, event: "Event") -> None:
        set_text(by_id("remote-problem"), "")

    def _key_pressed(self, event: "Event") -> None:
        if getattr(event, "key", "") == "Enter":
            self._submit()

    def _submit(self) -> None:
        try:
            letter = read_letter(self._field.value)
            self._deliver(letter)
        except Refused as cause:
            problem = f"That cannot be used: {cause}."
            set_text(by_id("remote-problem"), problem)
            self._page.messages.say(problem)
            return
        self._field.value = ""
        if isinstance(letter, Play):
            by_id("board").querySelector('[tabindex="0"]').focus()

    def _relay(self, reply: Reply) -> None:
        def unanswered() -> None:
            show_link(self._page, page_url() + fragment(reply), "Your friend's reply")
            self._page.messages.notice(
                "This is a reply to an invite. Paste it into the tab that made the invite."
            )

        self._tabs.postMessage(reply.code())
        self._relay_timer = js.setTimeout(unanswered, _RELAY_PATIENCE_MS)

    def _relayed(self, event: "Event") -> None:
        if event.data == _TAKEN:
            if self._relay_timer:
                js.clearTimeout(self._relay_timer)
                self._relay_timer = 0
                self._page.messages.notice("Reply passed on. Go back to the tab with your game.")
            return
        try:
            letter = read_letter(str(event.data))
        except Refused:
            return  # from a tab with another version
        if isinstance(letter, Reply) and self._call.awaits(letter):
            self._tabs.postMessage(_TAKEN)
            self._deliver(letter)
