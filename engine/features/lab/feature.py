"""The lab: which view is open, what its controls do, and what it puts on the board."""

from engine.app.effects import Confirm, Download, ReadFile, Sleep
from engine.app.feature import Feature
from engine.app.help import with_help
from engine.app.tasks import Job
from engine.app.view import choices
from engine.features.lab.draft import Draft
from engine.features.lab.heat import heat_notes
from engine.features.lab.lesson import Lesson
from engine.features.lab.views import Views
from engine.features.training import name_of
from engine.players import ALGORITHM_TITLES
from engine.players.audited import AuditedChampion
from engine.players.champion import MAX_BYTES, write_champion
from engine.players.training_settings import RESTARTING
from engine.rating.anchors import ANCHORS
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import Note, View
    from engine.features.training.feature import Training

_REDRAW_SECONDS = 1.2  # during training, which waits while the coordinator answers the lab
_VIEWS = (
    ("progress", N_("Progress")),
    ("network", N_("Network")),
    ("algorithms", N_("Algorithms")),
    ("champions", N_("Champions")),
    ("rating", N_("Your rating")),
    ("settings", N_("Settings")),
)


class Lab(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._training: "Training" = app.feature("training")
        self._trainer = self._training.trainer
        self._views, self._draft = Views(self._training), Draft(self._trainer)
        self._choices = {"compare-by": "generation", "pattern-cell": "4"}
        self._drawing = Job(app.start)
        self._problem = self._champion_problem = ""
        self._awaits_lesson = False  # that the address named, until the champion has been read
        self._heated_game: "str | None" = None
        self._heat: "tuple[object, dict[int, Note]]" = (None, {})

    def follow(self) -> None:
        app, training = self.app, self._training
        if self._awaits_lesson and training.upcoming:
            self._awaits_lesson = False
            if app.navigation.top == "lab":
                self.on_beat()
        if app.navigation.top != "lab" or not self._trainer.saved:
            self._drawing.cancel()
        elif not self._drawing.is_running:
            # Whatever the pictures depend on.
            subject = (
                self._trainer.saved,
                training.upcoming,
                app.home.match,
                training.rating.current(),
            )
            self._drawing.follow(subject, self._draw)

    def fill(self, view: "View") -> None:
        app, trainer, playing = self.app, self._trainer, self._training.playing
        if app.mode is app.home and app.home.game_id == self._heated_game and playing:
            if self._heat[0] != (playing, view.match):
                self._heat = (
                    (playing, view.match),
                    heat_notes(playing.champion.network, view.match),
                )
            view.notes.update({c: n for c, n in self._heat[1].items() if c not in view.notes})
            view.panels["heat"] = {}
        if app.navigation.top != "lab":
            return
        shown = self._shown
        is_starting = trainer.pool.coordinator.started < 1 and trainer.has_queries
        view.panels["lab"] = {
            "views": choices("lab-view", [(name, _(label)) for name, label in _VIEWS], shown),
            "wait": _("Starting the lab…") if is_starting else "",
            "problem": self._problem,
            "champion_problem": self._champion_problem,
            "scale": _(
                "A random mover is rated {random}, one that wins or blocks {blocker}, "
                "and a perfect one {minimax}.",
                **ANCHORS["classic"],
            ),
        }
        view.panels["lab-" + shown] = self._views.champions_panel if shown == "champions" else {}
        view.panels["figures"] = dict(self._views.figures)
        if shown in ("settings", "algorithms"):
            view.panels["draft"] = self._draft.panel()

    def open_link(self, address: "Address") -> None:
        view = address.query.get("view", "").strip().lower()
        if view == Lesson.view:
            self._awaits_lesson = True
        else:
            self.on_choose("lab-view", view)

    def on_choose(self, name: str, value: str) -> None:
        if name == "lab-view":
            self.app.navigation.views["lab"] = value * (value in dict(_VIEWS[1:]))
        else:
            self._choices[name] = value
        self._drawing.cancel()

    @property
    def _shown(self) -> str:
        return self.app.navigation.views.get("lab") or _VIEWS[0][0]

    async def _draw(self) -> None:
        await Sleep(0)
        try:
            await getattr(self._views, self._shown)(self._choices)
            self._problem = ""
        except ValueError as error:
            self._problem = _("This could not be shown: {cause}.", cause=error)
        if self._trainer.is_training:
            await Sleep(_REDRAW_SECONDS)

    # On the board.

    def on_beat(self) -> None:
        champion = self._training.upcoming
        if champion and champion.losing_lines:
            lesson = Lesson(self.app, champion)
            self.app.show(lesson)
            self.app.say(lesson.recipe)
            self.app.go_to_board("replay-line")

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

    def _go_to_game(self) -> None:
        """The player's own, against the network."""
        app = self.app
        if not app.home.settings.opponent.has_algorithms:
            app.use(app.home.settings.changed(opponent="evolving"))
        app.show(app.home)

    def on_hide_heat(self) -> None:
        self._heated_game = None

    # Champions.

    async def on_play(self, generation: str) -> None:
        latest, request = self._training.latest, {"generation": int(generation)}
        try:
            if latest and latest.generation == int(generation) > 0:
                self._seat(None)
            else:
                self._seat(
                    AuditedChampion(await self._trainer.ask("champion", request, of_run=True))
                )
        except ValueError as error:
            self._complain(_("That champion cannot be played: {cause}.", cause=error))

    def on_export(self) -> None:
        audited = self._training.upcoming
        if audited:
            champion = audited.champion
            name = f"champion-{champion.algorithm}-generation-{champion.generation}.json"
            self.app.emit(Download(name, write_champion(champion)))
            self.app.say(_("Exported as {name}.", name=name))

    async def on_import(self, file: object) -> None:
        self._champion_problem = ""
        try:
            report = await self._trainer.ask("audit", {"file": await ReadFile(file, MAX_BYTES)})
            self._seat(AuditedChampion(report, imported=True))
        except ValueError as error:
            self._complain(_("That file was not imported: {cause}.", cause=error))

    def _seat(self, champion: "AuditedChampion | None") -> None:
        app, training = self.app, self._training
        self._champion_problem = ""
        training.choose(champion)
        if not (app.navigation.screen == "lab" and training.upcoming):
            return  # the player has gone elsewhere meanwhile
        self._go_to_game()
        home = app.home
        if home.is_over or (home.match.moves and not home.match.has_moved(home.side or "X")):
            home.on_new_game()
        if training.playing is training.upcoming:
            app.notify(_("You now play {network}.", network=name_of(training.upcoming)))
        else:
            app.notify(_("Next you play {network}.", network=name_of(training.upcoming)))
        app.go_to_board()

    def _complain(self, problem: str) -> None:
        self._champion_problem = problem
        self.app.say(problem)

    # Settings.

    def on_edit(self, name: str, text: str) -> None:
        draft = self._draft
        draft.edit(name, text)
        warning = draft.switch_warning() if name == "algorithm" else draft.restart_warning()
        self.app.say(draft.problem or warning)

    def on_discard(self) -> None:
        self._draft.discard()
        self.app.say(_("Nothing was changed."))

    def on_switch(self) -> None:
        algorithm = self._draft.shown()["algorithm"]
        self._draft.discard()
        self._training.choose(None)
        self.app.use(self.app.home.settings.changed(algorithm=algorithm))
        self.app.say(_("Switched to {algorithm}.", algorithm=ALGORITHM_TITLES[algorithm]))

    def on_restart(self) -> None:
        shown = self._draft.shown()
        self._trainer.preferences.change({name: shown[name] for name in RESTARTING})
        self._draft.discard()
        self._reset()

    async def on_reset(self) -> None:
        title = _("Reset {algorithm}?", algorithm=ALGORITHM_TITLES[self._trainer.algorithm])
        text = paragraph(_("It goes back to an untrained network."), self._draft.loss_warning())
        if await Confirm(title, text, _("Reset")):
            self._reset()

    async def on_reset_rating(self) -> None:
        text = _("Your rating and your match history are erased. The networks are kept.")
        if await Confirm(_("Reset your rating?"), text, _("Reset rating")):
            self._training.rating.reset()
            self.app.say(_("Your rating is reset."))

    def _reset(self) -> None:
        self._training.reset()
        is_newer = self._trainer.saved and self._trainer.saved.is_newer
        self.app.say(
            _("It is left untouched.")
            if is_newer
            else _("Started again from an untrained network.")
        )
