"""A live connection from invite to end. The game is the table's, so no ending can lose a move."""

from engine.app.remote.conversation import Conversation
from engine.app.remote.preferences import BadServer
from engine.app.remote.table import RemoteTable
from engine.app.speech import sentence
from engine.remote import Refused
from engine.remote.channel import DEAD_TICKS, QUIET_TICKS
from engine.remote.endpoint import Endpoint, read_description
from engine.remote.letters import TICKET_BITS, Invite, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects

CONNECT_TICKS = 12
REPLY_TICKS = 15 * 60
_KNOCK_TICKS = 4
_HINT_TICKS = 15
_WAY_ON = "No move is lost: invite again, or carry on by link."
_STATUS = {
    "off": "Not connected.",
    "invited": "You are invited to play live.",
    "preparing": "Getting ready…",
    "inviting": "Send this invite, keep this page open, and paste the reply code below.",
    "replying": "Send this code back, and keep this page open.",
    "connecting": "Connecting…",
    "connected": "Connected.",
    "quiet": "Connection lost. Waiting for it to come back. " + _WAY_ON,
}


class Call:
    """`state` is a key of _STATUS, or "ended". `letter` is what the player has to send."""

    def __init__(self, table: RemoteTable) -> None:
        self._table = table
        self.state, self.status = "off", _STATUS["off"]
        self.warning = ""
        self.letter: "Invite | Reply | None" = None
        self.invitation: "Invite | None" = None  # the guest's, until the connection opens
        self.conversation: "Conversation | None" = None
        self._servers: "list[dict[str, str]]" = []
        self._ticks = 0

    def invite(self) -> "Effects":
        self.invitation = None
        return self._gather(None)

    def invited(self, invite: Invite) -> "Effects":
        """Nothing is sent until the player joins: connecting shows the host their address."""
        effects = self.hang_up()
        self.invitation = invite
        self._table.call_keys = {self._table.series.key}
        return effects + self._enter("invited")

    def join(self) -> "Effects":
        return self._gather(self.invitation.endpoint) if self.invitation else []

    def gathered(self, description: str) -> "Effects":
        """The browser has found its own addresses."""
        try:
            endpoint = read_description(description)
        except Refused as cause:
            return self.broke(str(cause))
        self.warning = self._server_trouble(endpoint)
        if self.invitation:
            self.letter = Reply(self.invitation.ticket, endpoint)
        else:
            ticket = self._table.chance.below(1 << TICKET_BITS)
            self._table.known.keep(self._table.series)
            self.letter = Invite(self._table.report(), ticket, bool(self._servers), endpoint)
        effects = self._enter("replying" if self.invitation else "inviting")
        return effects + ([("say", self.warning)] if self.warning else [])

    def awaits(self, reply: Reply) -> bool:
        return isinstance(self.letter, Invite) and self.letter.ticket == reply.ticket

    def replied(self, reply: Reply) -> "Effects":
        """Raises Refused."""
        if isinstance(self.letter, Reply):
            raise Refused("a reply code goes to the friend who invited you")
        if not self.awaits(reply):
            raise Refused("it answers an invite that is no longer open here, so send a new one")
        self.letter = None
        return [("remote.accept", reply.endpoint.description(False))] + self._enter("connecting")

    def opened(self) -> "Effects":
        self.letter = self.invitation = None
        self.warning = ""
        self.conversation = Conversation(self._table)
        return self._enter("connected", "notice") + self.conversation.speak()

    def received(self, text: object) -> "Effects":
        if not self.conversation:
            return []
        effects = self.conversation.hear(text)
        if self.conversation.channel.is_flooded:
            return self._end("Disconnected: far too many messages were arriving.")
        if self.state == "quiet" and not self.conversation.channel.silence:
            return self._enter("connected", "notice") + effects + self.conversation.speak()
        return effects

    def table_changed(self) -> "Effects":
        table = self._table
        if table.call_keys and not (table.is_chosen and table.series.key in table.call_keys):
            return self.hang_up() + [("notice", "You left the live game. It is kept.")]
        return self.conversation.speak() if self.conversation else []

    def tick(self) -> "Effects":
        """About once a second."""
        self._ticks += 1
        if self.state == "connecting" and self._ticks >= CONNECT_TICKS:
            return self.dropped()
        if self.state == "replying" and self.invitation:
            return self._await_host(self.invitation.endpoint)
        if not self.conversation:
            return []
        channel = self.conversation.channel
        effects = self.conversation.speak() if channel.tick() else []
        if channel.silence >= DEAD_TICKS:
            return self.dropped()
        if channel.silence >= QUIET_TICKS and self.state == "connected":
            return effects + self._enter("quiet", "notice")
        return effects

    def unreachable(self) -> "Effects":
        """The browser has tried every address. Until the host has the reply, that is no fault."""
        return [] if self.state == "replying" else self.dropped()

    def dropped(self) -> "Effects":
        if self.conversation:
            return self._end("The connection has ended.")
        return self._end("Could not connect. " + self._advice())

    def broke(self, cause: str) -> "Effects":
        return self._end(f"Live play could not start: {cause}.")

    def hang_up(self) -> "Effects":
        self.letter = self.invitation = self.conversation = None
        self._table.call_keys = set()
        self.warning = ""
        self._enter("off")
        return [("remote.close",)]

    def _gather(self, host: "Endpoint | None") -> "Effects":
        try:
            self._servers = self._table.preferences.servers()
        except BadServer as cause:
            return [("notice", sentence(str(cause)))]
        self.letter = self.conversation = None
        self.warning = ""
        self._table.call_keys.add(self._table.series.key)
        offer = host.description(True) if host else None
        return [("remote.gather", self._servers, offer)] + self._enter("preparing")

    def _await_host(self, host: Endpoint) -> "Effects":
        """The guest cannot tell a host who has not entered the code from one who is cut off."""
        if self._ticks >= REPLY_TICKS:
            return self._end("Your friend did not connect.")
        if self._ticks == _HINT_TICKS:
            hint = "No connection yet. If your friend has entered the code, it failed."
            self.warning = f"{self.warning} {hint} {self._advice()}".strip()
            return [("say", self.warning)]
        if self._ticks % _KNOCK_TICKS:
            return []
        # A router lets the host in only while this side is still trying to reach it.
        return [("remote.knock", host.candidate_lines(self._ticks))]

    def _server_trouble(self, endpoint: Endpoint) -> str:
        if not self._servers:
            return ""
        if self._servers[0]["urls"].startswith("turn") and not endpoint.has_route("relay"):
            return "The TURN server gave no relay. Check its address, user name and password."
        if endpoint.has_route("srflx") or endpoint.has_route("relay"):
            return ""
        return "The STUN server gave no public address, so this may work on one network only."

    def _advice(self) -> str:
        if self._servers:
            return "Some networks need a TURN server."
        return "On different networks, both of you must choose Over the internet."

    def _end(self, cause: str) -> "Effects":
        effects = self.hang_up()
        self.state, self.status = "ended", cause + " " + _WAY_ON
        return effects + [("notice", self.status)]

    def _enter(self, state: str, how: str = "say") -> "Effects":
        self.state, self.status, self._ticks = state, _STATUS[state], 0
        self._table.is_live = state == "connected"
        self._table.is_calling = state not in ("off", "connected", "quiet")
        return [(how, self.status)]
