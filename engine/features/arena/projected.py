"""What the two screens for a projector share: a board between two names, and no navigation."""

from engine.app.board.screen import BoardScreen, outcome_of
from engine.app.board.speech import result_line
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.screen import Screen
    from engine.app.view import View
    from engine.features.arena.director import Director


class Projected(BoardScreen):
    section, has_tools = "lab", False

    def __init__(self, director: "Director", parent: "Screen") -> None:
        super().__init__(director.app, director.app.home.settings.changed(opponent="computer"))
        self.parent, self._director = parent, director
        self._players: "dict[str, str]" = {}  # the name on each side
        self._has_forfeited = False  # the side to move

    @property
    def result(self) -> "str | None":
        return other_side(self.match.turn) if self._has_forfeited else self.match.result

    @property
    def outcome(self) -> str:
        """A forfeit is nothing to celebrate."""
        return "loss" if self._has_forfeited else outcome_of(self.result, "")

    def names(self) -> "dict[str, str]":
        return self._players or self.pieces()

    def status(self) -> str:
        if self._has_forfeited:
            return _("{name} forfeits", name=self.names()[self.match.turn])
        return result_line(self.match, self.names()) if self.match.result else ""

    def subtitle(self) -> str:
        raise NotImplementedError

    def fill(self, view: "View") -> None:
        mover = "" if self.result else self.match.turn
        view.tone, view.status_names_piece = self.result or mover, True
        view.panels["projector"] = {
            "subtitle": self.subtitle(),
            "seats": [
                {"side": side, "name": self._players.get(side, ""), "is_lit": side == view.tone}
                for side in "XO"
            ],
        }

    def _put(self, match: Match, players: "dict[str, str]", has_forfeited: bool = False) -> None:
        self.match, self._players, self._has_forfeited = match, players, has_forfeited
        if match.game.key != self.settings.game.key:
            self.settings = self.settings.with_game(match.game)
