"""Draws the opening of each new game against the computer or between two players, and says so."""

from engine.app.board.opening import describe_opening
from engine.app.feature import Feature
from engine.app.saves.pair import ITEM
from engine.features.play.own_game import LAST_GAME, Play
from engine.rules.game import MoveError
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_cells
from engine.rules.openings import random_opening
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.board.screen import BoardScreen
    from engine.features.play.matchup import Matchup


class Openings(Feature):
    """Two players have each opening twice, once from each side. The one that is still owed its
    second game is saved with their names."""

    def __init__(self, app: "App", matchup: "Matchup") -> None:
        super().__init__(app)
        self._matchup = matchup
        self._announced = ""  # the id of a game

    def next_for(self, board: "BoardScreen") -> Match:
        return self._owed(board) or random_opening(board.settings.game, self.app.chance)

    def follow(self) -> None:
        board = self.app.home
        if not (isinstance(board, Play) and board.match.set_up):
            return
        if board.pair and board.is_over:
            self._note_played(board)
        elif board.game_id != self._announced and self._is_fresh(board, board.game_id):
            self._announce(board)

    def _is_fresh(self, board: Play, game_id: str) -> bool:
        app = self.app
        is_on_show = app.screen is board and app.navigation.has_board and not self._matchup.is_open
        return is_on_show and board.game_id == game_id and not board.match.has_moved(board.side)

    def _announce(self, board: Play) -> None:
        self._announced = game_id = board.game_id
        owed = self._owed(board)
        if owed and owed.moves == board.match.moves:
            text = _("The same opening, with sides swapped.")
        else:
            text = _("The first marks are a balanced opening.")

        def holds() -> bool:
            home = self.app.home  # which a change of level or side replaces
            return isinstance(home, Play) and self._is_fresh(home, game_id)

        spoken = paragraph(text, describe_opening(board.match, board.names()))
        self.app.notify(text, spoken=spoken, holds=holds, lasts=True)

    def _owed(self, board: "BoardScreen") -> "Match | None":
        game, last = board.settings.game, self.app.saves.read(ITEM).part("opening")
        if not (board.pair and last.text("game") == game.key and last.text("moves")):
            return None
        try:
            moves = parse_cells(game, last.text("moves"))
            opening = Match(game, moves, len(moves))
        except MoveError:
            self.app.saves.report_damage()
            return None
        # Another game in between may have brought them back to the same sides.
        return opening if last.text("side") != board.own_side and not opening.result else None

    def _note_played(self, board: Play) -> None:
        """Once for each game, however many tabs show its ending."""
        game, saves = board.match.game, self.app.saves
        is_noted = saves.read(ITEM).part("opening").text("id") == board.game_id
        if is_noted or saves.get(LAST_GAME).get("id") != board.game_id:
            return
        opening, owed = board.match.first(0), self._owed(board)
        last = {"id": board.game_id}
        if not (owed and owed.key == opening.key):
            last.update(game=game.key, moves=format_moves(game, opening.moves), side=board.own_side)
        saves.update(ITEM, {"opening": last})
