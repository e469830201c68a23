"""Which network the player faces, and what each game does to the rating and the training."""

from engine.app.board.local_game import LocalGame
from engine.app.effects import Sleep
from engine.app.feature import Feature
from engine.features.training import words
from engine.features.training.change import LastGame
from engine.features.training.game import RatedGame
from engine.features.training.imports import Imports
from engine.features.training.panel import news, training_panel
from engine.features.training.plan import TrainingPlan
from engine.features.training.rating import PlayerRating
from engine.features.training.run_store import RunStore
from engine.features.training.seat import Seat, Seats
from engine.features.training.shown import Shown, is_all_but_won
from engine.features.training.trainer import Trainer
from engine.features.training.words import name_of
from engine.players import CLASSIC, LEARNT_GAMES, run_name
from engine.players.audited import AuditedChampion, untrained
from engine.rules.game import other_side
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.board.screen import BoardScreen
    from engine.app.settings import Settings
    from engine.app.view import View
    from engine.features.offline.persistence import Persistence
    from engine.rules.match import Match

_WORTH_KEEPING = 10  # generations, after which the browser is asked not to evict the saves
_WAIT_SECONDS, _POLL_SECONDS = 2.5, 0.1  # for the next opponent, before its first move


class Training(Feature):
    def __init__(self, app: "App", persistence: "Persistence") -> None:
        super().__init__(app)
        self._persistence = persistence
        self.runs, self.plan = RunStore(app.records), TrainingPlan(app.saves)
        self.trainer = Trainer(app, self.runs, self.plan)
        self.imports = Imports(app.records)
        self.changes_elsewhere = 0  # how often another tab has written to the database
        self._untrained: "dict[str, AuditedChampion]" = {}
        self._seats, self.shown = Seats(), Shown(app.saves)
        self._last_game: "LastGame | None" = None
        self._tried_to_keep: object = None
        self._was_training = self._was_opponent = False
        self._spoken_problem = ""
        self._use_run()

    @property
    def is_active(self) -> bool:
        """Whether the player is looking at it: as their opponent, or in the lab."""
        app = self.app
        is_replay = app.navigation.section == "lab" and app.board.settings.opponent.has_algorithms
        return self._is_opponent or app.navigation.top == "lab" or is_replay

    @property
    def _is_opponent(self) -> bool:
        return self.app.home.settings.opponent.has_algorithms

    @property
    def rating(self) -> PlayerRating:
        return PlayerRating(self.app.saves, self.trainer.game)

    @property
    def first(self) -> AuditedChampion:
        """The current run's generation 0."""
        trainer = self.trainer
        if trainer.name not in self._untrained:
            self._untrained[trainer.name] = untrained(trainer.algorithm, trainer.game)
        return self._untrained[trainer.name]

    @property
    def latest(self) -> "AuditedChampion | None":
        """The current run's champion. None only while the save is being read."""
        saved = self.trainer.saved
        return (saved.champion or self.first) if saved else None

    @property
    def chosen(self) -> "AuditedChampion | None":
        """An earlier or imported champion that the player has picked out for this game."""
        chosen = self.runs.chosen
        return chosen if chosen and chosen.game.key == self.trainer.game else None

    @property
    def upcoming(self) -> "AuditedChampion | None":
        """Who plays the next game."""
        return self.chosen or self.latest

    @property
    def seat(self) -> "Seat | None":
        """At the player's own game, once a network has moved in it."""
        return self._seats.of(self.app.home)

    @property
    def playing(self) -> "AuditedChampion | None":
        """Who plays the player's own game."""
        return self.seat.champion if self.seat else self.upcoming

    @property
    def is_behind(self) -> bool:
        """Whether the game on Play is, or was, against a network other than the next one."""
        seat = self.seat
        return seat is not None and (seat.champion is not self.upcoming or seat.is_inherited)

    @property
    def is_free_to_leave(self) -> bool:
        return isinstance(self.app.home, RatedGame) and self.app.home.is_free_to_leave

    @property
    def can_drop(self) -> bool:
        return self.is_free_to_leave and not self.trainer.is_training

    @property
    def problem(self) -> str:
        return words.problem(self.trainer, self.app.records.failure)

    def own_game(self, settings: "Settings") -> RatedGame:
        return RatedGame(self, settings)

    def is_chosen(self, champion: AuditedChampion) -> bool:
        chosen = self.runs.chosen
        return chosen is not None and chosen.is_same_as(champion)

    def choose(self, champion: "AuditedChampion | None") -> None:
        """Picks an earlier or imported champion, or with None goes back to the latest."""
        before, self._last_game = self.runs.chosen, None
        self.app.start(self.runs.choose(champion))
        if before and before.imported and not (self.imports.has(before) or self.is_chosen(before)):
            text = _("There was no room in Champions to keep {network}.", network=name_of(before))
            self.app.notify(text, undo=lambda: self._choose_again(before))

    def _choose_again(self, champion: AuditedChampion) -> None:
        self.trainer.pause()
        self.choose(champion)

    def reset(self) -> None:
        self.choose(None)
        self.trainer.reset()

    async def move(self, board: "BoardScreen") -> int:
        if board.match.game.key != self.trainer.game:  # a practice game, of the other kind
            return (await self._champion_for(board)).champion.network.move(board.match.position)
        deadline = self.app.device.clock() + _WAIT_SECONDS
        while self._is_about_to_change and self.app.device.clock() < deadline:
            await Sleep(_POLL_SECONDS)
        while (champion := self.playing) is None:
            await self.trainer.loading
        cell = champion.champion.network.move(board.match.position)
        if board is self.app.home:
            self._seats.take(board, champion)
            self.trainer.warm_up()
            is_first_reply = len(board.match.moves) <= 2
            if board.at_stake and is_first_reply and self.shown.has_network(champion):
                self.make_practice()
            self._refuse_shown_win(board.match.played(cell))
        return cell

    def _refuse_shown_win(self, match: "Match") -> None:
        """A game that is under way counts until the last moment, so that looking at how to beat
        the network costs no streak, and is no way out of a loss."""
        home, playing, shown = self.app.home, self.playing, self.shown
        if not (home.at_stake and is_all_but_won(match, home.side)):
            return
        if shown.has_line(match, home.side) or (playing and shown.has_network(playing)):
            self.make_practice()
            text = _("You have seen this way to beat it, so this game is practice.")
            game_id = home.game_id
            self.app.notify(text, holds=lambda: self.app.home.game_id == game_id)

    def make_practice(self) -> None:
        home = self.app.home
        assert isinstance(home, RatedGame)
        home.is_practice = True  # first, so that taking help forfeits nothing
        home.take_help()

    async def _champion_for(self, board: "BoardScreen") -> AuditedChampion:
        game, algorithm = board.match.game.key, board.settings.algorithm
        await self.runs.load(run_name(game, algorithm))
        return self.runs.runs[run_name(game, algorithm)].champion or untrained(algorithm, game)

    @property
    def _is_about_to_change(self) -> bool:
        """It is learning from the last game, and is not held up by its worker's start."""
        trainer = self.trainer
        is_learning = trainer.is_learning and not self.chosen
        return is_learning and trainer.started == 1 and not self.seat

    def learn_from(self, match: "Match", side: str) -> None:
        """The player has just finished this game."""
        self.trainer.game_played(match if match.result == side and not self.chosen else None)
        can_change = self.upcoming and self.upcoming.losing_lines
        self._last_game = LastGame(self, match, side) if can_change else None

    def on_train(self) -> None:
        trainer = self.trainer
        if trainer.continuous:
            trainer.pause()
        elif trainer.saved and trainer.saved.fault:
            self.app.say(self.problem)
        else:
            self.app.say(_("Training."))
            if self.chosen and self.imports.has(self.chosen):
                text = _("This trains your own population. The import is in Champions.")
                self.app.notify(text, holds=lambda: trainer.is_training)
            self.choose(None)
            trainer.train()

    def on_latest(self) -> None:
        before = self.chosen
        self.choose(None)
        if before and not before.imported:  # the run keeps only some of its champions
            self.app.notify(
                _("The latest champion is your opponent again."),
                undo=lambda: self.choose(before),
                holds=lambda: not self.chosen,
            )

    def on_play_next(self) -> None:
        if self.can_drop:
            self.app.home.on_new_game()
            self.app.go_to_board()

    def on_records_changed(self) -> None:
        """Another tab has written to the database."""
        self.changes_elsewhere += 1
        self.trainer.refresh()

    def follow(self) -> None:
        trainer = self.trainer
        if self.is_active:
            self._use_run()
        elif trainer.continuous and self._was_opponent:
            trainer.pause()
        self._was_opponent = self._is_opponent
        trainer.follow()
        self._keep_import()
        is_training, problem = trainer.is_training, self.problem
        if self._was_training and trainer.generation >= _WORTH_KEEPING:
            self._persistence.ask()
        if self.is_active and problem != self._spoken_problem:
            self.app.say(problem)
        if self._last_game and not self._last_game.follow():
            self._last_game = None
        if self._is_opponent and not is_training:
            self._reseat()
        self._follow_wins()
        if self.is_active and self._was_training and not (is_training or problem):
            change = self._last_game and self._last_game.change
            self.app.say(change.text if change else "", news(self))
        self._was_training, self._spoken_problem = is_training, problem

    def _follow_wins(self) -> None:
        board = self.app.board
        is_its_game = isinstance(board, LocalGame) and board.settings.opponent.has_algorithms
        if is_its_game and board.is_practice and board.side:
            # A win that was found with help must not count when it is played again.
            self.shown.add_line(board.match, board.side)
        if self._is_opponent:
            self._refuse_shown_win(self.app.home.match)

    def _use_run(self) -> None:
        settings = self.app.home.settings
        game = settings.game.key if settings.game.key in LEARNT_GAMES else CLASSIC
        self.trainer.use(game, settings.algorithm)

    def _keep_import(self) -> None:
        """Adds the chosen opponent to Champions if it came from an experiment or an old save.
        If there is no room for it, it is tried again after a deletion."""
        chosen = self.runs.chosen
        if chosen and chosen.imported and (chosen, self.imports.deletions) != self._tried_to_keep:
            self._tried_to_keep = (chosen, self.imports.deletions)
            self.app.start(self.imports.adopt(chosen))

    def _reseat(self) -> None:
        """Lets the newest network take over the game under way, where it can."""
        home, upcoming = self.app.home, self.upcoming
        if not isinstance(home, RatedGame):
            return
        has_played = home.side and home.match.has_moved(other_side(home.side))
        if upcoming and has_played and not home.is_over and self._seats.offer(home, upcoming):
            home.restart()
            self.app.screen.follow()

    def fill(self, view: "View") -> None:
        trainer, upcoming = self.trainer, self.upcoming
        is_learning = trainer.is_training or not upcoming
        is_in_lab = self.app.navigation.top == "lab"
        view.panels["evolving"] = {
            "state": "learning" if is_learning else "ready",
            "strip_id": None if is_in_lab else "train",
            "stage_id": "train" if is_in_lab else None,
        }
        if trainer.continuous:
            view.panels["training-on"] = {}
        is_opponent = self.app.board.settings.opponent.has_algorithms
        is_on_board = self.app.navigation.top == "play" and is_opponent
        change = self._last_game and self._last_game.change
        cards = [change.card] if change and is_on_board else []
        if self.app.home.is_over:
            view.panels["change"] = {"ended": cards, "begun": []}
        else:
            view.panels["change"] = {"ended": [], "begun": cards}
        if upcoming and (is_opponent or self.app.navigation.section == "lab"):
            view.panels["training"] = training_panel(self, upcoming, is_on_board)
