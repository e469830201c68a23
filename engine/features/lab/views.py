"""Gathers what each of the lab's views shows, asking the coordinator for what only it knows.

Each picture is drawn in a turn of its own, and its module is imported only when it is first needed,
so that the page stays fluid while training goes on.
"""

from engine.app.effects import Sleep
from engine.features.lab.champions import champions_panel
from engine.features.lab.pictures.comparison import comparison_chart
from engine.features.lab.probe import Probe, probe_panel
from engine.features.lab.series import learner_series, run_series
from engine.players import ALGORITHM_TITLES, ALGORITHMS, LEARNT_GAMES, run_name
from engine.players.champion import write_champion
from engine.rules.catalog import game_from_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.view import View
    from engine.features.lab.panels import ChampionTiles, FigureName, Figures, ProbeBoard
    from engine.features.lab.pictures.figure import Figure
    from engine.features.learners.feature import Learners
    from engine.features.training.feature import Training
    from engine.features.training.imports import Imports
    from engine.features.training.run_store import RunStore
    from engine.features.training.trainer import Trainer
    from engine.messages import History, SubstratePicture

_POINTS = 48
_SUBSTRATE_LINKS = 45  # more would hide the neurons


class Views:
    def __init__(
        self,
        training: "Training",
        trainer: "Trainer",
        runs: "RunStore",
        imports: "Imports",
        probe: Probe,
        learners: "Learners",
    ) -> None:
        self._training, self._trainer, self._runs = training, trainer, runs
        self._imports, self._probe, self._learners = imports, probe, learners
        self.figures: "Figures" = {}
        self._probe_panel: "ProbeBoard | None" = None
        self._champions_panel: "ChampionTiles | None" = None
        self._compares_by_time, self._pattern_cell = False, 4
        self._histories: "dict[str, tuple[object, History | None]]" = {}
        self._substrate_of: object = None

    def fill(self, view: "View") -> None:
        view.panels["figures"] = dict(self.figures)
        if self._probe_panel:
            view.panels["probe"] = self._probe_panel
        if self._champions_panel:
            view.panels["champions"] = self._champions_panel

    def choose(self, name: str, value: str) -> None:
        if name == "compare-by":
            self._compares_by_time = value == "seconds"
        elif name == "pattern-cell":
            self._pattern_cell = int(value)

    async def update(self, view: str) -> None:
        """Draws what that view shows. Raises ValueError with the cause."""
        drawers = {
            "progress": self._progress,
            "network": self._network,
            "champions": self._champions,
            "algorithms": self._algorithms,
            "rating": self._rating,
        }
        if view in drawers:
            await drawers[view]()

    async def _progress(self) -> None:
        from engine.features.lab.pictures import charts, losses

        latest = self._training.upcoming
        if latest and latest.generation and not latest.losing_openings:
            report = await self._trainer.ask.audit({"file": write_champion(latest.champion)})
            latest.losing_openings = report["losing_openings"]
        openings = latest and latest.losing_openings
        names_squares = not self._probe.hides_squares(latest)
        await self._draw("losses", losses.losses_figure, openings, names_squares)
        history = await self._history(self._trainer.name)
        await self._draw("lines", charts.losing_lines_chart, history, self._training.first)
        await self._draw("fitness", charts.fitness_chart, history)
        await self._draw("species", charts.species_chart, history)

    async def _algorithms(self) -> None:
        trainer, series = self._trainer, []
        for name in [run_name(game, each) for game in LEARNT_GAMES for each in ALGORITHMS]:
            if name != trainer.name:
                await self._runs.load(name)
        for algorithm in ALGORITHMS:
            try:
                history = await self._history(run_name(trainer.game, algorithm))
            except ValueError:
                continue  # one damaged run does not spoil the chart
            if history:
                series.append(run_series(ALGORITHM_TITLES[algorithm], history, trainer.game))
        for pupil in self._learners.trained(game_from_key(trainer.game)):
            series.append(learner_series(pupil.title, await pupil.audited()))
        await self._draw("comparison", comparison_chart, series, self._compares_by_time, True)

    async def _rating(self) -> None:
        from engine.features.lab.pictures import charts

        await self._draw("rating", charts.rating_chart, self._training.rating.matches())

    async def _network(self) -> None:
        from engine.features.lab.pictures import network

        if not self._training.upcoming:
            return
        shown, match = self._probe.shown(self._training.upcoming)
        self.draw_probe()
        await self._draw("network", network.Drawing(shown.champion.network).figure, match)
        if self._substrate_of == (shown, self._pattern_cell):
            return

        from engine.features.lab.pictures import substrate

        algorithm, cell = self._trainer.algorithm, self._pattern_cell
        picture: "SubstratePicture | None" = None
        is_of_run = shown.generation and shown.champion.algorithm == algorithm
        if algorithm != "neat" and is_of_run and not shown.imported:
            try:
                picture = await self._trainer.ask_of_run.substrate(
                    {"generation": shown.generation, "links": _SUBSTRATE_LINKS, "cell": cell}
                )
            except ValueError:
                pass  # its genome has been pruned from the run, so only its network is left
        await self._draw("substrate", substrate.substrate_figure, picture)
        await self._draw("pattern", substrate.pattern_figure, picture)
        has_quadtree, has_graph = algorithm != "hyperneat", algorithm == "des-hyperneat"
        await self._draw("quadtree", substrate.quadtree_figure, picture if has_quadtree else None)
        await self._draw("graph", substrate.graph_figure, picture if has_graph else None)
        self._substrate_of = (shown, cell)

    def draw_probe(self) -> None:
        if upcoming := self._training.upcoming:
            shown, match = self._probe.shown(upcoming)
            self._probe_panel = probe_panel(shown, match, shown is not upcoming)

    async def _champions(self) -> None:
        upcoming = self._training.upcoming
        if not upcoming:
            return
        await self._imports.load()
        if not (self._champions_panel and self._trainer.generation):
            self._champions_panel = champions_panel(self._imports, upcoming, [])
        if self._trainer.generation:
            kept = (await self._trainer.ask_of_run.champions({}))["champions"]
            self._champions_panel = champions_panel(self._imports, upcoming, kept)

    async def _draw(
        self, name: "FigureName", draw: "Callable[..., Figure]", subject: object, *details: object
    ) -> None:
        await Sleep(0)
        self.figures[name] = draw(subject, *details) if subject else None

    async def _history(self, run: str) -> "History | None":
        saved = self._runs.runs.get(run)
        if not saved or saved.population is None or saved.fault:
            return None
        if self._histories.get(run, (None,))[0] is not saved:
            history = await self._trainer.ask.history(
                {"snapshot": saved.population, "points": _POINTS}
            )
            self._histories[run] = (saved, history if history["generation"] else None)
        return self._histories[run][1]
