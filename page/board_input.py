"""Turns clicks, taps and keys into moves."""

from engine.app.keys import NumberKeys, moved_focus
from engine.app.pieces import saved_pieces
from engine.app.speech import read_board, sentence
from engine.app.table import View
from engine.rules.game import IllegalMove
from engine.rules.notation import parse_cell
from page.board import Board
from page.dom import by_id, document, on
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Event

_KEEPS_ITS_KEYS = (
    "input:not([type=radio],[type=checkbox],[type=range]),textarea,select,[contenteditable],dialog"
)
_DIGITS = tuple("123456789")


class BoardInput:
    def __init__(self, page: Page, board: Board) -> None:
        self._page = page
        self._board = board
        self._numbers = NumberKeys()
        self._shown = page.table.view()
        self._picked: "list[int]" = []
        element = by_id("board")
        on(element, "click", self._clicked)
        on(element, "focusin", self._focused)
        on(element, "pointerover", self._pointed)
        on(element, "pointerleave", lambda event: board.preview_target(None))
        on(element, "focusout", lambda event: board.preview_target(None))
        on(document, "keydown", self._pressed)
        page.painters.append(self._paint)

    def _paint(self, view: View) -> None:
        self._shown = view
        picked = self._numbers.picked(view.match)
        for cell in set(picked) ^ set(self._picked):
            if cell < len(self._board.squares):
                self._board.squares[cell].toggleAttribute("data-picked", cell in picked)
        self._picked = picked

    def _cell_of(self, event: "Event") -> "int | None":
        square = event.target.closest("[data-cell]")
        return parse_cell(self._shown.match.game, square.dataset.cell) if square else None

    def _clicked(self, event: "Event") -> None:
        cell = self._cell_of(event)
        if cell is not None:
            self._page.place(cell)

    def _focused(self, event: "Event") -> None:
        cell = self._cell_of(event)
        if cell is not None:
            self._board.move_tab_stop(cell)
            self._pointed(event)

    def _pointed(self, event: "Event") -> None:
        self._board.preview_target(None if self._shown.locked else self._cell_of(event))

    def _pressed(self, event: "Event") -> None:
        if event.ctrlKey or event.altKey or event.metaKey or event.target.closest(_KEEPS_ITS_KEYS):
            return
        key, cell = getattr(event, "key", ""), self._cell_of(event)  # autofill sends no key
        target = None if cell is None else moved_focus(self._board.size, cell, key)
        if target is not None:
            event.preventDefault()
            self._board.squares[target].focus()
        elif event.repeat:
            if key == "Enter":  # a held Enter would press a button again and again
                event.preventDefault()
        elif key in _DIGITS:
            event.preventDefault()
            self._number(int(key))
        elif key in ("r", "R"):
            board = read_board(self._shown.match, saved_pieces(self._page.saves))
            self._page.messages.say(board + " " + sentence(self._shown.status))
        elif key == "Escape" and self._picked:
            self._numbers.cancel()
            self._page.messages.clear_notice()
            self._page.perform([("say", "Cancelled.")])

    def _number(self, digit: int) -> None:
        if self._shown.locked:
            self._page.place(0)  # the table says why nothing can be placed
            return
        try:
            cell, prompt = self._numbers.press(self._shown.match, digit)
        except IllegalMove as error:
            cell, prompt = None, sentence(str(error))
        if cell is None:
            self._page.perform([("notice", prompt)])
        else:
            self._board.squares[cell].focus()
            self._page.place(cell)
