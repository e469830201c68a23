"""The arena's own screen: the form, the table, and the games to look through."""

from engine.app.effects import Confirm, Download, Focus, ScrollTo, Sleep
from engine.app.screen import Screen
from engine.app.slices import in_slices
from engine.app.tasks import Job
from engine.bots.arena import Schedule
from engine.features.arena.form import MAX_SEED, Form
from engine.features.arena.games import csv_of, games_of, losers_in, title_of
from engine.features.arena.gradual import Gradual
from engine.features.arena.table import table_of
from engine.features.arena.tournament import MAX_PLAYERS
from engine.features.chooser import choose_game
from engine.text import _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.analysis.feature import Analyser
    from engine.features.arena import panels
    from engine.features.arena.director import Director
    from engine.features.arena.tournament import Tournament

_GAMES_AT_A_TIME = 10


class ArenaScreen(Screen):
    section, view = "lab", "arena"

    def __init__(self, director: "Director") -> None:
        super().__init__(director.app)
        app = director.app
        self.title, self._director = _("The arena"), director
        self.form = Form(app, director.field)
        self._drawing, self._listing = Job(app.start), Job(app.start)
        self._tournament: "Tournament | None" = None  # that the rest is of
        self._table: "panels.Standings | None" = None
        self._games: "panels.Bouts | None" = None
        self._players: "list[int]" = []  # whose games are listed
        self._count = _GAMES_AT_A_TIME
        self._rows, self._apart, self._rivals = [Gradual(app, 5) for _list in range(3)]

    def follow(self) -> None:
        director = self._director
        director.make_room(lambda: self.app.screen is self)
        director.follow_saves()
        tournament = director.tournament
        if tournament is not self._tournament:
            self._tournament, self._table, self._games = tournament, None, None
            self._players, self._count = [], _GAMES_AT_A_TIME
        self.job.follow(True, director.field.load)
        self.form.follow()
        if not tournament:
            return
        is_live = director.is_running or director.runs_elsewhere
        self._drawing.follow(
            (tournament, director.edition, is_live), lambda: self._draw(tournament, is_live)
        )
        listing = (tournament, director.edition, self._players, self._count)
        self._listing.follow(listing, lambda: self._list(tournament))
        self._rows.follow(len(self._table["rows"]) if self._table else 0)
        self._apart.follow(len(self._table["apart"]) if self._table else 0)
        self._rivals.follow(len(self._games["rivals"]) if self._games else 0)

    def fill(self, view: "View") -> None:
        director, tournament = self._director, self._director.tournament
        view.panels["arena"] = self.form.panel(director.is_running, tournament is not None)
        if not tournament:
            return
        view.panels["arena-state"] = {
            "game": tournament.title(),
            "words": director.state(),
            "is_running": director.is_running or director.runs_elsewhere,
            "can_go_on": director.can_go_on,
            "share": tournament.count / len(tournament.records),
            "output": director.printout.shown(),
            "other": director.other_results(),
        }
        if self._table:
            table = view.panels["standings"] = self._table.copy()
            table["rows"] = table["rows"][: self._rows.count]
            table["apart"] = table["apart"][: self._apart.count]
        if self._games:
            games = view.panels["bouts"] = self._games.copy()
            games["rivals"] = games["rivals"][: self._rivals.count]

    def on_set(self, name: str, value: str) -> None:
        self.form.change(name, value)

    async def on_choose_game(self) -> None:
        await choose_game(self.app, "arena-game", self.form.game, self.form.use_game)

    def on_choose(self) -> None:
        self.form.is_choosing = not self.form.is_choosing

    def on_all(self, group: str = "") -> None:
        self.form.tick_group(group, True)

    def on_none(self, group: str = "") -> None:
        self.form.tick_group(group, False)

    def on_run(self) -> None:
        form, entrants, seed = self.form, self.form.ticked(), self.form.seed
        if self._director.is_running:
            self._director.stop()
        elif not 2 <= len(entrants) <= MAX_PLAYERS:
            self.app.notify(_("Tick from 2 to {n} players.", n=MAX_PLAYERS))
        elif seed is None:
            self.app.emit(Focus("arena-seed"))
            self.app.notify(_("The seed must be a whole number from 0 to {n}.", n=MAX_SEED))
        else:
            form.is_choosing, games = False, form.games_a_pair(len(entrants))
            schedule = Schedule(form.game, len(entrants), games, seed, form.game.favours_x)
            self._director.run(schedule, entrants)
            self.app.emit(ScrollTo("arena-state"))

    def on_other(self) -> None:
        self._director.show_other()

    def on_pair(self, players: str = "") -> None:
        """Lists the games of a pair, of one player, or of all."""
        assert self._tournament
        self._players, self._count = sorted(map(int, players.split())), _GAMES_AT_A_TIME
        self.app.say(title_of(self._tournament, self._players))
        self.app.emit(ScrollTo("arena-games"))

    def on_more(self) -> None:
        self._count += _GAMES_AT_A_TIME

    async def on_review(self, place: str) -> None:
        tournament = self._tournament
        assert tournament
        bout = tournament.bout_of(tournament.records[int(place)])
        if not bout:
            self.app.saves.report_damage()
            return
        self._director.note_shown(bout)
        analyser: "Analyser | None" = await self.app.load("analysis")
        if analyser:
            analyser.review_between_others(bout.match, tournament.names_in(bout), bout.forfeit)

    async def on_export(self) -> None:
        director, tournament, clock = self._director, self._tournament, self.app.device.clock
        assert tournament
        losers = await in_slices(clock, losers_in(tournament)) if director.field.champions else []
        shown = director.bots.shown
        beaten = [c for c in director.champions_named(losers) if not shown.has_network(c.audited)]
        text = _(
            "The file shows how to beat {networks}, so such a win will be practice.",
            networks=listed([each.name for each in beaten]),
        )
        if beaten and not await Confirm(_("Export these games?"), text, _("Export CSV")):
            return
        for each in beaten:
            shown.add_network(each.audited)
        csv = await in_slices(clock, csv_of(tournament))
        name = f"arena-{tournament.game.key}-{self.app.device.today().isoformat()}.csv"
        self.app.emit(Download(name, [csv], "text/csv"))
        self.app.acknowledge(_("Exported as {name}.", name=name))

    async def _draw(self, tournament: "Tournament", is_live: bool) -> None:
        """The ratings take seconds for a large field, so they wait until play has ended."""
        for is_rated in (False,) if is_live else (False, True):
            await Sleep(0)
            clock = self.app.device.clock
            ratings = await in_slices(clock, tournament.tally.ratings()) if is_rated else {}
            table = await in_slices(clock, table_of(tournament, ratings))
            await Sleep(0)  # painting it is a task's worth
            if tournament is self._tournament:
                self._table = table

    async def _list(self, tournament: "Tournament") -> None:
        await Sleep(0)
        work = games_of(tournament, self._players, self._count)
        games = await in_slices(self.app.device.clock, work)
        await Sleep(0)
        if tournament is self._tournament:
            self._games = games
