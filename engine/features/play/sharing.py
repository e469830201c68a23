"""The box with a link to whatever is on the board."""

from engine.app.board.links import HasLink, link_to
from engine.app.effects import Copy, Focus, ScrollTo, Share
from engine.app.feature import Feature
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View


class Sharing(Feature):
    _shared: object = None  # the place in which the box is open
    _link: "tuple[str, str] | None" = None
    _was_unsent = False

    def open(self, link: "tuple[str, str] | None" = None) -> None:
        """With the link of the board on show, unless it is given another label and address."""
        self._shared, self._link = self._place, link
        self.app.emit(ScrollTo("share-box"))

    def on_share(self) -> None:
        self.open()
        if isinstance(self.app.board, HasLink):
            self.app.board.link_shown()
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
        board = self.app.board
        if isinstance(board, HasLink) and text == self.app.device.page_url + board.link()[1]:
            board.link_sent()

    def follow(self) -> None:
        if self._shared != self._place:
            self.on_close()
        if self._is_unsent and not self._was_unsent:
            self.app.emit(ScrollTo("share-box"))
        self._was_unsent = self._is_unsent

    def fill(self, view: "View") -> None:
        board, device = self.app.board, self.app.device
        if self._is_open():
            if self._link:
                label, address = self._link
            elif isinstance(board, HasLink):
                label, address = board.link()
            else:
                label, address = _("Link to this game"), link_to(board.whole_match)
            unsent = "" if self._link else self._unsent()
            view.panels["share"] = {
                "label": label,
                "link": device.page_url + address,
                "is_unsent": bool(unsent),
                "send": unsent or (_("Send…") if device.can_share else ""),
                "copy_style": "" if unsent or device.can_share else "primary",
            }

    def _is_open(self) -> bool:
        return self._shared == self._place or self._is_unsent

    @property
    def _place(self) -> object:
        """The next game is another place, since the link that was asked for is gone."""
        navigation = self.app.navigation
        return navigation.here, navigation.has_board and self.app.board.game_id

    def _unsent(self) -> str:
        return self.app.board.unsent() if isinstance(self.app.board, HasLink) else ""

    @property
    def _is_unsent(self) -> bool:
        return bool(self._unsent()) and self.app.navigation.has_board
