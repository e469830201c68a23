"""Paints the board and its status line, touching only what changed."""

from pyscript import document

from engine.app.board.layout import is_large, layout_of
from engine.app.board.speech import square_labels
from engine.app.view import View
from engine.rules.game import Game
from engine.rules.match import Match
from engine.rules.notation import cell_name, parse_cell
from engine.text import _, listed
from page.browser.dom import by_id, create, root, select_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.browser.dom import Element

_SVG = "http://www.w3.org/2000/svg"
_SQUARE = (
    '<div role="gridcell"><button type="button" tabindex="-1" data-cell="{}" data-mark="" '
    "data-legal></button></div>"
)
_OVERSHOOT = 0.34  # how far, in squares, a winning stroke runs past the centre of its ends
_OVERSHOOT_OF_BOARDS = 1.15


class Board:
    def __init__(self) -> None:
        self._element, self._stage = by_id("board"), by_id("stage")
        self._small_boards = select_all("#small-boards > div")
        self._status: "tuple[object, ...]" = ()
        self._look: "tuple[object, ...]" = ((), {"X": "X", "O": "O"})
        self.size = 3
        self.squares = self._element.querySelectorAll("button")
        self._tab_stop = 0
        self._painted: "list[dict[str, str]]" = [{}] * 9

    def cell_of(self, element: "Element") -> "int | None":
        square = element.closest("[data-cell]")
        return parse_cell(self._view.match.game, square.dataset.cell) if square else None

    def move_tab_stop(self, cell: int) -> None:
        self.squares.item(self._tab_stop).tabIndex = -1
        self.squares.item(cell).tabIndex = 0
        self._tab_stop = cell

    def preview_target(self, cell: "int | None") -> None:
        """Outlines the small boards that a move in `cell` would send the opponent to."""
        match = self._view.match
        if not match.game.small_boards(match.position):
            return
        is_move = cell is not None and not self._view.locked and cell in match.legal_moves()
        after = match.played(cell) if is_move and cell is not None else match
        for board, element in zip(match.game.small_boards(after.position), self._small_boards):
            element.toggleAttribute("data-target", is_move and board.playable)

    def paint(self, view: View) -> None:
        self._view, match = view, view.match
        status = (view.status, view.tone, view.status_names_piece, view.locked, view.outcome)
        if status != self._status:
            self._status = status
            by_id("status").textContent = view.status
            by_id("turn").setAttribute("data-tone", view.tone)
            by_id("turn-mark").setAttribute("data-mark", view.tone)
            by_id("turn-mark").hidden = view.status_names_piece
            self._element.toggleAttribute("data-locked", view.locked)
            by_id("turn").setAttribute("data-outcome", view.outcome)
            # In reverse play the line is the loser's, whoever that is.
            is_winners = view.outcome == "win" and not match.game.misere
            self._stage.toggleAttribute("data-victory", is_winners)

        notes = {cell: note.__dict__ for cell, note in view.notes.items()}
        before, self._look = (
            self._look,
            (match.key, view.pieces, notes, view.picked, view.sketch, match.set_up),
        )
        if self._look == before:
            return
        if view.pieces != before[1]:
            _paint_pieces(view.pieces)
        if match.game.size != self.size:
            self._rebuild(match.game)
        self._stage.className = layout_of(match.game)
        for cell, attributes in enumerate(_square_attributes(view)):
            self._paint_square(cell, attributes)
        if match.key != before[0]:
            self._element.setAttribute("data-turn", match.turn)
            self._element.setAttribute("data-result", match.result or "")
            self._paint_small_boards(match)
            self._paint_lines(match)

    def _paint_square(self, cell: int, attributes: "dict[str, str]") -> None:
        painted = self._painted[cell]
        if painted != attributes:
            square = self.squares.item(cell)
            for name in painted:
                if name not in attributes:
                    square.removeAttribute(name)
            for name, value in attributes.items():
                if painted.get(name) != value:
                    square.setAttribute(name, value)
            self._painted[cell] = attributes

    def _rebuild(self, game: Game) -> None:
        had_focus = self._element.contains(document.activeElement)
        size = self.size = game.size
        # As markup, since a call to the browser for each of hundreds of elements is slow.
        names = [cell_name(game, cell) for cell in range(size * size)]
        rows = ["".join(map(_SQUARE.format, names[n * size : (n + 1) * size])) for n in range(size)]
        self._element.innerHTML = "".join(map('<div role="row">{}</div>'.format, rows))
        self.squares = self._element.querySelectorAll("button")
        diagonal = names[:: size + 1]
        by_id("columns").replaceChildren(*[create("i", {}, name[0]) for name in diagonal])
        by_id("rows").replaceChildren(*[create("i", {}, name[1:]) for name in diagonal])
        self._stage.style.setProperty("--size", str(size))
        self._painted = [{"data-mark": "", "data-legal": ""}] * len(names)
        self._tab_stop = size // 2 * (size + 1) if is_large(game) else 0
        self.move_tab_stop(self._tab_stop)
        if had_focus:
            self.squares.item(self._tab_stop).focus()

    def _paint_small_boards(self, match: Match) -> None:
        winning = match.game.winning_cells(match.position) if match.result else []
        for board, element in zip(match.game.small_boards(match.position), self._small_boards):
            element.setAttribute("data-mark", board.result)
            element.toggleAttribute("data-playable", board.playable)
            element.toggleAttribute("data-has-last", match.last_move in board.cells)
            element.toggleAttribute("data-in-line", board.cells[0] in winning)
            element.removeAttribute("data-target")

    def _paint_lines(self, match: Match) -> None:
        lines = match.game.winning_lines(match.position) if match.result else []
        has_boards = lines and match.game.small_boards(match.position)
        reach = _OVERSHOOT_OF_BOARDS if has_boards else _OVERSHOOT
        by_id("lines").replaceChildren(*[self._stroke(line[0], line[-1], reach) for line in lines])

    def _stroke(self, first: int, last: int, reach: float) -> "Element":
        stroke = document.createElementNS(_SVG, "line")
        stroke.setAttribute("pathLength", "1")
        for axis, start, end in zip("yx", divmod(first, self.size), divmod(last, self.size)):
            overshoot = reach * ((end > start) - (end < start))
            for name, index in ((axis + "1", start - overshoot), (axis + "2", end + overshoot)):
                stroke.setAttribute(name, f"{(index + 0.5) * 100 / self.size}%")
        return stroke


