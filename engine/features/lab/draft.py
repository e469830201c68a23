"""Changes to the training settings. Harmless ones apply at once; the rest wait as a draft."""

from engine.features.training import MAX_WORKERS
from engine.players import ALGORITHM_TITLES, ALGORITHMS
from engine.players.training_settings import (
    CHOICES,
    LIMITS,
    PRESETS,
    RESTARTING,
    checked,
    preset_of,
)
from engine.text import _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel
    from engine.features.training.trainer import Trainer
    from engine.messages import TrainingSettings

_MAX_DIGITS = 20


class Draft:
    def __init__(self, trainer: "Trainer") -> None:
        self._trainer = trainer
        self.discard()

    def shown(self) -> "TrainingSettings":
        """The settings as the form should have them."""
        return dict(self._trainer.settings(), **self._pending)

    def edit(self, name: str, text: str) -> None:
        """If the value will not do, nothing changes and `problem` says why."""
        self.problem, self._edited, text = "", name, text.strip()
        is_whole = 0 < len(text) < _MAX_DIGITS and not text.strip("0123456789")
        change = (
            PRESETS.get(text, {}) if name == "preset" else {name: int(text) if is_whole else text}
        )
        try:
            if name != "workers" or change[name] not in range(MAX_WORKERS + 1):
                checked(change, self.shown())
        except ValueError as error:
            self.problem = paragraph(sentence(str(error)), _("Nothing was changed."))
            return
        if name in RESTARTING or name == "algorithm":
            self._pending.update(change)
        else:
            self._trainer.preferences.change(change)

    def discard(self) -> None:
        self._pending: "TrainingSettings" = {}
        self.problem = self._edited = ""

    def panel(self) -> "Panel":
        panel, workers = self.shown(), self._trainer.automatic_workers
        for name, (low, high) in LIMITS.items():
            panel[name + "_min"], panel[name + "_max"] = low, high
        panel.update({"is_" + name: name == panel["algorithm"] for name in ALGORITHMS})
        panel.update(
            preset=preset_of(panel) or "custom",
            workers=self._trainer.preferences.workers(),
            automatic=ngettext("{count} worker", "{count} workers", workers),
            activations=[{"name": name} for name in CHOICES["activation"]],
            problem=self.problem,
            edited=self._edited * bool(self.problem),
            restart_warning=self.restart_warning(),
            switch_warning=self.switch_warning(),
        )
        return panel

    def restart_warning(self) -> str:
        """What confirming will do, or nothing if there is nothing to confirm."""
        current, shown = self._trainer.settings(), self.shown()
        if all(shown[name] == current[name] for name in RESTARTING):
            return ""
        text = _(
            "This starts {algorithm} again, with {population} networks, seed {seed} and the "
            "activation {activation}.",
            **dict(shown, algorithm=ALGORITHM_TITLES[self._trainer.algorithm]),
        )
        return paragraph(text, self.loss_warning())

    def loss_warning(self) -> str:
        lost = ngettext(
            "Its {count} generation of training and its champions are erased.",
            "Its {count} generations of training and its champions are erased.",
            self._trainer.generation,
        )
        kept = _("Your rating and the other algorithms are kept.")
        return paragraph(lost * bool(self._trainer.generation), kept)

    def switch_warning(self) -> str:
        current, target = self._trainer.algorithm, self.shown()["algorithm"]
        if target == current:
            return ""
        saved, title = self._trainer.store.runs.get(target), ALGORITHM_TITLES[target]
        if saved and saved.summary:
            n = saved.summary.generation
            start = _("{algorithm} resumes at generation {n}.", algorithm=title, n=n)
        else:
            start = _("{algorithm} starts from an untrained network.", algorithm=title)
        kept = _("{algorithm} is saved as it stands.", algorithm=ALGORITHM_TITLES[current])
        return paragraph(kept, start, _("You can switch back at any time."))
