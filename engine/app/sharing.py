"""The box with a link to whatever is on the board."""

from engine.app.effects import Copy, Focus, ScrollTo, Share
from engine.app.feature import Feature
from engine.app.settings import game_pairs, query_of
from engine.rules.match import Match
from engine.rules.notation import format_moves
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.mode import Mode
    from engine.app.view import View


def link_to(match: Match, pairs: "list[tuple[str, str]] | None" = None) -> str:
    """The query and fragment that open this match. `pairs` must name its game."""
    set_up = [("setup", str(match.set_up))] * bool(match.set_up)
    query = query_of((pairs or game_pairs(match.game)) + set_up)
    return query + "#moves=" + format_moves(match.game, match.moves)


class Sharing(Feature):
    _shared: "Mode | None" = None
    _link: "tuple[str, str] | None" = None
    _was_unsent = False

    def open(self, link: "tuple[str, str] | None" = None) -> None:
        """With the link of the mode on show, unless it is given another label and address."""
        self._shared, self._link = self.app.mode, link
        self.app.emit(ScrollTo("share-box"))

    def on_share(self) -> None:
        self.open()
        self.app.mode.shared()
        self.app.emit(Focus("share-link"))

    def on_close(self) -> None:
        self._shared = self._link = None

    async def on_copy(self, text: str) -> None:
        if await Copy(text):
            next_step = _("Paste it to your friend.") if self._is_unsent else ""
            self.app.acknowledge(_("Link copied."), next_step)
            self.on_sent(text)
        else:
            self.app.emit(Focus("share-link"))
            self.app.notify(_("Link selected: copy it from there."), holds=self._is_open)

    async def on_send(self, text: str) -> None:
        outcome = await Share(text) if self.app.device.can_share else "refused"
        if outcome == "sent":
            self.on_sent(text)
        elif outcome == "refused":
            await self.on_copy(text)

    def on_sent(self, text: str) -> None:
        """The game may have moved on meanwhile."""
        link = self.app.mode.link()
        if link and text == self.app.device.page_url + link[1]:
            self.app.mode.link_sent()

    def follow(self) -> None:
        if self._shared is not self.app.mode:
            self.on_close()
        if self._is_unsent and not self._was_unsent:
            self.app.emit(ScrollTo("share-box"))
        self._was_unsent = self._is_unsent

    def fill(self, view: "View") -> None:
        mode, device = self.app.mode, self.app.device
        if self._is_open():
            usual = (_("Link to this game"), link_to(mode.whole_match))
            label, address = self._link or mode.link() or usual
            unsent = "" if self._link else mode.unsent()
            view.panels["share"] = {
                "label": label,
                "link": device.page_url + address,
                "is_unsent": bool(unsent),
                "send": unsent or _("Send…") * device.can_share,
                "copy_style": "" if unsent or device.can_share else "primary",
            }

    def _is_open(self) -> bool:
        return self._shared is self.app.mode or self._is_unsent

    @property
    def _is_unsent(self) -> bool:
        return bool(self.app.mode.unsent()) and self.app.navigation.has_board
