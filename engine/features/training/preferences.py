"""The player's training settings, and the generations that finished games have earned."""

from engine.app.saves import Saves
from engine.documents import is_whole
from engine.features.training.pool import MAX_WORKERS
from engine.players.champion import MAX_GENERATION
from engine.players.training_settings import DEFAULTS, GAUNTLET, objection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.messages import TrainingSettings

ITEM = "training"


class Preferences:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def settings(self, algorithm: str) -> "TrainingSettings":
        """The settings for a new population: the defaults, with every sound saved value."""
        settings = dict(DEFAULTS)
        for name, value in self._saves.get(ITEM).items():
            if name in DEFAULTS and objection(name, value):
                self._saves.report_damage()
            elif name in DEFAULTS:
                settings[name] = value
        if not any(settings[name] for name in GAUNTLET):
            self._saves.report_damage()
            settings.update({name: DEFAULTS[name] for name in GAUNTLET})
        settings["algorithm"] = algorithm
        return settings

    def change(self, changes: "TrainingSettings") -> None:
        self._saves.update(ITEM, changes)

    def workers(self) -> int:
        """0 is automatic."""
        return self._count("workers", MAX_WORKERS)

    def due(self, algorithm: str) -> int:
        """The generation to reach. It is saved, so that a reload loses no game's training."""
        return self._count("due/" + algorithm, MAX_GENERATION)

    def set_due(self, algorithm: str, generation: int) -> None:
        self.change({"due/" + algorithm: generation or None})

    def _count(self, name: str, limit: int) -> int:
        count = self._saves.get(ITEM).get(name, 0)
        if is_whole(count, 0, limit):
            return count
        self._saves.report_damage()
        return 0
