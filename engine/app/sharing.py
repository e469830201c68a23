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
    query = query_of(pairs or game_pairs(match.game))
    return query + "#moves=" + format_moves(match.game, match.moves)


class Sharing(Feature):
    _shared: "Mode | None" = None

    def open(self, link: "tuple[str, str] | None" = None) -> None:
        """With the link of the mode on show, unless it is given another label and address."""
        self._shared, self._link = self.app.mode, link
        self.app.emit(ScrollTo("share-box"))

    def on_share(self) -> None:
        self.open()
        self.app.mode.shared()
        self.app.emit(Focus("share-link"))

    def on_close(self) -> None:
        self._shared = None

    async def on_copy(self, text: str) -> None:
        if await Copy(text):
            self.app.notify(_("Link copied."))
        else:
            self.app.emit(Focus("share-link"))
            self.app.notify(_("Link selected: copy it from there."))

    async def on_send(self, text: str) -> None:
        if not await Share(text):
            await self.on_copy(text)

    def follow(self) -> None:
        if self._shared is not self.app.mode:
            self._shared = None

    def fill(self, view: "View") -> None:
        mode, device = self.app.mode, self.app.device
        if self._shared is mode:
            usual = (_("Link to this game"), link_to(mode.whole_match))
            label, address = self._link or mode.link() or usual
            link = device.page_url + address
            view.panels["share"] = {
                "label": label,
                "link": link,
                "can_send": device.can_share,
                "copy_style": "" if device.can_share else "primary",
            }
