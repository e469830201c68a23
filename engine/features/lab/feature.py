"""The lab: which view is open, what its controls do, and what it puts on the board."""

from engine.app.effects import Confirm, Download, Focus, ReadFile, Sleep
from engine.app.feature import Feature
from engine.app.help import with_help
from engine.app.tasks import Job
from engine.app.view import choices
from engine.features.lab.draft import Draft
from engine.features.lab.heat import heat_notes
from engine.features.lab.lesson import Lesson
from engine.features.lab.views import Views
from engine.features.lab.words import file_name
from engine.features.training import name_of
from engine.players.audited import AuditedChampion
from engine.players.champion import MAX_BYTES, write_champion
from engine.players.records import run_name, run_title
from engine.players.training_settings import RESTARTING, objection
from engine.rating.anchors import ANCHORS
from engine.rules.catalog import game_from_key
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import Note, View
    from engine.features.training.feature import Training
    from engine.rules.game import Game

_REDRAW_SECONDS = 1.2  # during training, which waits while the coordinator answers the lab
_VIEWS = (
    ("progress", N_("Progress")),
    ("network", N_("Network")),
    ("experiments", N_("Experiments")),
    ("champions", N_("Champions")),
    ("algorithms", N_("Algorithms")),
    ("rating", N_("Your rating")),
    ("settings", N_("Settings")),
)
_STILL_LEARNING = N_("It is still learning. The line comes as soon as it has finished.")
_CHARTS = {
    "lines": N_("Losing lines"),
    "fitness": N_("Fitness"),
    "species": N_("Species"),
    "comparison": N_("Losing lines, by algorithm"),
    "experiments": N_("Losing lines, by experiment"),
    "rating": N_("Your rating"),
}


