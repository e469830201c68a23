"""Ways to address the player: speech, a notice under the board, and a question."""

from page.dom import by_id, create, on, set_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from page.dom import Event

_KEPT_ANNOUNCEMENTS = 4


class Messages:
    def __init__(self) -> None:
        self._announcer = by_id("announcer")
        self._notice = by_id("notice")
        self._dialog = by_id("confirm")
        self._agreed: "Callable[[], object] | None" = None
        on(by_id("confirm-yes"), "click", self._agree)
        on(by_id("confirm-no"), "click", lambda event: self._dialog.close())

    def say(self, text: str) -> None:
        # A new node each time, because a screen reader ignores text replaced by the same text.
        self._announcer.append(create("p", None, text))
        if self._announcer.childElementCount > _KEPT_ANNOUNCEMENTS:
            self._announcer.firstElementChild.remove()

    def notice(self, text: str) -> None:
        """Shown until the player's next move, and spoken."""
        set_text(self._notice, text)
        self.say(text)

    def clear_notice(self) -> None:
        set_text(self._notice, "")

    def confirm(self, title: str, text: str, action: str, agreed: "Callable[[], object]") -> None:
        """Asks first. `agreed` is called only if the player presses the `action` button."""
        set_text(by_id("confirm-title"), title)
        set_text(by_id("confirm-text"), text)
        set_text(by_id("confirm-yes"), action)
        self._agreed = agreed
        if not self._dialog.open:
            self._dialog.showModal()

    def _agree(self, event: "Event") -> None:
        agreed, self._agreed = self._agreed, None
        self._dialog.close()
        if agreed:
            agreed()
