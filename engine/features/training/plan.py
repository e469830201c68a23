"""What training is to do: its settings, the wins to learn from, and the generations due."""

from engine.app.saves.fields import Fields
from engine.app.saves.items import Saves
from engine.features.training.pool import MAX_WORKERS
from engine.players import run_name
from engine.players.champion import MAX_GENERATION
from engine.players.training_settings import DEFAULTS, GAUNTLET, objection
from engine.rules.game import Game, MoveError
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.messages import TrainingSettings

ITEM = "training"
PACE = ("generations_per_game", "workers")
MAX_WINS = 8


class TrainingPlan:
    """A `run` is a name from `run_name`."""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def settings(self, game: str, algorithm: str) -> "TrainingSettings":
        """For a new population: the defaults, then sound values for every run, then its own."""
        item = self._saves.read(ITEM)
        own = item.part("settings/" + run_name(game, algorithm))
        settings = {
            name: _setting(own, name, _setting(item, name, usual))
            for name, usual in DEFAULTS.items()
        }
        if not any(settings[name] for name in GAUNTLET):
            self._saves.report_damage()
            settings.update({name: DEFAULTS[name] for name in GAUNTLET})
        return dict(settings, game=game, algorithm=algorithm)

    def change(self, run: str, changes: "TrainingSettings") -> None:
        """The pace is the device's. Every other setting is this run's alone."""
        own = dict(self._saves.read(ITEM).part("settings/" + run).saved, **changes)
        shared = {name: own.pop(name) for name in PACE if name in own}
        shared["settings/" + run] = own or None
        self._saves.update(ITEM, shared)

    def workers(self) -> int:
        """0 is automatic."""
        return self._saves.read(ITEM).whole("workers", MAX_WORKERS)

    def due(self, run: str) -> int:
        """The generation to reach. It is saved, so that a reload loses no game's training."""
        return self._saves.read(ITEM).whole("due/" + run, MAX_GENERATION)

    def set_due(self, run: str, generation: int) -> None:
        self._saves.update(ITEM, {"due/" + run: generation or None})

    def wins(self, run: str, game: Game) -> "list[Match]":
        """The player's latest over that run's champions, oldest first."""
        texts = self._saves.read(ITEM).rows("wins/" + run, lambda text: _is_win(game, text))
        return [Match(game, parse_moves(game, text)) for text in texts[-MAX_WINS:]]

    def add_win(self, run: str, won: Match) -> None:
        wins = [match for match in self.wins(run, won.game) if match.key != won.key] + [won]
        texts = [format_moves(match.game, match.moves) for match in wins[-MAX_WINS:]]
        self._saves.update(ITEM, {"wins/" + run: texts})

    def forget(self, run: str) -> None:
        self._saves.update(ITEM, {"wins/" + run: None})


def _setting(saved: Fields, name: str, default: object) -> object:
    return saved.value(name, lambda value: not objection(name, value), default)


def _is_win(game: Game, text: object) -> bool:
    try:
        return isinstance(text, str) and Match(game, parse_moves(game, text)).result in ("X", "O")
    except MoveError:
        return False
