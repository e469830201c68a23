"""The remote game's own controls: its link, resigning, rematches and the list of games."""

import js

from engine.app.pieces import saved_pieces
from engine.app.remote import words
from engine.app.remote.inbox import Inbox
from engine.app.remote.table import RemoteTable
from engine.app.table import View
from engine.remote.letters import Play, fragment
from engine.remote.series import Series
from page.dom import attempt, by_id, create, document, options, set_attribute, set_text, show
from page.remote.qr import QrDialog
from page.sharing import hide_link, page_url, show_link
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects
    from page.dom import Element

_SHOWN_KEY = "tictactoe.remote-game"


def last_shown() -> str:
    """The game that this tab had before a reload. Other tabs may have others."""
    try:
        return str(attempt(js.window, "sessionStorage.getItem", _SHOWN_KEY) or "")
    except OSError:
        return ""


class GamePanel:
    def __init__(self, page: Page, table: RemoteTable, inbox: Inbox, qr: QrDialog) -> None:
        self._page = page
        self._table = table
        self._inbox = inbox
        self._linked: "tuple[object, ...]" = ()
        self._link = self._shown_key = ""
        self._rows: "list[tuple[str, str, str, bool]]" = []
        page.actions.update(
            {
                "remote.share": lambda button: self._share(),
                "remote.link-qr": lambda button: qr.open(by_id("share-link").value),
                "remote.agree": lambda button: self._do(inbox.agree()),
                "remote.second": lambda button: self._do(table.start("O"), "Your friend starts."),
                "remote.resign": lambda button: self._ask_to_resign(),
                "remote.resume": lambda button: self._do(table.resume(button.value)),
                "remote.forget": lambda button: self._ask_to_forget(button.value),
            }
        )
        page.painters.append(self._paint)

    def _do(self, effects: "Effects", speech: str = "") -> None:
        self._page.messages.clear_notice()
        self._page.perform(effects + ([("say", speech)] if speech else []))

    def _ask_to_resign(self) -> None:
        series = self._table.series

        def resign() -> None:
            if (self._table.series.key, self._table.series.number) == (series.key, series.number):
                self._do(self._table.resign())

        self._page.messages.confirm("Resign this game?", "It counts as a loss.", "Resign", resign)

    def _ask_to_forget(self, key: str) -> None:
        self._page.messages.confirm(
            "Forget this game?",
            "It leaves this list. A link from your friend would bring it back.",
            "Forget",
            lambda: self._do(self._table.forget(key)),
        )

    def _share(self) -> None:
        self._table.known.keep(self._table.series)
        self._page.paint()
        self._show_link()
        by_id("share-link").focus()
        by_id("share-link").select()

    def _show_link(self) -> None:
        table = self._table
        self._link = page_url() + fragment(Play(table.report()))
        label = "Send this link to your friend" if table.owes_link else "Your friend's link"
        show_link(self._page, self._link, label)
        by_id("share-box").scrollIntoView(options(block="nearest"))

    def _paint(self, view: View) -> None:
        page, table = self._page, self._table
        has_board = page.table is table
        show(by_id("remote"), table.is_chosen)
        self._paint_link(has_board)
        question, answer = self._inbox.question() if has_board else ("", "")
        is_new_question = question and question != by_id("remote-asks").textContent
        set_text(by_id("remote-asks"), question)
        set_text(by_id("remote-agree"), answer)
        show(by_id("remote-question"), question)
        if is_new_question:
            by_id("remote-question").scrollIntoView(options(block="nearest"))
        if not table.is_chosen:
            return
        series = table.series
        current = series.current
        set_text(by_id("remote-summary"), words.summary(series, saved_pieces(page.saves)))
        set_text(by_id("remote-tally"), words.tally(series))
        has_begun = current.moves or series.number or table.is_live
        show(by_id("resign"), has_board and has_begun and not current.result)
        is_fresh = not (has_begun or table.call_keys) and series.my_turn
        show(by_id("friend-starts"), has_board and is_fresh)
        self._paint_list(series)
        if series.key != self._shown_key:
            self._shown_key = series.key
            try:
                attempt(js.window, "sessionStorage.setItem", _SHOWN_KEY, series.key)
            except OSError:
                pass  # a reload then opens the latest game instead

    def _paint_link(self, has_board: bool) -> None:
        """Only on a change, so that a link box which the player closed stays closed."""
        table = self._table
        linked = (table.series, table.preferences.get("name"), table.owes_link) if has_board else ()
        if linked == self._linked:
            return
        self._linked = linked
        if has_board and table.owes_link:
            self._show_link()
        elif self._link and by_id("share-link").value == self._link:
            hide_link()

    def _paint_list(self, shown: Series) -> None:
        games = self._table.known.all()
        rows = [(s.key, words.title(s), words.progress(s), s.key == shown.key) for s in games]
        if rows == self._rows:
            return
        self._rows = rows
        listing, focused = by_id("remote-list"), document.activeElement
        had_focus = listing.contains(focused)
        listing.replaceChildren(*[_row(*row) for row in rows])
        if had_focus:
            (listing.querySelector("[aria-current]") or by_id("new-game")).focus()
        set_text(by_id("remote-count"), len(rows))
        show(by_id("remote-games"), rows)


def _row(key: str, title: str, progress: str, is_shown: bool) -> "Element":
    resume = create(
        "button",
        {"type": "button", "data-action": "remote.resume", "value": key},
        create("span", None, title),
        create("span", {"class": "small"}, progress),
    )
    set_attribute(resume, "aria-current", "true" if is_shown else None)
    forget = {"type": "button", "class": "quiet", "data-action": "remote.forget", "value": key}
    forget["aria-label"] = f"Forget {title}"
    return create("li", None, resume, create("button", forget, "Forget"))
