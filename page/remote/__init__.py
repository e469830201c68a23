"""Play with a friend on another device, by link or live."""

from engine.app.remote.call import Call
from engine.app.remote.inbox import Inbox
from engine.app.remote.table import RemoteTable
from page.dom import by_id
from page.features import add_markup, add_styles
from page.remote.arrivals import Arrivals
from page.remote.game_panel import GamePanel, last_shown
from page.remote.live_panel import LivePanel
from page.remote.peer import Peer
from page.remote.qr import QrDialog
from page.shell import Page


def mount(page: Page) -> None:
    add_styles("page/remote/remote.css")
    add_markup(by_id("opponent-panels"), "page/remote/panel.html")
    by_id("share-extras").append(by_id("link-qr"))
    by_id("confirm").after(by_id("qr"))

    table = RemoteTable(page.session, page.chance, last_shown())
    call = Call(table)
    inbox = Inbox(table, call)
    page.home_tables["remote"] = table
    page.handle("settings", lambda: page.perform(table.follow_settings()))
    page.handle("remote.changed", lambda: page.perform(call.table_changed()))
    qr = QrDialog(page)
    Peer(page, call)
    Arrivals(page, inbox, call)
    GamePanel(page, table, inbox, qr)
    LivePanel(page, table, call, qr)