def _paint_pieces(pieces: "dict[str, str]") -> None:
    """Every mark on the page follows these style variables."""
    for side, piece in pieces.items():
        root.toggleAttribute("data-emoji-" + side.lower(), piece != side)
        # Safe to quote: `could_be_piece` allows no quotation mark or backslash.
        emoji = "" if piece == side else piece
        root.style.setProperty(f"--{side.lower()}-emoji", '"' + emoji + '"')


def _square_attributes(view: View) -> "list[dict[str, str]]":
    match, game = view.match, view.match.game
    legal = set(match.legal_moves())
    winning = game.winning_cells(match.position) if match.result else []
    labels, lifetimes = square_labels(view), view.lifetimes
    squares = []
    for cell, mark in enumerate(view.marks()):
        attributes = {"data-mark": mark, "aria-label": labels[cell]}
        if cell in legal:
            attributes["data-legal"] = ""
        if cell in lifetimes:
            attributes["data-lifetime"] = str(lifetimes[cell])
        if cell in winning:
            attributes["data-winning"] = ""
            attributes["aria-label"] = listed([labels[cell], _("in the line")])
        if cell == match.last_move:
            attributes["data-last"] = ""
            attributes["aria-description"] = _("last move")
        if cell in view.picked:
            attributes["data-picked"] = ""
        note = view.notes.get(cell)
        if note:
            attributes.update(note.attributes)
            attributes["data-note"] = note.text
            attributes["aria-label"] = listed([attributes["aria-label"], note.speech])
        squares.append(attributes)
    for board in game.small_boards(match.position):
        for cell in board.cells if board.result else ():
            squares[cell]["data-covered"] = ""
    return squares
