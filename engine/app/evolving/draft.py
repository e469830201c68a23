"""Changes to the training settings. Harmless ones apply at once; the rest wait as a draft."""

from engine.app.evolving.opponent import Opponent
from engine.app.evolving.pool import MAX_WORKERS
from engine.app.evolving.records import TITLES
from engine.app.evolving.words import counted
from engine.app.speech import sentence
from engine.players.training_settings import PRESETS, RESTARTING, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Message

_MAX_DIGITS = 20


class Draft:
    def __init__(self, opponent: Opponent) -> None:
        self._opponent, self._trainer = opponent, opponent.trainer
        self._pending: "Message" = {}
        self.problem = ""

    def shown(self) -> "Message":
        """The settings as the form should have them."""
        settings = self._trainer.settings()
        settings.update(self._pending)
        return settings

    def edit(self, name: str, text: str) -> None:
        """If the value will not do, nothing changes and `problem` says why."""
        self.problem = ""
        if name == "preset":
            self._trainer.preferences.change(PRESETS.get(text, {}))
        elif name == "workers":
            if text in [str(count) for count in range(MAX_WORKERS + 1)]:
                self._trainer.preferences.change({name: int(text)})
        else:
            self._edit_setting(name, text.strip())

    def discard(self) -> None:
        self._pending, self.problem = {}, ""

    def restart_warning(self) -> str:
        """What confirming will do, or nothing if there is nothing to confirm."""
        current = self._trainer.settings()
        changes = [
            f"{name} {self._pending[name]} instead of {current[name]}"
            for name in RESTARTING
            if self._pending.get(name, current[name]) != current[name]
        ]
        if not changes:
            return ""
        title = TITLES[self._trainer.algorithm]
        return f"This starts {title} again, with {' and '.join(changes)}. " + self.loss_warning()

    def loss_warning(self) -> str:
        generation = self._trainer.generation
        lost = f"Its {counted(generation, 'generation')} of training and its champions are erased. "
        return (lost if generation else "") + "Your rating and the other algorithms are kept."

    def restart(self) -> None:
        shown = self.shown()
        self._trainer.preferences.change({name: shown[name] for name in RESTARTING})
        self._opponent.reset()
        self.discard()

    def switch_warning(self) -> str:
        trainer = self._trainer
        target = self._pending.get("algorithm", trainer.algorithm)
        if target == trainer.algorithm:
            return ""
        saved = trainer.shelf.runs.get(target)
        start = "starts from an untrained network"
        if saved and saved.progress:
            start = f"resumes at generation {saved.progress.generation}"
        return (
            f"{TITLES[trainer.algorithm]} is saved as it stands, and {TITLES[target]} {start}. "
            "You can switch back at any time."
        )

    def _edit_setting(self, name: str, text: str) -> None:
        is_whole = 0 < len(text) < _MAX_DIGITS and not text.strip("0123456789")
        change = {name: int(text) if is_whole else text}
        try:
            checked(change, self.shown())
        except ValueError as error:
            self.problem = sentence(str(error)) + " Nothing was changed."
            return
        if name in RESTARTING or name == "algorithm":
            self._pending.update(change)
        else:
            self._trainer.preferences.change(change)
