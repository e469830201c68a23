"""Who is playing and the moves so far, which a wide screen has room for beside the board.

The moves are only a record. Going back to one, or grading it, would be help.
"""

from engine.app.feature import Feature
from engine.app.view import Memo
from engine.players.levels import RATED_GAMES
from engine.rules.game import other_side
from engine.rules.match import side_to_move
from engine.rules.notation import cell_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.play import panels

_ALWAYS_IN_VIEW = 8  # moves


class GameCard(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._seats, self._moves = Memo(), Memo()
        self._listed: "tuple[object, ...]" = ()
        self._rows: "list[panels.Move]" = []

    def fill(self, view: "View") -> None:
        board = self.app.board
        if self.app.navigation.section != "play":
            return
        pair = board.pair.names() if board.pair else None
        inputs = (board.settings, board.side, board.own_side, board.rival, pair, self._rating())
        view.panels["seats"] = self._seats.get(inputs, self._describe_seats)
        view.panels["moves"] = self._moves.get((board.match,), self._describe_moves)

    def _rating(self) -> str:
        """The computer's, in a game that has ratings."""
        board = self.app.board
        if board.match.game.key not in RATED_GAMES:
            return ""
        from engine.features.play.level_game import LevelGame  # which a first game does without

        return str(board.rival_rating) if isinstance(board, LevelGame) else ""

    def _describe_seats(self) -> "panels.Seats":
        board = self.app.board
        played, side = board.played_settings(), board.own_side
        opponent = played.opponent
        own, _draws, other = opponent.tally_names()
        if board.pair and not board.side:
            own, other = board.pair.names()
        elif opponent.is_machine:
            other = opponent.title(played)
        return {
            "own": own,
            "own_side": side,
            "other": board.rival or other,
            "other_side": other_side(side),
            "other_rating": self._rating(),
            "about": opponent.how_it_plays(played) if opponent.is_machine else "",
        }

    def _describe_moves(self) -> "panels.Moves":
        match = self.app.board.match
        game, first = match.game, match.set_up
        played = match.moves[first:]
        # Most often the game has only gone a move further, and the rows so far still stand.
        is_sequel = self._listed == (game, first, played[: len(self._rows)])
        rows = self._rows[:] if is_sequel else []
        for count in range(first + len(rows), len(match.moves)):
            square = cell_name(game, match.moves[count])
            rows.append({"number": count + 1, "side": side_to_move(count), "square": square})
        self._listed, self._rows = (game, first, played), rows
        return {
            "rows": rows,
            "most": game.move_limit or game.size * game.size,
            "is_empty": not rows,
            "tab_index": 0 if len(rows) > _ALWAYS_IN_VIEW else -1,  # for the keys to scroll it
        }
