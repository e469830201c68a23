"""The player's own game against a level, in a game that has a rating."""

from engine.app.saves import ratings
from engine.app.saves.scores import POINTS, outcome_for
from engine.features.play.own_game import Play
from engine.players.levels import MATCHED
from engine.players.scale import level_rating, span_of
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.board.screen import BoardScreen
    from engine.app.saves.items import Saves
    from engine.app.settings import Settings
    from engine.documents import Document

FREE_MOVES = 3  # of both sides: a game that is left by then is not rated


def rival_rating(saves: "Saves", settings: "Settings") -> int:
    """The computer's, in a game that begins now."""
    game = settings.game
    if settings.level != MATCHED:
        return level_rating(game, settings.level)
    lowest, highest = span_of(game)
    return min(max(ratings.even_rival(saves, game), lowest), highest)


def rival_rating_on(board: "BoardScreen") -> int:
    """In the player's own game, or in one for practice."""
    if isinstance(board, LevelGame):
        return board.rival_rating
    return rival_rating(board.app.saves, board.settings)


class LevelGame(Play):
    def __init__(self, app: "App", settings: "Settings") -> None:
        super().__init__(app, settings)
        self.items_at_stake = (ratings.PREFIX + settings.game.key,)

    @property
    def rival_rating(self) -> int:
        """It stays as it was at the first move, whatever other games do to the player's."""
        return self._rival or rival_rating(self.app.saves, self.settings)

    @property
    def leaving_cost(self) -> str:
        return N_("It also counts as a loss for your rating.") if self._is_rated_if_left else ""

    @property
    def _is_rated_if_left(self) -> bool:
        return self.at_stake and self.match.played_count > FREE_MOVES

    def standing(self) -> str:
        rating = ratings.rating_in(self.app.saves, self.match.game)
        if self.is_practice or not rating or rating.last_game != self.game_id:
            return super().standing()
        return _("Rating {rating} ({change})", rating=rating.text(), change=rating.change_text())

    def _count(self, result: str) -> None:
        super()._count(result)
        if not self.is_practice:
            self._rate(POINTS[outcome_for(self.side, result)])

    def _forfeit(self, for_help: bool) -> str:
        cost = ""
        if self._is_rated_if_left and not for_help:
            self._rate(0)
            rating = ratings.Rating(self.app.saves.read(self.items_at_stake[0]))
            cost = _("That counts as a loss for your rating, now {n}.", n=rating.value)
        return paragraph(cost, super()._forfeit(for_help))

    def _rate(self, score: float) -> None:
        saves, now = self.app.saves, self.app.device.minutes()
        ratings.rate_game(saves, self.match.game, self.game_id, self.rival_rating, score, now)

    def _start(self) -> None:
        super()._start()
        self._rival = 0

    def _resume(self, saved: "Document") -> bool:
        is_resumed = super()._resume(saved)
        if is_resumed:
            self._rival = self._fields(saved).whole("rival", ratings.LIMIT)
        return is_resumed

    def _details(self) -> "Document":
        self._rival = self.rival_rating if self.match.has_moved() else 0
        return dict(super()._details(), rival=self._rival)
