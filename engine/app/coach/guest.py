"""The tables that the coach puts on the board while the player's own game waits."""

from engine.app.coach.values import count_of
from engine.app.descriptions import game_title
from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.saves import Saves
from engine.app.settings import Settings
from engine.app.speech import describe_move, result_line, sentence
from engine.app.table import Table, View
from engine.rules.game import Game, IllegalMove

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects


def settings_for(game: Game, opponent: str = "", level: str = "", side: str = "") -> Settings:
    values = {"game": game.name, "line": str(game.line), "misere": str(int(game.misere))}
    values.update({"opponent": opponent, "level": level, "side": side})
    return Settings(values)


class Guest(Table):
    """Nothing that happens here is counted in the scores."""

    def __init__(self, match: Match, title: str, saves: Saves) -> None:
        self.match = match
        self.title = title + " · " + game_title(match.game)
        self.saves = saves
        self.side = ""  # the player's side, unless they play both
        self.fixed_moves = 0  # how many moves cannot be undone

    def take_help(self) -> "Effects":
        return []

    def go_to(self, match: Match) -> "Effects":
        self.match = match
        return []

    def turn_or_result(self) -> str:
        match, pieces = self.match, saved_pieces(self.saves)
        return result_line(match, pieces) if match.result else f"{pieces[match.turn]} to play"


class SideGame(Guest):
    """A practice game from a given position: a shared game, or playing on from a review."""

    def __init__(self, match: Match, settings: Settings, title: str, saves: Saves) -> None:
        super().__init__(match, title, saves)
        self._use(settings)

    def introduction(self) -> str:
        moves = count_of(len(self.match.moves), "move")
        return f"{self.title}, after {moves}. " + sentence(self.view().status)

    def view(self) -> View:
        waiting = self.awaited_reply() is not None
        status = "Computer is thinking…" if waiting else self.turn_or_result()
        view = View(self.match, status, locked=waiting)
        view.badge, view.side = "Practice", self.side
        return view

    def place(self, cell: int) -> "Effects":
        if self.awaited_reply():
            return [("say", "Wait for the computer's move.")]
        try:
            return self._advance(self.match.played(cell))
        except IllegalMove as error:
            return [("notice", sentence(str(error)))]

    def awaited_reply(self) -> "tuple[Settings, Match] | None":
        waiting = self.side and not self.match.result and self.match.turn != self.side
        return (self.settings, self.match) if waiting else None

    def reply(self, match: Match, cell: int) -> "Effects":
        if match is not self.match or not self.awaited_reply():
            return []
        return self._advance(match.played(cell))

    def let_computer_reply(self, replies: bool) -> None:
        """With the computer, the player takes the side that is to move."""
        opponent = "computer" if replies else "friend"
        self._use(settings_for(self.match.game, opponent, self.settings.level, self.match.turn))

    def _use(self, settings: Settings) -> None:
        self.settings = settings
        self.side = settings.side if settings.against_machine else ""

    def _advance(self, match: Match) -> "Effects":
        self.match = match
        then = "" if self.awaited_reply() else " " + sentence(self.turn_or_result())
        return [("say", describe_move(match, saved_pieces(self.saves)) + then)]
