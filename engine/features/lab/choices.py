"""What the controls of Settings do, and the choice of a game and an algorithm."""

from engine.app.effects import Confirm
from engine.features.chooser import choose_game
from engine.features.lab.draft import Draft
from engine.players import LEARNT_GAMES
from engine.players.records import run_title
from engine.players.training_settings import RESTARTING, objection
from engine.rules.catalog import game_from_key
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.training.feature import Training
    from engine.features.training.plan import TrainingPlan
    from engine.features.training.trainer import Trainer


class Choices:
    def __init__(self, training: "Training", trainer: "Trainer", plan: "TrainingPlan") -> None:
        self.app, self.training, self._trainer = training.app, training, trainer
        self._plan = plan
        self._last_draft = Draft(self.app, self._trainer, self._plan)

    @property
    def draft(self) -> Draft:
        if self._last_draft.run != self._trainer.name:
            self._last_draft = Draft(self.app, self._trainer, self._plan)
        return self._last_draft

    def fill(self, view: "View", shown: str) -> None:
        if shown == "settings":
            view.panels["draft"] = self.draft.settings_panel()

    def on_edit(self, name: str, text: str) -> None:
        before = self.draft.warning()
        self.draft.form.edit(name, text)
        if self.draft.warning() != before:  # and not at every key
            self.app.say(self.draft.warning())

    def on_discard(self) -> None:
        self.draft.form.replace({}, _("Nothing was changed."))

    async def on_apply(self) -> None:
        draft, form = self.draft, self.draft.form
        if form.problem[1]:
            self.app.say(form.problem[1])
            return
        restarts, values = draft.restarts, form.values
        saved = self._trainer.saved
        if restarts and saved and (saved.stamp or saved.population is not None):
            is_agreed = await Confirm(_("Start again?"), draft.restart_warning(), _("Start again"))
            if not (is_agreed and draft is self.draft):
                return
        kept = {name: values[name] for name in RESTARTING}  # which only the old population knew
        changes = form.changes
        form.replace({})
        before = {name: form.values[name] for name in changes}
        self._plan.change(draft.run, dict(kept, **changes))
        if restarts:
            self._reset()
        else:
            self.app.notify(
                _("Settings applied."), undo=lambda: self._plan.change(draft.run, before)
            )

    async def on_choose_game(self) -> None:
        game, among = game_from_key(self._trainer.game), list(map(game_from_key, LEARNT_GAMES))
        await choose_game(
            self.app, "lab-game", game, lambda key: self.on_switch("game", key), among
        )

    def on_switch(self, name: str, value: str) -> None:
        """To another run. Each is kept as it stands, so there is nothing to confirm."""
        settings, run = self.app.home.settings, self._trainer
        target = dict({"game": run.game, "algorithm": run.algorithm}, **{name: value})
        if objection(name, value):
            return
        if target["game"] != run.game:
            settings = settings.with_game(game_from_key(value))
        self.training.choose(None)
        self.app.use(settings.changed(algorithm=target["algorithm"]))
        self.app.say(_("Switched to {run}.", run=run_title(**target)))

    async def on_reset(self) -> None:
        title = _("Reset {run}?", run=run_title(self._trainer.game, self._trainer.algorithm))
        text = paragraph(_("It goes back to an untrained network."), self.draft.loss_warning())
        if await Confirm(title, text, _("Reset")):
            self._reset()

    async def on_reset_rating(self) -> None:
        text = _("Your rating and your match history are erased. The networks are kept.")
        if await Confirm(_("Reset your rating?"), text, _("Reset rating")):
            self.training.rating.reset()
            self.app.acknowledge(_("Your rating is reset."))

    def _reset(self) -> None:
        self.training.reset()
        is_newer = self._trainer.saved and self._trainer.saved.is_newer
        self.app.acknowledge(
            _("It is left untouched.")
            if is_newer
            else _("Started again from an untrained network.")
        )
