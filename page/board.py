"""Paints the board and its status line, touching only what changed."""

from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.speech import square_labels
from engine.app.table import View
from engine.rules.game import Game
from engine.rules.notation import cell_name
from engine.rules.ultimate import Ultimate, board_of
from page.dom import by_id, create, document, select_all, set_attribute, set_text, show
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Element

_SVG = "http://www.w3.org/2000/svg"
_OVERSHOOT = 0.34  # how far, in squares, a winning stroke runs past the centre of its ends


class Board:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._element = by_id("board")
        self._stage = by_id("stage")
        self._small_boards = select_all("#small-boards > div")
        self._match: "Match | None" = None
        self._look: "tuple[object, ...]" = ()
        self.size = 3
        self.squares = select_all("[data-cell]")
        self.tab_stop = 0
        self._painted: "list[dict[str, str]]" = [{} for _ in self.squares]
        page.painters.append(self._paint)

    def move_tab_stop(self, cell: int) -> None:
        self.squares[self.tab_stop].tabIndex = -1
        self.squares[cell].tabIndex = 0
        self.tab_stop = cell

    def preview_target(self, cell: "int | None") -> None:
        """In Ultimate, outlines the boards that a move in `cell` would send the opponent to."""
        match, boards = self._match, []
        if not match or not isinstance(match.game, Ultimate):
            return
        if cell is not None and not match.game.objection(match.position, cell):
            boards = match.game.playable_boards(match.game.after(match.position, cell))
        for board, element in enumerate(self._small_boards):
            element.toggleAttribute("data-target", board in boards)

    def _paint(self, view: View) -> None:
        page, match = self._page, view.match
        set_text(by_id("status"), view.status)
        set_attribute(by_id("turn"), "data-tone", view.tone)
        set_attribute(by_id("turn-mark"), "data-mark", view.tone)
        pieces = saved_pieces(page.saves)
        show(by_id("turn-mark"), not view.status.startswith(pieces.get(view.tone, "=") + " "))
        set_text(by_id("badge"), view.badge)
        set_text(by_id("guest-title"), page.guest_title)
        show(by_id("guest-bar"), page.guest)
        self._element.toggleAttribute("data-locked", view.locked)

        notes = {
            cell: (note.text, note.speech, note.attributes) for cell, note in view.notes.items()
        }
        look = (match.game, match.moves, pieces, notes)
        if look == self._look:
            return
        moved = look[:2] != self._look[:2]
        self._look, self._match = look, match
        if match.game.size != self.size:
            self._rebuild(match.game)
        set_attribute(self._element, "data-turn", match.turn)
        set_attribute(self._element, "data-result", match.result or "")
        for cell, attributes in enumerate(_square_attributes(view, pieces)):
            self._paint_square(cell, attributes)
        if moved:
            self._paint_small_boards(match)
            self._paint_lines(match)
            self._stage.toggleAttribute("data-celebrate", _is_worth_celebrating(view))

    def _paint_square(self, cell: int, attributes: "dict[str, str]") -> None:
        painted = self._painted[cell]
        if painted != attributes:
            for name in set(painted) | set(attributes):
                if painted.get(name) != attributes.get(name):
                    set_attribute(self.squares[cell], name, attributes.get(name))
            self._painted[cell] = attributes

    def _rebuild(self, game: Game) -> None:
        had_focus = self._element.contains(document.activeElement)
        size = self.size = game.size
        self.squares = [
            create(
                "button", {"type": "button", "tabindex": "-1", "data-cell": cell_name(game, cell)}
            )
            for cell in range(size * size)
        ]
        cells = [create("div", {"role": "gridcell"}, square) for square in self.squares]
        rows = [cells[start : start + size] for start in range(0, len(cells), size)]
        self._element.replaceChildren(*[create("div", {"role": "row"}, *row) for row in rows])
        self._stage.setAttribute("data-size", str(size))
        self._painted = [{} for _ in self.squares]
        self.tab_stop = 0
        self.move_tab_stop(0)
        if had_focus:
            self.squares[0].focus()

    def _paint_small_boards(self, match: Match) -> None:
        game = match.game
        if not isinstance(game, Ultimate):
            return
        playable = game.playable_boards(match.position)
        winning = [board_of(cell) for line in game.winning_lines(match.position) for cell in line]
        for board, result in enumerate(game.board_results(match.position)):
            element = self._small_boards[board]
            set_attribute(element, "data-mark", result)
            element.toggleAttribute("data-playable", board in playable)
            element.toggleAttribute("data-in-line", board in winning)
        self.preview_target(None)

    def _paint_lines(self, match: Match) -> None:
        lines = match.game.winning_lines(match.position) if match.result else []
        by_id("lines").replaceChildren(*[self._stroke(line[0], line[-1]) for line in lines])

    def _stroke(self, first: int, last: int) -> "Element":
        stroke = document.createElementNS(_SVG, "line")
        stroke.setAttribute("pathLength", "1")
        for axis, start, end in zip("yx", divmod(first, self.size), divmod(last, self.size)):
            overshoot = _OVERSHOOT * ((end > start) - (end < start))
            for name, index in ((axis + "1", start - overshoot), (axis + "2", end + overshoot)):
                stroke.setAttribute(name, f"{(index + 0.5) * 100 / self.size}%")
        return stroke


def _square_attributes(view: View, pieces: "dict[str, str]") -> "list[dict[str, str]]":
    match, game = view.match, view.match.game
    legal = set(game.legal_moves(match.position))
    winning = game.winning_cells(match.position) if match.result else []
    labels = square_labels(match, pieces)
    squares = []
    for cell, mark in enumerate(game.marks(match.position)):
        attributes = {"data-mark": mark, "aria-label": labels[cell]}
        if cell in legal:
            attributes["data-legal"] = ""
        if cell in winning:
            attributes["data-winning"] = ""
            attributes["aria-label"] += ", in the line"
        if match.moves and cell == match.moves[-1]:
            attributes["data-last"] = ""
            attributes["aria-description"] = "last move"
        note = view.notes.get(cell)
        if note:
            attributes.update(note.attributes)
            attributes["data-note"] = note.text
            attributes["aria-label"] += ", " + note.speech if note.speech else ""
        squares.append(attributes)
    return squares


def _is_worth_celebrating(view: View) -> bool:
    """A win by the player at this device, or by either of two friends."""
    return view.match.result in ((view.side,) if view.side else ("X", "O"))
