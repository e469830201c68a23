"""The lab: which view is open, when to draw it, and its files."""

from engine.app.effects import Confirm, Download, ScrollTo, Sleep
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.app.view import choices
from engine.features.chooser import game_button
from engine.features.lab.champions import Champions
from engine.features.lab.choices import Choices
from engine.features.lab.on_board import OnBoard
from engine.features.lab.probe import Probe, choice_words
from engine.features.lab.recipe import Recipe
from engine.features.lab.stage.evolution import EvolutionShow
from engine.features.lab.stage.matchboxes import MatchboxShow
from engine.features.lab.stage.q_learning import QShow
from engine.features.lab.stage.stage import Stage
from engine.features.lab.views import Views
from engine.names import file_name
from engine.players.records import run_title
from engine.rating.anchors import ANCHORS
from engine.rules.catalog import game_from_key
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.lab.panels import ChartName, FigureName
    from engine.features.lab.pictures.figure import Figure
    from engine.features.learners.feature import Learners
    from engine.features.play.sharing import Sharing
    from engine.features.training.feature import Training
    from engine.players.audited import AuditedChampion

_REDRAW_SECONDS = 1.2  # during training, which waits while the coordinator answers the lab
# A tab opens on the first of its views. Those of the stage are its learners.
_DETAILS = ("progress", "network", "champions", "algorithms", "rating")
_TRIALS = ("experiments", "settings")
_CODE = ("code",)
_ABOUT = {
    "neat": N_(
        "Evolves the network itself. It starts with no hidden neurons, grows them by guesses where "
        "it loses, and keeps those that help."
    ),
    "hyperneat": N_(
        "Evolves a pattern that paints the weights onto a fixed network shaped like the board. One "
        "mutation changes many weights at once."
    ),
    "es-hyperneat": N_(
        "Lets the pattern decide where the hidden neurons go, too. They appear wherever it has "
        "detail, so the network sets its own size."
    ),
    "des-hyperneat": N_(
        "Evolves several sheets of neurons, and how they connect. Each sheet and each connection "
        "has its own pattern, so the network can grow deep."
    ),
}
_CHARTS: "dict[ChartName, str]" = {
    "lines": N_("Losing lines"),
    "fitness": N_("Fitness"),
    "species": N_("Species"),
    "comparison": N_("Losing lines, by learner"),
    "experiments": N_("Losing lines, by experiment"),
    "rating": N_("Your rating"),
}


