"""Changes to the opponent's settings, which wait to be confirmed."""

from engine.features.lab.form import Form
from engine.players.records import run_title
from engine.players.training_settings import RESTARTING
from engine.text import _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.features.lab.panels import SettingsForm
    from engine.features.training.plan import TrainingPlan
    from engine.features.training.trainer import Trainer


class Draft:
    """Of one run, so that nothing typed for it can reach another."""

    def __init__(self, app: "App", trainer: "Trainer", plan: "TrainingPlan") -> None:
        self.run = trainer.name
        self.form = Form(
            app, trainer.name, lambda: dict(trainer.settings(), workers=plan.workers())
        )
        self._trainer = trainer

    @property
    def restarts(self) -> bool:
        return any(name in self.form.changes for name in RESTARTING)

    def settings_panel(self) -> "SettingsForm":
        return {
            "title": _("For {run}. The pace is for every run.", run=self._title),
            "simple": self.form.rows("pace", "population"),
            "advanced": self.form.rows("gauntlet", "fitness"),
            "warning": self.warning(),
            "button": _("Start again") if self.restarts else _("Apply"),
        }

    def warning(self) -> str:
        """What confirming will do, or nothing if there is nothing to confirm."""
        if self.form.problem[1] or not self.form.changes:
            return self.form.problem[1]
        if self.restarts:
            return _("These changes need a new population.")
        return _("These changes apply from the next generation.")

    def restart_warning(self) -> str:
        values = self.form.values
        text = _(
            "This starts {run} again, with {population} networks, seed {seed} and the "
            "activation {activation}.",
            run=self._title,
            population=values["population"],
            seed=str(values["seed"]),
            activation=values["activation"],
        )
        return paragraph(text, self.loss_warning())

    def loss_warning(self) -> str:
        lost = ngettext(
            "Its {count} generation of training and its champions are erased.",
            "Its {count} generations of training and its champions are erased.",
            self._trainer.generation,
        )
        kept = _("Your rating and the other runs are kept.")
        return paragraph(lost if self._trainer.generation else "", kept)

    @property
    def _title(self) -> str:
        return run_title(self._trainer.game, self._trainer.algorithm)
