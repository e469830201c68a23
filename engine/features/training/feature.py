"""Which network the player faces, and what each game does to the rating and the training."""

from engine.app.feature import Feature
from engine.app.scores import outcome_for
from engine.app.tasks import Effect
from engine.features.training import words
from engine.features.training.rating import PlayerRating
from engine.features.training.trainer import Trainer
from engine.players import ALGORITHM_TITLES
from engine.players.audited import AuditedChampion, untrained
from engine.players.perfect import value
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.mode import Mode
    from engine.app.play import Play
    from engine.app.view import View

_WORTH_KEEPING = 10  # generations


class KeepStorage(Effect):
    """Asks the browser not to clear the saves when it runs short of space."""


class Training(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.trainer = Trainer(app)
        self.rating = PlayerRating(app.saves)
        self._untrained: "dict[str, AuditedChampion]" = {}
        self._seated: "tuple[str, AuditedChampion] | None" = None  # with the id of its game
        self._was_training = self._was_opponent = self._has_asked_to_keep = False
        self._problem = ""
        self.trainer.use(app.home.settings.algorithm)

    @property
    def is_active(self) -> bool:
        """Whether the player is looking at it: as their opponent, or in the lab."""
        return self._is_opponent or self.app.navigation.screen == "lab"

    @property
    def _is_opponent(self) -> bool:
        return self.app.home.settings.opponent.has_algorithms

    @property
    def latest(self) -> "AuditedChampion | None":
        """The current run's champion. None only while the save is being read."""
        saved, algorithm = self.trainer.saved, self.trainer.algorithm
        if saved is None:
            return None
        if algorithm not in self._untrained:
            self._untrained[algorithm] = untrained(algorithm)
        first, champion = self._untrained[algorithm], saved.champion
        return champion if champion and champion.losing_lines <= first.losing_lines else first

    @property
    def upcoming(self) -> "AuditedChampion | None":
        """Who plays the next game."""
        return self.trainer.store.chosen or self.latest

    @property
    def playing(self) -> "AuditedChampion | None":
        """Who plays the player's own game: one network, from its first move to the end."""
        seated = self._seated
        return seated[1] if seated and seated[0] == self.app.home.game_id else self.upcoming

    def choose(self, champion: "AuditedChampion | None") -> None:
        """Picks an earlier or imported champion, or with None goes back to the latest."""
        self.app.start(self.trainer.store.choose(champion))

    def reset(self) -> None:
        self.choose(None)
        self.trainer.reset()

    async def move(self, mode: "Mode") -> int:
        while (champion := self.playing) is None:
            await self.trainer.loading
        if mode is self.app.home:
            self._seated = (mode.game_id, champion)
            self.trainer.warm_up()
        return champion.champion.network.move(mode.match.position)

    def finished(self, play: "Play") -> None:
        if self.playing and play.match.result and not play.is_practice:
            self.rating.record(self.playing, outcome_for(play.side, play.match.result))
        self.trainer.game_played()

    def forfeited(self, play: "Play", for_help: bool) -> None:
        """Leaving is a loss. Taking help makes the game unrated, unless it was already lost."""
        match = play.match
        worth = value(match.game, match.position) * (1 if match.turn == play.side else -1)
        if self.playing and not (for_help and worth >= 0):
            self.rating.record(self.playing, "left")

    def on_train(self) -> None:
        trainer = self.trainer
        if trainer.continuous:
            trainer.pause()
        elif trainer.saved and trainer.saved.fault:
            self.app.say(words.problem(trainer))
        else:
            self.app.say(_("Training."))
            self.choose(None)
            trainer.train()

    def on_latest(self) -> None:
        self.choose(None)

    def on_records_changed(self) -> None:
        """In another tab."""
        self.trainer.refresh()

    def follow(self) -> None:
        trainer = self.trainer
        if self.is_active:
            trainer.use(self.app.home.settings.algorithm)
        elif trainer.continuous and self._was_opponent:
            trainer.pause()
        self._was_opponent = self._is_opponent
        trainer.pool.follow(trainer.is_working)
        is_training, problem = trainer.is_training, words.problem(trainer)
        if is_training and trainer.generation >= _WORTH_KEEPING and not self._has_asked_to_keep:
            self._has_asked_to_keep = True
            self.app.emit(KeepStorage())
        if self.is_active and problem != self._problem:
            self.app.say(problem)
        if self.is_active and self._was_training and not (is_training or problem):
            self.app.say(self._news())
        self._was_training, self._problem = is_training, problem

    def fill(self, view: "View") -> None:
        trainer, upcoming = self.trainer, self.upcoming
        if trainer.continuous:
            view.panels["training-on"] = {}
        is_opponent = self.app.mode.settings.opponent.has_algorithms
        if not (upcoming and (is_opponent or self.app.navigation.screen == "lab")):
            return
        rating, deviation = self.rating.current()[:2]
        view.panels["training"] = {
            "title": _("Evolving") + " · " + ALGORITHM_TITLES[trainer.algorithm],
            "is_on_board": is_opponent and self.app.navigation.screen == "play",
            "is_training": trainer.is_training,
            "generation": self._generation(),
            "losing_lines": upcoming.losing_lines,
            "share_of_the_way": words.share_of_the_way(upcoming.losing_lines),
            "proof": words.proof(trainer),
            "doing": words.doing(trainer),
            "activity": words.activity(trainer),
            "problem": words.problem(trainer),
            "its_rating": round(upcoming.rating),
            "its_margin": words.margin(),
            "your_rating": round(rating),
            "your_margin": words.margin(deviation),
            "button": self._button(),
            "rival_note": self._rival_note(upcoming),
            "is_chosen": trainer.store.chosen is not None,
        }

    def _button(self) -> str:
        if self.trainer.continuous:
            return _("Pause")
        return _("Train") if self.trainer.unbeatable_at is None else _("Train on")

    def _generation(self) -> int:
        chosen = self.trainer.store.chosen
        return chosen.generation if chosen else self.trainer.generation

    def _news(self) -> str:
        proof, upcoming = words.proof(self.trainer), self.upcoming
        if proof or not upcoming:
            return sentence(proof)
        lines = words.lines_count(upcoming.losing_lines)
        return _("Generation {n} has {lines}.", n=self._generation(), lines=lines)

    def _rival_note(self, upcoming: AuditedChampion) -> str:
        playing, is_chosen = self.playing, self.trainer.store.chosen is not None
        if playing is None or playing is upcoming or self.app.home.is_over:
            return _("You are playing {network}.", network=words.name_of(upcoming)) * is_chosen
        return paragraph(
            _("This game is still against {network}.", network=words.name_of(playing)),
            _("Next comes {network}.", network=words.name_of(upcoming)) * is_chosen,
        )
