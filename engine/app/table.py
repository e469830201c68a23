"""A table is anything that can take over the board: a game, a review, a puzzle."""

from engine.app.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects
    from engine.app.settings import Settings


class Note:
    """Something shown on a square besides its mark."""

    def __init__(
        self, text: str = "", speech: str = "", attributes: "dict[str, str] | None" = None
    ) -> None:
        self.text = text
        self.speech = speech  # added to the square's label
        self.attributes = attributes or {}  # set on the square, such as data-value


class View:
    """All that the board and its status line show. Made afresh for each paint."""

    def __init__(self, match: Match, status: str, locked: bool = False) -> None:
        self.match = match
        self.status = status
        self.tone = match.result or match.turn  # whose colour and piece the status takes
        self.locked = locked or match.result is not None
        self.badge = ""  # a word beside the status, such as Practice
        self.side = ""  # the side played on this device, when it is only one
        self.notes: "dict[int, Note]" = {}


class Table:
    def view(self) -> View:
        raise NotImplementedError

    def place(self, cell: int) -> "Effects":
        """The player chose a square."""
        raise NotImplementedError

    def new_game(self) -> "Effects | None":
        """The player pressed New game. None hands the board back for an ordinary new game."""
        return None

    def awaited_reply(self) -> "tuple[Settings, Match] | None":
        """The match in which a machine is to move, with the settings that say which machine."""
        return None

    def reply(self, match: Match, cell: int) -> "Effects":
        """The machine's move in `match`, to be ignored unless that is still the one awaited."""
        return []
