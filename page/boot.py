"""Puts the page together, and opens it for input."""

import js

from engine.app.address import parse_pairs
from engine.app.saves import Saves
from engine.app.session import opening_settings
from page.board import Board
from page.board_input import BoardInput
from page.dom import on, root, spawn
from page.features import Features, feature_for_link
from page.pieces_panel import PiecesPanel
from page.score_panel import ScorePanel
from page.settings_panel import SettingsPanel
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
    SettingsPanel(page)
    PiecesPanel(page)
    ScorePanel(page)
    Toolbar(page)
    thinker = Thinker(page)
    features = Features(page)

    def saved_elsewhere(event: "Event") -> None:
        saves.refresh()
        page.paint()

    async def open_for_input() -> None:
        await features.load_opponent()
        await features.open_link()
        page.paint()
        root.setAttribute("data-ready", "")
        js.setTimeout(after_first_paint, 0)

    def after_first_paint() -> None:
        from page.offline import Offline  # not compiled until the board takes input

        thinker.warm_up()
        Offline(page)

    on(js.window, "storage", saved_elsewhere)
    # Tells the loader that main.py ran to its end, and shows the panels that a link may focus.
    root.setAttribute("data-started", "link" if opens_link else "")
    spawn(open_for_input())
