"""Gathers what each of the lab's views shows, asking the coordinator for what only it knows.

Each picture is drawn in a turn of its own, and its module is imported only when it is first needed,
so that the page stays fluid while training goes on.
"""

from engine.app.effects import Sleep
from engine.features.lab.words import percent
from engine.features.training import lines_count, name_of, share_of_the_way
from engine.players import ALGORITHMS
from engine.players.champion import write_champion
from engine.rules.catalog import make_game
from engine.rules.match import Match, side_to_move
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.view import Panel
    from engine.features.lab.pictures.figure import Figure
    from engine.features.training.feature import Training
    from engine.messages import AuditSummary, History, NetworkPicture, SubstratePicture

_POINTS = 48
_LINKS = 90
_SUBSTRATE_LINKS = 45  # fewer, or they would hide the neurons


class Views:
    """Each method that is named for a view brings `figures` or `champions` up to date.

    They raise ValueError with the cause.
    """

    def __init__(self, training: "Training") -> None:
        self.figures: "dict[str, Figure | None]" = {}
        self.champions_panel: "Panel" = {"audit": "", "tiles": []}
        self._training, self._trainer = training, training.trainer
        self._histories: "dict[str, tuple[object, History | None]]" = {}

    async def progress(self, choices: "dict[str, str]") -> None:
        from engine.features.lab.pictures import charts

        history = await self._history(self._trainer.algorithm)
        await self._draw("lines", charts.losing_lines_chart, history)
        await self._draw("fitness", charts.fitness_chart, history)
        await self._draw("species", charts.species_chart, history)

    async def algorithms(self, choices: "dict[str, str]") -> None:
        from engine.features.lab.pictures import charts

        histories = {}
        for algorithm in ALGORITHMS:
            if algorithm != self._trainer.algorithm:
                await self._trainer.store.load(algorithm)
        for algorithm in ALGORITHMS:
            try:
                history = await self._history(algorithm)
            except ValueError:
                continue  # one damaged run does not spoil the chart
            if history:
                histories[algorithm] = history
        by_time = choices["compare-by"] == "seconds"
        await self._draw("comparison", charts.comparison_chart, histories, by_time)

    async def rating(self, choices: "dict[str, str]") -> None:
        from engine.features.lab.pictures import charts

        await self._draw("rating", charts.rating_chart, self._training.rating.matches())

    async def network(self, choices: "dict[str, str]") -> None:
        from engine.features.lab.pictures import network

        shown, playing = self._training.upcoming, self._training.playing
        if not (shown and playing):
            return
        # The position of the network's latest move, which gives the player no hint.
        home = self._training.app.home
        turns = [n for n in range(len(home.match.moves)) if side_to_move(n) != home.side]
        is_its_game = turns and home.settings.opponent.has_algorithms
        match = home.match.first(turns[-1]) if is_its_game else Match(make_game("classic"))
        judge = (playing if match.moves else shown).champion.network
        await self._draw("outputs", network.outputs_figure, judge, match)
        request = {"file": write_champion(shown.champion), "links": _LINKS}
        whole: "NetworkPicture" = await self._trainer.ask("network", request)
        await self._draw("network", network.network_figure, whole)

        from engine.features.lab.pictures import substrate

        algorithm = self._trainer.algorithm
        picture: "SubstratePicture | None" = None
        is_of_run = shown.generation and shown.champion.algorithm == algorithm
        if algorithm != "neat" and is_of_run and not shown.imported:
            cell = int(choices["pattern-cell"])
            request = {"generation": shown.generation, "links": _SUBSTRATE_LINKS, "cell": cell}
            try:
                picture = await self._trainer.ask("substrate", request, of_run=True)
            except ValueError:
                pass  # its genome has been pruned from the run, so only its network is left
        await self._draw("substrate", substrate.substrate_figure, picture)
        await self._draw("pattern", substrate.pattern_figure, picture)
        await self._draw(
            "quadtree", substrate.quadtree_figure, algorithm != "hyperneat" and picture
        )
        await self._draw("graph", substrate.graph_figure, algorithm == "des-hyperneat" and picture)

    async def champions(self, choices: "dict[str, str]") -> None:
        upcoming = self._training.upcoming
        if not upcoming:
            return
        lines, chances = upcoming.losing_lines_as, upcoming.loss_chance_as
        audit = _(
            "It has {x_lines} as X and {o_lines} as O. "
            "Against a random mover it loses {x_share} of games as X and {o_share} as O.",
            x_lines=lines_count(lines["X"]),
            o_lines=lines_count(lines["O"]),
            x_share=percent(chances["X"]),
            o_share=percent(chances["O"]),
        )
        audit = audit if upcoming.losing_lines else _("It has no losing line, as X or as O.")
        audit = paragraph(_("Your opponent is {network}.", network=name_of(upcoming)), audit)
        self.champions_panel = dict(self.champions_panel, audit=audit)
        kept: "list[AuditSummary]" = []
        if self._trainer.generation:
            kept = (await self._trainer.ask("champions", {}, of_run=True))["champions"]
        current = (upcoming.generation, upcoming.losing_lines, upcoming.rating, upcoming.imported)
        tiles = [
            {
                "generation": each["generation"],
                "title": _("Generation {n}", n=each["generation"]),
                "lines": lines_count(each["losing_lines"]),
                "rating": _("Rated {rating}", rating=each["rating"]),
                "share": share_of_the_way(each["losing_lines"]),
                "is_current": (each["generation"], each["losing_lines"], each["rating"], False)
                == current,
            }
            for each in kept
        ]
        self.champions_panel = {"audit": audit, "tiles": tiles}

    async def settings(self, choices: "dict[str, str]") -> None:
        """It has only its form."""

    async def _draw(
        self, name: str, draw: "Callable[..., Figure]", subject: object, *details: object
    ) -> None:
        await Sleep(0)
        self.figures[name] = draw(subject, *details) if subject else None

    async def _history(self, algorithm: str) -> "History | None":
        saved = self._trainer.store.runs.get(algorithm)
        if not saved or saved.population is None or saved.fault:
            return None
        if self._histories.get(algorithm, (None,))[0] is not saved:
            request = {"snapshot": saved.population, "points": _POINTS}
            history: "History" = await self._trainer.ask("history", request)
            self._histories[algorithm] = (saved, history if history["generation"] else None)
        return self._histories[algorithm][1]
