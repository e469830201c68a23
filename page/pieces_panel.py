"""The choice of pieces, and the style variables through which every mark follows it."""

from engine.app.pieces import BadPiece, save_pieces, saved_pieces
from engine.app.table import View
from page.dom import by_id, on, root, select_all, set_attribute, set_text
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Element


class PiecesPanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._painted = {"X": "X", "O": "O"}
        self._fields = {"X": by_id("piece-x"), "O": by_id("piece-o")}
        on(by_id("own-pieces"), "change", lambda event: self._typed())
        page.actions["preset-pieces"] = self._preset
        page.painters.append(self._paint)

    def _preset(self, button: "Element") -> None:
        self._fields["X"].value, self._fields["O"].value = button.value.split(" ")
        self._typed()

    def _typed(self) -> None:
        try:
            save_pieces(self._page.saves, self._fields["X"].value, self._fields["O"].value)
            problem = ""
        except BadPiece as error:
            problem = str(error)
        set_text(by_id("pieces-problem"), problem)
        pieces = saved_pieces(self._page.saves)
        self._page.perform([("say", problem or f"Pieces: {pieces['X']} and {pieces['O']}.")])

    def _paint(self, view: View) -> None:
        pieces = saved_pieces(self._page.saves)
        if pieces == self._painted:
            return
        self._painted = pieces
        for side, piece in pieces.items():
            emoji = "" if piece == side else piece
            self._fields[side].value = emoji
            root.toggleAttribute("data-emoji-" + side.lower(), bool(emoji))
            # Safe to quote: a piece has been checked to be one emoji.
            root.style.setProperty(f"--{side.lower()}-emoji", f'"{emoji}"')
        for button in select_all("[data-action=preset-pieces]"):
            chosen = button.value == pieces["X"] + " " + pieces["O"]
            set_attribute(button, "aria-pressed", "true" if chosen else "false")
