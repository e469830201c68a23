"""Which network the player faces, and what each game does to the rating and the training."""

from engine.app.evolving.contender import Contender, untrained
from engine.app.evolving.flow import start
from engine.app.evolving.rating import PlayerRating
from engine.app.evolving.trainer import Trainer
from engine.app.match import Match
from engine.app.scores import outcome_for
from engine.app.session import Session
from engine.app.settings import Settings
from engine.players.perfect import value
from engine.rules.game import other_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Flow


class Opponent:
    def __init__(self, session: Session, trainer: Trainer) -> None:
        self.session, self.trainer = session, trainer
        self.rating = PlayerRating(session.saves)
        self._untrained: "dict[str, Contender]" = {}
        self._seated: "Contender | None" = None  # from its first move to the end of the game
        self._match = session.match
        self._staked = False
        # An address with the other side ends a game before this feature is there to hear of it.
        if self.is_active and not session.at_stake:
            self.rating.forfeit_stake()

    @property
    def is_active(self) -> bool:
        return self.session.settings.opponent == "evolving"

    @property
    def latest(self) -> "Contender | None":
        """The current run's champion. None only while the save is being read."""
        saved, algorithm = self.trainer.saved, self.trainer.algorithm
        if saved is None:
            return None
        if algorithm not in self._untrained:
            self._untrained[algorithm] = untrained(algorithm)
        first, champion = self._untrained[algorithm], saved.champion
        return champion if champion and champion.losing_lines <= first.losing_lines else first

    @property
    def upcoming(self) -> "Contender | None":
        """Who plays the next game."""
        return self.trainer.shelf.chosen or self.latest

    @property
    def playing(self) -> "Contender | None":
        """Who plays the game on the board."""
        return self._seated or self.upcoming

    def choose(self, contender: "Contender | None") -> None:
        """Picks an earlier or imported champion, or with None goes back to the latest."""
        start(self._choose(contender))
        self.trainer.on_change()

    def reset(self) -> None:
        self.choose(None)
        self.trainer.reset()

    def follow(self) -> None:
        """To be called after every event."""
        settings, match = self.session.settings, self.session.match
        if not self.is_active:
            self._seated, self._staked = None, False
            if self.trainer.continuous:
                self.trainer.pause()
            return
        if match is not self._match and not match.has_moved(other_side(settings.side)):
            self._seated = None
        self._match = match
        self.trainer.use(settings.algorithm)
        if self.playing and self._staked != self.session.at_stake:
            self._staked = self.session.at_stake
            self.rating.stake(self.playing if self._staked else None)

    def move(self, settings: Settings, match: Match) -> "int | None":
        contender = self.playing
        if contender is None:
            return None
        if match is self.session.match:
            self._seated = contender
            self.trainer.warm_up()
        return contender.champion.network.move(match.position)

    def finished(self, session: Session) -> None:
        result, contender = session.match.result, self.playing
        if self.is_active and result and contender:
            if not session.practice:
                self.rating.record(contender, outcome_for(session.settings.side, result))
            self.trainer.game_played()

    def forfeited(self, settings: Settings) -> None:
        """Leaving is a loss. Taking help makes the game unrated, unless it was already lost."""
        contender, match = self.playing, self._match
        if settings.opponent != "evolving" or not contender:
            return
        if self.session.settings is settings and self.session.practice:
            for_mover = value(match.game, match.position)
            if (for_mover if match.turn == settings.side else -for_mover) >= 0:
                return
        self.rating.record(contender, "left")

    def _choose(self, contender: "Contender | None") -> "Flow[None]":
        yield from self.trainer.shelf.choose(contender)
        self.trainer.on_change()
