"""Puts the page together, and opens it for input."""

import js

from engine.app.address import parse_pairs
from engine.app.saves import Saves
from engine.app.session import opening_settings
from page.board import Board
from page.board_input import BoardInput
from page.dom import on, root, spawn
from page.features import Features, feature_for_link
from page.shell import Page
from page.storage import LocalStore
from page.thinker import Thinker
from page.toolbar import Toolbar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Event


def start() -> None:
    saves = Saves(LocalStore())
    # The query of a shared link describes that link's game, not the player's own.
    opens_link = feature_for_link() is not None
    query = {} if opens_link else parse_pairs(js.location.search)
    page = Page(opening_settings(query, saves), saves)
    if not opens_link:
        page.write_address()

    BoardInput(page, Board(page))
    Toolbar(page)
    thinker = Thinker(page)
    features = Features(page)

    def saved_elsewhere(event: "Event") -> None:
        saves.refresh()
        page.paint()

    def open_for_input() -> None:
        page.paint()
        root.setAttribute("data-ready", "")
        js.setTimeout(finish, 0)

    def finish() -> None:
        from page.offline import Offline

        _mount_side_column(page)
        thinker.warm_up()
        Offline(page)

    async def open_with_features() -> None:
        _mount_side_column(page)  # a feature may move the focus there
        await features.load_opponent()
        await features.open_link()
        open_for_input()

    on(js.window, "storage", saved_elsewhere)
    root.setAttribute("data-started", "")  # tells the loader that main.py ran to its end
    if opens_link or features.opponent_feature():
        spawn(open_with_features())
    else:
        open_for_input()


def _mount_side_column(page: Page) -> None:
    """Imported here, so that the board does not wait for these to be compiled."""
    from page.pieces_panel import PiecesPanel
    from page.score_panel import ScorePanel
    from page.settings_panel import SettingsPanel

    if not root.hasAttribute("data-side-column"):
        SettingsPanel(page)
        PiecesPanel(page)
        ScorePanel(page)
        page.paint()
        root.setAttribute("data-side-column", "")