class Lab(Feature):
    def __init__(
        self, app: "App", training: "Training", sharing: "Sharing", learners: "Learners"
    ) -> None:
        super().__init__(app)
        self._training, self._trainer, self._seen = training, training.trainer, training.shown
        self._probe = Probe(training, training.shown)
        self._views = Views(
            training, training.trainer, training.runs, training.imports, self._probe, learners
        )
        self._board = OnBoard(training, training.trainer, training.shown)
        self._champions = Champions(self, training, training.trainer, training.imports, self._board)
        self._choices = Choices(training, training.trainer, training.plan)
        evolution = EvolutionShow(training, self._champions, sharing)
        matchboxes, q_learning = MatchboxShow(learners, training), QShow(learners, training)
        self._stage = Stage(app, [evolution, matchboxes, q_learning])
        self.parts = (self._board, self._champions, self._choices, self._stage)
        self.parts += tuple(self._stage.shows)
        self._drawing = Job(app.start)
        self._problem = ""
        self._probed: object = None  # the network whose replies the player has agreed to see

    @property
    def shown(self) -> "str | None":
        """The view on show, if any is."""
        navigation = self.app.navigation
        is_on_show = navigation.top == "lab" and not self.app.is_opening  # on the way to a bot
        return navigation.views.get("lab", "") if is_on_show else None

    def follow(self) -> None:
        app, training = self.app, self._training
        self._board.follow()
        self._champions.follow()
        self._stage.follow(self.shown)
        if not (self.shown in _DETAILS + _TRIALS and self._trainer.saved):
            self._drawing.cancel()
        elif not self._drawing.is_running:
            # Whatever the pictures depend on.
            subject = (
                self._trainer.saved,
                training.upcoming,
                training.changes_elsewhere,
                app.home.match,
                training.rating.current(),
                self._probe.hides_squares(training.upcoming),
            )
            self._drawing.follow(subject, self._draw)

    def fill(self, view: "View") -> None:
        self._board.fill(view)
        trainer, shown = self._trainer, self.shown
        if shown is None:
            return
        is_starting = trainer.started < 1 and trainer.has_queries
        groups = [(self._stage.show.name,), _DETAILS, _TRIALS, _CODE]
        titles = (_("Watch"), _("Details"), _("Experiments"), _("Bots"))
        tab = [group[0] for group in groups if shown in group][0]
        view.panels["lab"] = {
            "tabs": choices("lab-view", [(g[0], title) for g, title in zip(groups, titles)], tab),
            "is_stage": shown in groups[0],
            "is_details": shown in _DETAILS,
            "is_trials": shown in _TRIALS,
            "is_code": shown in _CODE,
            "game": game_button(game_from_key(trainer.game)),
            "algorithm": trainer.algorithm,
            "about_algorithm": _(_ABOUT[trainer.algorithm]),
            "is_progress": shown == "progress",
            "is_network": shown == "network",
            "is_experiments": shown == "experiments",
            "is_champions": shown == "champions",
            "is_algorithms": shown == "algorithms",
            "is_rating": shown == "rating",
            "is_settings": shown == "settings",
            "wait": _("Starting the lab…") if is_starting else "",
            "problem": self._problem,
            "hides_squares": self._probe.hides_squares(self._training.upcoming),
            "scale": _(
                "A random mover is rated {random}, one that looks a move ahead {blocker}, "
                "and a perfect one {minimax}.",
                **ANCHORS[trainer.game],
            ),
        }
        self._views.fill(view)
        self._choices.fill(view, shown)
        if shown in groups[0]:
            self._stage.fill(view)

    def show_figure(self, name: "FigureName", figure: "Figure | None") -> None:
        self._views.figures[name] = figure

    def play_against(self, champion: "AuditedChampion") -> None:
        self._champions.play_against(champion)

    def open_link(self, address: "Address") -> None:
        view = address.query.get("view", "").strip().lower()
        if view == Recipe.view:
            self._board.on_beat()
        else:
            self._open_view(view)

    def on_choose(self, name: str, value: str) -> None:
        if name in ("lab-view", "learner"):
            self._open_view(value)
        else:
            self._views.choose(name, value)
            self.redraw()

    def on_unfold(self, view: str) -> None:
        """A drawer has opened, which closes the one before."""
        if self.shown and view != self.shown:
            self._open_view(view)
            self.app.emit(ScrollTo(f"drawer-{view}"))

    def _open_view(self, view: str) -> None:
        known = _DETAILS + _TRIALS + _CODE + tuple([show.name for show in self._stage.shows])
        self.app.navigation.views["lab"] = view if view in known else ""
        self.redraw()

    def redraw(self) -> None:
        self._drawing.cancel()

    async def _draw(self) -> None:
        await Sleep(0)
        self._problem = ""
        if self.shown == "experiments":
            await self.app.load("experiments")
            return
        try:
            await self._views.update(self.shown or "")
        except ValueError as error:
            self._problem = _("This could not be shown: {cause}.", cause=error)
        if self._trainer.is_training:
            await Sleep(_REDRAW_SECONDS)

    async def on_probe(self, action: str) -> None:
        upcoming, probe = self._training.upcoming, self._probe
        if not upcoming:
            return
        champion = probe.shown(upcoming)[0]
        was_hidden = self._probe.hides_squares(champion)
        # It asks at any square: asking only at one that loses would give that square away.
        if was_hidden and champion is not self._probed:
            text = _("If it shows you a move that loses, a win over this network becomes practice.")
            if not await Confirm(_("Try other positions?"), text, _("Try it")):
                return
            self._probed = champion
        refusal = probe.change(upcoming, action)
        self._views.draw_probe()
        self.app.notify(refusal)
        self.app.say("" if refusal else choice_words(*probe.shown(upcoming)))
        if was_hidden and not self._probe.hides_squares(champion):
            self.app.acknowledge(_("That move loses, so a win over this network is now practice."))
        self.redraw()

    def on_name_squares(self) -> None:
        if self._training.upcoming:
            self._seen.add_network(self._training.upcoming)
            self.app.say(_("You have seen how to beat it, so a win is practice."))
            self.redraw()

    def on_svg(self, name: "ChartName") -> None:
        from engine.features.lab.pictures.export import svg_file

        figure, title = self._views.figures.get(name), _(_CHARTS[name])
        if figure:
            self.download(file_name(title, "svg"), svg_file(figure, title), "image/svg+xml")

    async def on_csv(self) -> None:
        title = run_title(self._trainer.game, self._trainer.algorithm)
        try:
            reply = await self._trainer.ask_of_run.csv({})
        except ValueError as error:
            self.app.notify(_("The history could not be exported: {cause}.", cause=error))
        else:
            self.download(file_name(title, "csv"), reply["text"], "text/csv")

    def download(self, name: str, text: str, kind: str) -> None:
        self.app.emit(Download(name, [text], kind))
        self.app.acknowledge(_("Exported as {name}.", name=name))
