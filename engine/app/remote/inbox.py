"""Where a link or a code goes, whether it was opened or pasted, and what the player is asked."""

from engine.app.remote.call import Call
from engine.app.remote.table import RemoteTable
from engine.remote.letters import Invite, Play, Reply
from engine.remote.series import key_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects


class Inbox:
    def __init__(self, table: RemoteTable, call: Call) -> None:
        self._table = table
        self._call = call
        self._invite: "Invite | None" = None

    def deliver(self, letter: "Play | Invite | Reply") -> "Effects":
        """Raises Refused for a reply that is not awaited."""
        if isinstance(letter, Reply):
            return self._call.replied(letter)
        self._invite = letter if isinstance(letter, Invite) else None
        effects = self._table.open(letter.report, "invite" if self._invite else "link")
        return effects + self._follow_invite()

    def question(self) -> "tuple[str, str]":
        """What awaits the player's yes, and the words for the button. Empty if nothing does."""
        table, conversation = self._table, self._call.conversation
        if table.doubted and key_for(table.doubted) != table.series.key:
            return "Are you both using this browser?", "Play the other side"
        if table.doubted:
            return "Did you play on from another device?", "Use their version"
        if conversation and conversation.offer:
            is_rematch = key_for(conversation.offer) == table.series.key
            return conversation.offer_text, "Rematch" if is_rematch else "Join them"
        if table.series.current.result:
            return "Play again, with sides swapped?", "Rematch"
        return "", ""

    def agree(self) -> "Effects":
        table, conversation = self._table, self._call.conversation
        if table.doubted:
            if self._invite and self._invite.report is not table.doubted:
                self._invite = None
            return table.believe(table.doubted) + self._follow_invite()
        if conversation and conversation.offer:
            return conversation.accept_offer()
        return table.rematch()

    def _follow_invite(self) -> "Effects":
        if self._invite is None or self._table.doubted:
            return []
        invite, self._invite = self._invite, None
        return self._call.invited(invite)
