"""The buttons under the board, as far as they matter before the coach has loaded."""

from engine.app.table import View
from page.dom import by_id, set_attribute, show
from page.shell import Page

_HELP = ("undo", "hint", "show-values")


class Toolbar:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._remote = False
        page.actions["new-game"] = lambda button: page.new_game()
        page.actions["return-board"] = lambda button: page.return_board()
        page.actions["open-guide"] = lambda button: _open_guide()
        page.painters.append(self._paint)

    def _paint(self, view: View) -> None:
        page = self._page
        show(by_id("review"), view.match.result and not page.guest)
        remote = page.session.settings.opponent == "remote" and not page.guest
        if remote != self._remote:
            self._remote = remote
            for name in _HELP:
                set_attribute(by_id(name), "aria-disabled", "true" if remote else None)
            by_id("share").dataset.action = "remote.share" if remote else "coach.share"


def _open_guide() -> None:
    guide = by_id("guide")
    guide.open = True
    guide.querySelector("summary").focus()
    guide.scrollIntoView()
