"""What the lab puts on the board: a game, the heat map, and a line that beats the network."""

from engine.app.board.help import with_help
from engine.app.view import Memo
from engine.features.lab.heat import heat_notes
from engine.features.lab.recipe import Recipe
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.view import View
    from engine.features.training.feature import Training
    from engine.features.training.shown import Shown
    from engine.features.training.trainer import Trainer
    from engine.players.audited import AuditedChampion
    from engine.rules.game import Game


class OnBoard:
    def __init__(self, training: "Training", trainer: "Trainer", seen: "Shown") -> None:
        self.app, self.training, self._trainer, self._seen = training.app, training, trainer, seen
        self._recipe_wanted_at: object = None  # the place, until the next opponent is known
        self._tried: "tuple[Recipe, str | None] | None" = None  # and any game that has to end first
        self._heated_game: "str | None" = None
        self._heat = Memo()

    def fill(self, view: "View") -> None:
        app, playing = self.app, self.training.playing
        if app.screen is app.home and app.home.game_id == self._heated_game and playing:
            network = playing.champion.network
            notes = self._heat.get((playing, view.match), lambda: heat_notes(network, view.match))
            view.notes.update({c: n for c, n in notes.items() if c not in view.notes})
            view.panels["heat"] = {}
        if self._tried and app.navigation.top == "play" and self._is_trying(*self._tried):
            view.panels["line-to-copy"] = {"steps": self._tried[0].steps}

    def _is_trying(self, recipe: Recipe, earlier_game: "str | None") -> bool:
        home = self.app.home
        is_its_game = home.settings.opponent.has_algorithms and home.game_id != earlier_game
        is_its_network = self.training.playing is recipe.champion
        return is_its_game and is_its_network and home.side == recipe.winner

    def on_beat(self) -> None:
        """A line is good only for a network that will stay as it is, so training stops first."""
        if self._trainer.continuous:
            self._trainer.pause()
        if self._trainer.is_training:
            text = _("It is still learning. The line comes as soon as it has finished.")
            self.app.notify(text, holds=lambda: self._recipe_wanted_at)
        self._recipe_wanted_at = self._place

    @property
    def _place(self) -> object:
        return self.app.navigation.section, self.app.screen, self.app.home.match

    def follow(self) -> None:
        app, training, recipe = self.app, self.training, self.app.board
        champion = training.upcoming
        if self._tried and app.home.is_over and self._is_trying(*self._tried):
            self._tried = None
        if self._recipe_wanted_at and self._recipe_wanted_at != self._place:
            self._recipe_wanted_at = None
        is_stale = isinstance(recipe, Recipe) and recipe.champion is not champion
        if not (champion and (self._recipe_wanted_at or is_stale)) or self._trainer.is_training:
            return
        self._recipe_wanted_at = None
        if not champion.losing_lines:
            if is_stale:
                app.navigation.back()
            app.notify(_("Nothing beats it: it has no losing line."), holds=self._is_next(champion))
            return
        aside = _("Your game in progress is against an earlier network.")
        recipe = Recipe(app, champion, aside if training.is_behind and app.home.at_stake else "")
        self._seen.add_network(champion)
        self._seen.add_line(Match(champion.game, recipe.moves), recipe.winner)
        app.show(recipe)
        recipe.follow()
        app.say(recipe.words)
        app.go_to_board("try-line")

    def on_try(self) -> None:
        """Starts a practice game for the line, unless one that counts has to be finished first."""
        app, recipe = self.app, self.app.board
        if not isinstance(recipe, Recipe):
            return
        app.navigation.visit("lab")  # or the replay would be waiting there
        app.use(recipe.settings.changed(side=recipe.winner))
        home = app.home
        app.show(home)
        if home.at_stake and not self.training.is_free_to_leave:
            self._tried = (recipe, home.game_id)
            text = _("Finish this game first: leaving it counts as a loss.")
            app.notify(text, holds=lambda: app.home.at_stake)
        else:
            self._tried = (recipe, None)
            if home.match.has_moved(home.side):
                home.on_new_game()
            self.training.make_practice()
            app.say(recipe.steps)
        app.go_to_board()

    def _is_next(self, champion: "AuditedChampion") -> "Callable[[], bool]":
        return lambda: self.training.upcoming is champion

    async def on_heat(self) -> None:
        """For this game only: a good network's outputs are hints."""
        app = self.app

        def show() -> None:
            app.show(app.home)
            self._heated_game = app.home.game_id
            app.say(_("Each empty square now has the network's output."))
            app.go_to_board("hide-heat")

        self._choose_game()
        if app.home.is_over:
            app.home.on_new_game()
        await with_help(app, show)

    def go_to_game(self, game: "Game | None" = None) -> None:
        """The player's own, against the network."""
        self._choose_game(game)
        self.app.show(self.app.home)

    def _choose_game(self, game: "Game | None" = None) -> None:
        app, game = self.app, game or game_from_key(self._trainer.game)
        if not (app.home.settings.opponent.has_algorithms and app.home.match.game is game):
            app.use(app.home.settings.with_game(game).changed(opponent="evolving"))

    def on_hide_heat(self) -> None:
        self._heated_game = None
