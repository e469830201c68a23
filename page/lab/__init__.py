"""The lab: pictures of the evolving opponent, its earlier champions, and its settings."""

import js

from page.features import add_styles
from page.lab.on_board import OnBoard
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.opponent import Opponent
    from page.dom import Element


def mount(page: Page) -> None:
    """Only the opponent's card leads here, so that feature is there to share its state."""
    page.emit("evolving.share", lambda opponent: _mount(page, opponent))


def _mount(page: Page, opponent: "Opponent") -> None:
    def open_first(button: "Element") -> None:
        page.actions["lab.open"] = lambda button: None
        js.setTimeout(compile_panel, 0)

    # Two tasks of their own, because training may be under way and the page must stay fluid.
    def compile_panel() -> None:
        from page.lab.panel import Lab

        js.setTimeout(lambda: Lab(page, opponent).open(), 0)

    add_styles("page/lab/lab.css")
    OnBoard(page, opponent)
    page.actions["lab.open"] = open_first
