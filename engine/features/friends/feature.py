"""Where a link or a code goes, whether it was opened or pasted, and what the player is asked."""

from engine.app.effects import Copy, Focus, Share, Sleep
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.features.friends import card, words
from engine.features.friends.effects import Relay
from engine.features.friends.mode import RemoteGame
from engine.features.friends.qr import QrDialog
from engine.remote import Refused
from engine.remote.links import Invite, Play, Reply, fragment, read_link
from engine.remote.series import key_for
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View

_TAKEN = "taken"
_RELAY_SECONDS = 3


class Friends(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.game = RemoteGame(app)
        self._call, self._qr = self.game.call, QrDialog(app)
        self._invite: "Invite | None" = None  # waiting on the answer to a question
        self._relaying = Job(app.start)
        self._pasted = self._paste_problem = ""
        self._is_open = False  # the sheet, with the steps to a live game and the list of games
        self._seen: "tuple[object, ...]" = ()
        self._copied = ("", "")  # a code, and what came of copying it
        self._linked: "tuple[object, ...]" = ()

    def follow(self) -> None:
        game, is_shown = self.game, self.app.mode is self.game
        if game.is_home:
            game.refresh()
        self._call.follow()
        self._qr.follow(self._call.state)
        # Only on a change, so that a link box which the player closed stays closed.
        linked = (game.series.key, game.series.current.data(), game.owes_link) if is_shown else ()
        if is_shown and linked != self._linked:
            sharing = self.app.feature("sharing")
            sharing.open() if game.owes_link else sharing.on_close()
        self._linked = linked
        self._follow_sheet(is_shown and self.app.navigation.has_board)

    def _follow_sheet(self, is_shown: bool) -> None:
        """It opens for an invite, and gets out of the way once there is news on the board."""
        game, state = self.game, self._call.state
        seen = (state, game.series.key, game.series.current.data(), game.doubted)
        if not is_shown:
            self._is_open = False
        elif seen != self._seen:
            is_news = state == "connected" or seen[1:] != self._seen[1:]
            self._is_open = state == "invited" or (self._is_open and not is_news)
            self._seen = seen

    def fill(self, view: "View") -> None:
        self._qr.fill(view)
        if self.app.mode is self.game:
            view.panels["remote"] = panel = card.game_panel(self.game, view.pieces)
            panel["question"], panel["answer"] = self._question()
            if self._is_open:
                view.panels["remote-sheet"] = {}
            panel["pasted"], panel["paste_problem"] = self._pasted, self._paste_problem
            view.panels["live"] = live = card.live_panel(self.game)
            live["copied"] = self._copied[1] if self._copied[0] == live["code"] else ""

    def open_link(self, address: "Address") -> None:
        text = " ".join([address.fragment.get(kind.name, "") for kind in (Play, Invite, Reply)])
        try:
            link = read_link(text)
            if isinstance(link, Reply) and not self._call.awaits(link):
                self._relaying.follow(link, lambda: self._relay(link))
            else:
                self._deliver(link)
        except Refused as cause:
            self.app.notify(_("That link could not be opened: {cause}.", cause=cause))

    def on_open(self) -> None:
        self._is_open = True

    def on_close(self) -> None:
        self._is_open = False

    def on_type(self, text: str) -> None:
        self._pasted, self._paste_problem = text, ""

    def on_paste(self, text: str) -> None:
        try:
            link = read_link(text)
            self._deliver(link)
        except Refused as cause:
            self._pasted = text
            self._paste_problem = _("That cannot be used: {cause}.", cause=cause)
            self.app.say(self._paste_problem)
            return
        self.on_type("")
        if isinstance(link, Play):
            self._is_open = False
            self.app.go_to_board()

    def on_agree(self) -> None:
        game, conversation = self.game, self._call.conversation
        if game.doubted:
            if self._invite and self._invite.report is not game.doubted:
                self._invite = None
            game.believe(game.doubted)
            self._follow_invite()
        elif conversation and conversation.offer:
            self._call.series_keys.add(key_for(conversation.offer))
            game.open(conversation.offer, by_link=False)

    def on_set(self, field: str, value: str) -> None:
        self.game.preferences.set(field, value)

    def on_invite(self) -> None:
        self._call.begin(None)

    def on_join(self) -> None:
        self._call.begin(self._call.invitation)

    def on_leave(self) -> None:
        self._call.hang_up()
        self.app.say(self._call.status)

    async def on_copy(self, code: str) -> None:
        """It answers beside the code."""
        is_copied = await Copy(code)
        self._copied = (code, _("Copied.") if is_copied else _("Selected: copy it from there."))
        self.app.say(self._copied[1])
        if not is_copied:
            self.app.emit(Focus("live-code"))

    async def on_send(self, code: str) -> None:
        if not await Share(code):
            await self.on_copy(code)

    def on_qr(self, link: str) -> None:
        self._qr.open(link)

    def on_close_qr(self) -> None:
        self._qr.close()

    # Signals from the connection and from other tabs.

    def on_opened(self) -> None:
        self._call.opened()

    def on_received(self, text: object) -> None:
        self._call.received(text)

    def on_dropped(self) -> None:
        self._call.dropped()

    def on_unreachable(self) -> None:
        self._call.unreachable()

    def on_relayed(self, text: str) -> None:
        if text == _TAKEN and self._relaying.is_running:
            self._relaying.cancel()
            self.app.notify(_("Reply passed on. Go back to the tab with your game."))
        try:
            link = read_link(text)
        except Refused:
            return
        if isinstance(link, Reply) and self._call.awaits(link):
            self.app.emit(Relay(_TAKEN))
            self._deliver(link)

    async def _relay(self, reply: Reply) -> None:
        """A reply opens in a new tab, but only the tab that made the invite can use it."""
        self.app.emit(Relay(reply.code()))
        await Sleep(_RELAY_SECONDS)
        self.app.feature("sharing").open((_("Your friend's reply"), fragment(reply)))
        self.app.notify(
            _("This is a reply to an invite. Paste it into the tab that made the invite.")
        )

    def _deliver(self, link: "Play | Invite | Reply") -> None:
        """Raises Refused for a reply that is not awaited."""
        if isinstance(link, Reply):
            self._call.replied(link)
            self.app.show(self.game)
        else:
            self._invite = link if isinstance(link, Invite) else None
            self.game.open(link.report, by_link=self._invite is None)
            self._follow_invite()

    def _follow_invite(self) -> None:
        if self._invite and not self.game.doubted:
            invite, self._invite = self._invite, None
            self._call.invited(invite)

    def _question(self) -> "tuple[str, str]":
        """What awaits the player's yes, and the words for the button. Empty if nothing does."""
        doubted, series, conversation = self.game.doubted, self.game.series, self._call.conversation
        if doubted and key_for(doubted) != series.key:
            return _("Are you both using this browser?"), _("Play the other side")
        if doubted:
            return _("Did you play on from another device?"), _("Use their version")
        if conversation and conversation.offer:
            is_rematch = key_for(conversation.offer) == series.key
            answer = _("Rematch") if is_rematch else _("Join them")
            return words.offer(series, conversation.offer), answer
        return "", ""