class Lab(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.training: "Training" = app.feature("training")
        self._trainer = self.training.trainer
        self.views, self._last_draft = Views(self.training), Draft(self._trainer)
        self._drawing = Job(app.start)
        self._problem = self._champion_problem = ""
        self._lesson_wanted_at: object = None  # the place, until the next opponent is known
        self._heated_game: "str | None" = None
        self._heat: "tuple[object, dict[int, Note]]" = (None, {})

    @property
    def shown(self) -> str:
        """The view on show, if any is."""
        navigation = self.app.navigation
        return (navigation.views.get("lab") or _VIEWS[0][0]) * (navigation.top == "lab")

    @property
    def _draft(self) -> Draft:
        if self._last_draft.run != self._trainer.name:
            self._last_draft = Draft(self._trainer)
        return self._last_draft

    def follow(self) -> None:
        app, training = self.app, self.training
        self._follow_lesson()
        if not (self.shown and self._trainer.saved):
            self._drawing.cancel()
        elif not self._drawing.is_running:
            # Whatever the pictures depend on.
            subject = (
                self._trainer.saved,
                training.upcoming,
                training.changes_elsewhere,
                app.home.match,
                training.rating.current(),
            )
            self._drawing.follow(subject, self._draw)

    def fill(self, view: "View") -> None:
        app, trainer, playing = self.app, self._trainer, self.training.playing
        if app.mode is app.home and app.home.game_id == self._heated_game and playing:
            if self._heat[0] != (playing, view.match):
                self._heat = (
                    (playing, view.match),
                    heat_notes(playing.champion.network, view.match),
                )
            view.notes.update({c: n for c, n in self._heat[1].items() if c not in view.notes})
            view.panels["heat"] = {}
        shown = self.shown
        if not shown:
            return
        is_starting = trainer.pool.coordinator.started < 1 and trainer.has_queries
        view.panels["lab"] = {
            "views": choices("lab-view", [(name, _(label)) for name, label in _VIEWS], shown),
            "wait": _("Starting the lab…") if is_starting else "",
            "problem": self._problem,
            "champion_problem": self._champion_problem,
            "has_history": bool(trainer.generation),
            "scale": _(
                "A random mover is rated {random}, one that looks a move ahead {blocker}, "
                "and a perfect one {minimax}.",
                **ANCHORS[trainer.game],
            ),
        }
        view.panels["lab-" + shown] = {}
        view.panels["figures"] = dict(self.views.figures)
        view.panels.update(self.views.panels)
        if shown == "settings":
            view.panels["draft"] = self._draft.settings_panel()
        elif shown == "algorithms":
            view.panels["switch"] = self._draft.switch_panel()

    def open_link(self, address: "Address") -> None:
        view = address.query.get("view", "").strip().lower()
        if view == Lesson.view:
            self.on_beat()
        else:
            self.on_choose("lab-view", view)

    def on_choose(self, name: str, value: str) -> None:
        if name == "lab-view":
            self.app.navigation.views["lab"] = value * (value in dict(_VIEWS[1:]))
        else:
            self.views.choices[name] = value
        self._drawing.cancel()

    async def _draw(self) -> None:
        await Sleep(0)
        self._problem = ""
        if self.shown == "experiments":
            await self.app.load("experiments")
            return
        try:
            await getattr(self.views, self.shown)()
        except ValueError as error:
            self._problem = _("This could not be shown: {cause}.", cause=error)
        if self._trainer.is_training:
            await Sleep(_REDRAW_SECONDS)

    def on_probe(self, action: str) -> None:
        upcoming, probe = self.training.upcoming, self.views.probe
        if upcoming:
            refusal = probe.change(upcoming, action)
            self.views.draw_probe()
            self.app.notify(refusal)
            self.app.say(self.views.panels["probe"]["choice"] * (not refusal))
            self._drawing.cancel()

    # Files.

    def on_svg(self, name: str) -> None:
        from engine.features.lab.pictures.export import svg_file

        figure, title = self.views.figures.get(name), _(_CHARTS[name])
        if figure:
            self.download(file_name(title, "svg"), svg_file(figure, title), "image/svg+xml")

    async def on_csv(self) -> None:
        title = run_title(self._trainer.game, self._trainer.algorithm)
        try:
            reply = await self._trainer.ask("csv", {}, of_run=True)
        except ValueError as error:
            self.app.notify(_("The history could not be exported: {cause}.", cause=error))
        else:
            self.download(file_name(title, "csv"), reply["text"], "text/csv")

    def download(self, name: str, text: str, kind: str) -> None:
        self.app.emit(Download(name, text, kind))
        self.app.notify(_("Exported as {name}.", name=name))

    # On the board.

    def on_beat(self) -> None:
        """A line is good only for a network that will stay as it is, so training stops first."""
        if self._trainer.continuous:
            self._trainer.pause()
        if self._trainer.is_training:
            self.app.notify(_(_STILL_LEARNING))
        self._lesson_wanted_at = self._place

    @property
    def _place(self) -> object:
        return self.app.navigation.screen, self.app.mode, self.app.home.match

    def _follow_lesson(self) -> None:
        app, training, lesson = self.app, self.training, self.app.mode
        champion = training.upcoming
        if self._lesson_wanted_at and self._lesson_wanted_at != self._place:
            self._lesson_wanted_at = None
        is_stale = isinstance(lesson, Lesson) and lesson.champion is not champion
        if not (champion and (self._lesson_wanted_at or is_stale)) or self._trainer.is_training:
            return
        self._lesson_wanted_at = None
        app.withdraw(_(_STILL_LEARNING))
        if not champion.losing_lines:
            if is_stale:
                app.navigation.back()
            app.notify(_("Nothing beats it: it has no losing line."))
            return
        aside = _("Your game in progress is against an earlier network.")
        lesson = Lesson(app, champion, aside * (training.is_behind and app.home.at_stake))
        app.show(lesson)
        lesson.follow()
        app.say(lesson.recipe)
        app.go_to_board("try-line")

    def on_try(self) -> None:
        """A game in progress is gone back to, never given up."""
        app, lesson = self.app, self.app.mode
        if isinstance(lesson, Lesson):
            app.use(lesson.settings.changed(side=lesson.winner))
            app.notify(_("Finish this game first, or start a new one.") * app.home.at_stake)
            app.notify(lesson.steps)
            app.go_to_board()

    async def on_heat(self) -> None:
        """For this game only: a good network's outputs are hints."""
        app = self.app

        def show() -> None:
            self._heated_game = app.home.game_id
            app.say(_("Each empty square now has the network's output."))
            app.go_to_board("hide-heat")

        self._go_to_game()
        if app.home.is_over:
            app.home.on_new_game()
        await with_help(app, show)

    def on_challenge(self) -> None:
        self._go_to_game()
        self.app.go_to_board()

    def _go_to_game(self, game: "Game | None" = None) -> None:
        """The player's own, against the network."""
        app, game = self.app, game or game_from_key(self._trainer.game)
        if not (app.home.settings.opponent.has_algorithms and app.home.match.game is game):
            app.use(app.home.settings.with_game(game).changed(opponent="evolving"))
        app.show(app.home)

    def on_hide_heat(self) -> None:
        self._heated_game = None

    # Champions.

    async def on_play(self, generation: str) -> None:
        training, request = self.training, {"generation": int(generation)}
        try:
            if training.latest and training.latest.generation == int(generation):
                self.seat(None)
            else:
                self.seat(
                    AuditedChampion(await self._trainer.ask("champion", request, of_run=True))
                )
        except ValueError as error:
            self._complain(_("That champion cannot be played: {cause}.", cause=error))

    def on_play_import(self, name: str) -> None:
        if name in self.training.imports.kept:
            self.seat(self.training.imports.kept[name])

    async def on_delete_import(self, name: str) -> None:
        training, champion = self.training, self.training.imports.kept.get(name)
        text = _("It is removed from this device. The file that it came from is not.")
        if champion and await Confirm(_("Delete this champion?"), text, _("Delete")):
            if training.is_chosen(champion):
                training.choose(None)
            await training.imports.delete(name)
            self.app.emit(Focus("import-champion"))
            self._drawing.cancel()

    def on_export(self) -> None:
        audited = self.training.upcoming
        if audited:
            run = run_name(audited.game.key, audited.champion.algorithm)
            name = f"champion-{run}-generation-{audited.generation}.json"
            self.download(name, write_champion(audited.champion), "application/json")

    async def on_import(self, file: object) -> None:
        self._champion_problem = ""
        try:
            report = await self._trainer.ask("audit", {"file": await ReadFile(file, MAX_BYTES)})
            champion = AuditedChampion(report, imported=True)
            await self.training.imports.keep(champion)
            self.seat(champion)
        except ValueError as error:
            self._complain(_("That file was not imported: {cause}.", cause=error))

    def seat(self, champion: "AuditedChampion | None") -> None:
        """Makes it the opponent, at its own game. None is the run's latest."""
        app, training = self.app, self.training
        self._champion_problem = ""
        training.choose(champion)
        champion = champion or training.latest
        if not (app.navigation.screen == "lab" and champion):
            return  # the player has gone elsewhere meanwhile
        self._go_to_game(champion.game)
        if not app.home.at_stake:
            app.home.restart()
        text = (
            N_("Next you play {network}.") if app.home.at_stake else N_("You now play {network}.")
        )
        app.notify(_(text, network=name_of(champion)))
        app.go_to_board()

    def _complain(self, problem: str) -> None:
        self._champion_problem = problem
        self.app.say(problem)

    # Settings.

    def on_edit(self, name: str, text: str) -> None:
        self._draft.form.edit(name, text)
        self.app.say(self._draft.warning())

    def on_discard(self) -> None:
        self._draft.form.discard()
        self.app.say(_("Nothing was changed."))

    def on_apply(self) -> None:
        draft, form = self._draft, self._draft.form
        if form.problem[1]:
            self.app.say(form.problem[1])
            return
        restarts, values = draft.restarts, form.values
        kept = {name: values[name] for name in RESTARTING}  # which only the old population knew
        self._trainer.preferences.change(draft.run, dict(kept, **form.changes))
        form.discard()
        self._reset() if restarts else self.app.notify(_("Settings applied."))

    def on_aim(self, name: str, value: str) -> None:
        """At another run, until the switch is confirmed."""
        name = "game" if name == "lab-game" else name
        if not objection(name, value):
            self._draft.target[name] = value
            self.app.say(self._draft.switch_warning())

    def on_stay(self) -> None:
        self._draft.target = {"game": self._trainer.game, "algorithm": self._trainer.algorithm}
        self.app.say(_("Nothing was changed."))

    def on_switch(self) -> None:
        target, settings = self._draft.target, self.app.home.settings
        if target["game"] != self._trainer.game:
            settings = settings.with_game(game_from_key(target["game"])).changed(
                opponent="evolving"
            )
        self.training.choose(None)
        self.app.use(settings.changed(algorithm=target["algorithm"]))
        self.app.say(_("Switched to {run}.", run=run_title(**target)))

    async def on_reset(self) -> None:
        title = _("Reset {run}?", run=run_title(self._trainer.game, self._trainer.algorithm))
        text = paragraph(_("It goes back to an untrained network."), self._draft.loss_warning())
        if await Confirm(title, text, _("Reset")):
            self._reset()

    async def on_reset_rating(self) -> None:
        text = _("Your rating and your match history are erased. The networks are kept.")
        if await Confirm(_("Reset your rating?"), text, _("Reset rating")):
            self.training.rating.reset()
            self.app.say(_("Your rating is reset."))

    def _reset(self) -> None:
        self.training.reset()
        is_newer = self._trainer.saved and self._trainer.saved.is_newer
        self.app.say(
            _("It is left untouched.")
            if is_newer
            else _("Started again from an untrained network.")
        )
