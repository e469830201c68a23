"""The player's own game against the network, which also has a rating at stake."""

from engine.app.saves.scores import outcome_for
from engine.features.play.own_game import Play
from engine.features.training.seat import would_have_played
from engine.players.perfect import value
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.settings import Settings
    from engine.features.training.feature import Training


class RatedGame(Play):
    items_at_stake = ("rating", "rating-misere")

    def __init__(self, training: "Training", settings: "Settings") -> None:
        super().__init__(training.app, settings)
        self._training = training

    @property
    def is_free_to_leave(self) -> bool:
        """A game against an earlier network costs nothing to leave, unless it is already lost."""
        is_decided = self.is_over or (self.at_stake and self._is_lost)
        return self._training.is_behind and not is_decided

    @property
    def leaving_cost(self) -> str:
        return N_("It also counts as a loss for your rating.")

    @property
    def _is_lost(self) -> bool:
        """Neither help nor leaving is a way out of such a game."""
        worth = value(self.match.game, self.match.position)
        return worth < 0 if self.match.turn == self.side else worth > 0

    def has_win_to_find(self) -> bool:
        upcoming = self._training.upcoming
        return upcoming is None or upcoming.losing_lines > 0

    def _extra_cost(self) -> str:
        text = _("This position is already lost, so the game counts as a loss for your rating.")
        return text if self._is_lost else ""

    def _forfeit(self, for_help: bool) -> str:
        playing, rating, cost = self._training.playing, self._training.rating, ""
        if self.at_stake and playing and (self._is_lost or not for_help):
            rating.record(playing, "left")
            now = round(rating.current()[0])
            cost = _("That counts as a loss for your rating, now {n}.", n=now)
        return paragraph(cost, super()._forfeit(for_help))

    def _count(self, result: str) -> None:
        super()._count(result)
        playing, outcome = self._training.playing, outcome_for(self.side, result)
        # A network that took over part-way earns the player nothing, and spares them no loss.
        is_rated = playing and (outcome == "lost" or would_have_played(playing, self))
        if playing and not self.is_practice and is_rated:
            self._training.rating.record(playing, outcome)
        self._training.learn_from(self.match, self.side)
