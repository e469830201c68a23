"""Gathers what each of the lab's views shows, asking the coordinator for what only it knows."""

from engine.app.evolving.opponent import Opponent
from engine.app.evolving.pictures.figure import Figure
from engine.app.evolving.shelf import Saved
from engine.app.match import Match
from engine.players import ALGORITHMS
from engine.players.champion import write_champion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.evolving.flow import Flow, Message, Step

    # Draws a named figure, or hides it. The step lets the page breathe between figures.
    Show = Callable[[str, Callable[[], Figure] | None], Step]

_POINTS = 48
_LINKS = 90
_SUBSTRATE_LINKS = 45  # fewer, or they would hide the neurons


class Gallery:
    """Picture modules are imported when first needed, since compiling them all is a long task."""

    def __init__(self, opponent: Opponent, show: "Show") -> None:
        self._opponent, self._trainer, self._show = opponent, opponent.trainer, show
        self._histories: "dict[str, tuple[Saved, Message | None]]" = {}

    def progress(self) -> "Flow[None]":
        from engine.app.evolving.pictures import charts

        history = yield from self._history(self._trainer.algorithm)
        yield self._show("lines", _drawing(charts.losing_lines_chart, history))
        yield self._show("fitness", _drawing(charts.fitness_chart, history))
        yield self._show("species", _drawing(charts.species_chart, history))

    def comparison(self, by: str) -> "Flow[None]":
        from engine.app.evolving.pictures import charts

        histories = {}
        for algorithm in ALGORITHMS:
            if algorithm != self._trainer.algorithm:
                yield from self._trainer.shelf.load(algorithm)
        for algorithm in ALGORITHMS:
            try:
                history = yield from self._history(algorithm)
            except ValueError:
                continue  # one damaged run does not spoil the chart
            if history:
                histories[algorithm] = history
        yield self._show("comparison", _drawing(charts.comparison_chart, histories, by))

    def rating(self) -> "Flow[None]":
        from engine.app.evolving.pictures import charts

        yield self._show("rating", _drawing(charts.rating_chart, self._opponent.rating.matches()))

    def network(self, cell: int) -> "Flow[None]":
        from engine.app.evolving.pictures import network

        shown, playing = self._opponent.upcoming, self._opponent.playing
        if not (shown and playing):
            return
        match, moment = self._last_decision()
        judge = (playing if match.moves else shown).champion.network
        yield self._show("outputs", _drawing(network.outputs_figure, judge, match, moment))
        request = {"file": write_champion(shown.champion), "links": _LINKS}
        picture = yield self._trainer.ask("network", request)
        yield self._show("network", _drawing(network.network_figure, picture))

        from engine.app.evolving.pictures import substrate

        algorithm, picture = self._trainer.algorithm, None
        is_of_run = shown.generation and shown.champion.algorithm == algorithm
        if algorithm != "neat" and is_of_run and not shown.imported:
            request = {"generation": shown.generation, "links": _SUBSTRATE_LINKS, "cell": cell}
            try:
                picture = yield self._trainer.ask("substrate", request, of_run=True)
            except ValueError:
                pass  # its genome has been pruned from the run, so only its network is left
        searched = picture if algorithm != "hyperneat" else None
        nested = picture if algorithm == "des-hyperneat" else None
        yield self._show("substrate", _drawing(substrate.substrate_figure, picture))
        yield self._show("pattern", _drawing(substrate.pattern_figure, picture))
        yield self._show("quadtree", _drawing(substrate.quadtree_figure, searched))
        yield self._show("graph", _drawing(substrate.graph_figure, nested))

    def _last_decision(self) -> "tuple[Match, str]":
        """The position of the network's latest move, which gives the player no hint."""
        session = self._opponent.session
        turns = range(1 if session.settings.side == "X" else 0, len(session.match.moves), 2)
        before = turns[-1] if turns else 0
        moment = "At its last move in your game" if before else "On the empty board"
        return session.match.first(before), moment

    def _history(self, algorithm: str) -> "Flow[Message | None]":
        saved = self._trainer.shelf.runs.get(algorithm)
        if not saved or saved.population is None or saved.fault:
            return None
        if self._histories.get(algorithm, (None,))[0] is not saved:
            request = {"snapshot": saved.population, "points": _POINTS}
            history = yield self._trainer.ask("history", request)
            self._histories[algorithm] = (saved, history if history["generation"] else None)
        return self._histories[algorithm][1]


def _drawing(
    draw: "Callable[..., Figure]", subject: object, *details: object
) -> "Callable[[], Figure] | None":
    return (lambda: draw(subject, *details)) if subject else None
