"""Typing a square. Nothing is placed before Enter, since a1 is also how a10 begins."""

from engine.app.board.speech import square_labels
from engine.app.effects import Focus
from engine.rules.game import Game, MalformedMove
from engine.rules.notation import COLUMNS, cell_name, parse_cell
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App

# The first of each run of characters that a keyboard may type, its length, and its first in ASCII:
# Arabic and Persian digits, the Arabic comma, and the wide forms of Chinese input.
_FORMS = ((0x660, 10, "0"), (0x6F0, 10, "0"), (0x60C, 1, ","), (0xFF01, 94, "!"), (0x3000, 1, " "))


def _in_ascii(character: str) -> str:
    for first, count, plain in _FORMS:
        if first <= ord(character) < first + count:
            return chr(ord(plain) + ord(character) - first)
    return character


def typed_cell(game: Game, text: str) -> "int | None":
    """By its name, or by its row and then its column, which needs no Latin letter."""
    words = "".join(map(_in_ascii, text)).replace(",", " ").replace(".", " ").split()
    numbers = [str(n + 1) for n in range(game.size)]
    if len(words) == 2 and words[0] in numbers and words[1] in numbers:
        words = [COLUMNS[numbers.index(words[1])], words[0]]
    elif len(words) > 2 or (len(words) == 2 and len(words[0]) > 1):
        return None
    try:
        return parse_cell(game, "".join(words))
    except MalformedMove:
        return None


class Field:
    """A key that is pressed on the board begins its text, and then the focus goes back there.
    Whoever comes to the field itself stays in it, for their next move."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.text = ""
        self._leads_back = False

    @property
    def cell(self) -> "int | None":
        return typed_cell(self.app.board.match.game, self.text) if self.text else None

    def begin(self, key: str) -> None:
        """Keys that were pressed while this feature was on its way come here one by one."""
        self.on_type(self.text + key)
        self._leads_back = True
        self.app.emit(Focus("typed-square"))

    def clear(self) -> None:
        self.text, self._leads_back = "", False

    def on_type(self, text: str) -> None:
        self.text = text
        cell = self.cell
        if cell is not None:
            self.app.say(square_labels(self.app.view())[cell])

    def on_enter(self) -> None:
        app, cell, game = self.app, self.cell, self.app.board.match.game
        if cell is None:
            last = cell_name(game, game.size**2 - 1)
            app.notify(_("Type a square from a1 to {last}.", last=last))
            app.emit(Focus("typed-square"))
            return
        app.emit(Focus(cell if self._leads_back else "typed-square"))
        self.clear()
        app.board.on_place(cell)

    def on_escape(self) -> None:
        """To the square that was typed, with nothing placed: the way to look around it."""
        cell = self.cell
        self.clear()
        if cell is None:
            self.app.go_to_board()
        else:
            self.app.emit(Focus(cell))

    def on_leave(self) -> None:
        """The focus has gone elsewhere, and the field is out of sight."""
        self.clear()
