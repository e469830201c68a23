"""What the keys mean on each board."""

from engine.app.board.layout import is_large
from engine.app.board.speech import read_board
from engine.app.effects import Focus
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.rules.match import Match
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View

_STEPS = {"ArrowLeft": (0, -1), "ArrowRight": (0, 1), "ArrowUp": (-1, 0), "ArrowDown": (1, 0)}


def key_meaning(key: str, code: str, is_shifted: bool) -> str:
    """The digit or Latin letter that a key stands for, on any layout. `code` names its place."""
    if code.startswith("Digit") and not is_shifted and not "0" <= key <= "9":
        return code[-1]
    if code.startswith("Key") and len(key) == 1 and ord(key) > 0x7F:
        return code[-1].lower()
    return key.lower()


class Keys(Feature):
    """One digit names a square of a 3×3 board. On a larger one a row comes first, then a column.
    Where there is a choice of small boards, the board comes first, then the square. A large board
    has a feature of its own, which this fetches."""

    _picked: "list[int]" = []
    _picked_in: "Match | None" = None

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._fetching = Job(app.start)

    def follow(self) -> None:
        """After a failure it tries again at each action."""
        app = self.app
        is_wanted = app.navigation.has_board and is_large(app.board.match.game)
        subject = app.last_action if is_wanted else None
        self._fetching.follow(subject, lambda: app.load("large_board", True))

    def on_arrow(self, key: str, cell: int) -> None:
        """Home and End too. The focus stops at the edges."""
        size = self.app.board.match.game.size
        down, across = _STEPS.get(key) or (0, -size if key == "Home" else size)
        row, column = (
            min(max(n, 0), size - 1) for n in (cell // size + down, cell % size + across)
        )
        self.app.emit(Focus(row * size + column))

    async def on_digit(self, digit: int) -> None:
        app, match = self.app, self.app.board.match
        if not app.navigation.has_board or await self._handed_on(str(digit)):
            return
        if app.board.is_locked:
            app.board.on_place(0)  # which says why nothing can be placed
            return
        size, boards = match.game.size, match.game.small_boards(match.position)
        playable = [board for board in boards if board.playable]
        cells = list(range(9)) if size == 3 else []
        if len(playable) == 1:
            cells = playable[0].cells
        elif self._picked_in is match:
            cells = self._picked
        if digit > len(cells or boards or range(size)):
            app.notify(_("Rows and columns run from 1 to {size}.", size=size))
        elif cells:
            self._picked_in = None
            app.emit(Focus(cells[digit - 1]))
            app.board.on_place(cells[digit - 1])
        elif not boards:
            self._picked_in, self._picked = match, list(range((digit - 1) * size, digit * size))
            self._prompt(_("Row {row}. Now press the column's number.", row=digit))
        elif boards[digit - 1].playable:
            self._picked_in, self._picked = match, boards[digit - 1].cells
            self._prompt(
                _("The {board}. Now press the square's number.", board=boards[digit - 1].name)
            )
        else:
            app.notify(sentence(_("the {board} is closed", board=boards[digit - 1].name)))

    def on_escape(self) -> None:
        if self._picked_in is self.app.board.match:
            self._picked_in = None
            self.app.say(_("Cancelled."))

    async def on_read(self) -> None:
        if self.app.navigation.has_board and not await self._handed_on("r"):
            view = self.app.view()
            self.app.say(read_board(view), sentence(view.status))

    def fill(self, view: "View") -> None:
        view.picked = self._picked if self._picked_in is view.match else []

    async def _handed_on(self, key: str) -> bool:
        if not is_large(self.app.board.match.game):
            return False
        large_board = await self.app.load("large_board")
        if large_board:
            large_board.on_key(key)
        return True

    def _prompt(self, text: str) -> None:
        self.app.notify(text, holds=lambda: self._picked_in is self.app.board.match)
