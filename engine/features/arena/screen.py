"""The arena: choosing who plays, running the round robin, and looking through its results."""

from engine.app.effects import Confirm, Download, Focus, ScrollTo
from engine.app.screen import Screen
from engine.app.slices import in_slices
from engine.app.tasks import Job
from engine.app.view import Memo
from engine.app.workers import WorkerError
from engine.bots.arena import distinct, schedule
from engine.documents import is_whole
from engine.features.arena.entrants import Champion, Entrant, champions, learners, levels
from engine.features.arena.results import Table, csv_of, ending_of, row_of, table_of
from engine.features.arena.saved_results import ITEM as RESULTS
from engine.features.arena.saved_results import SavedResults, extent, heading_of
from engine.features.arena.tournament import MAX_PLAYERS, Tournament, saved_tournament
from engine.features.bots import Printout
from engine.features.lab import whole_number
from engine.features.training import Lock
from engine.players.levels import SEARCH_SECONDS
from engine.rules.catalog import all_games
from engine.rules.game import DRAW, other_side
from engine.text import _, listed, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.bots.arena import Bout
    from engine.features.arena import panels
    from engine.features.bots.feature import Bots
    from engine.features.bots.store import SavedBot
    from engine.features.coach.feature import Coach
    from engine.rules.game import Game

ITEM = "arena"
GAMES_A_PAIR = (2, 4, 10, 20)
_MAX_SEED = 999_999_999
_GAMES_AT_A_TIME = 10
_TABLE_SECONDS = 1.5  # between redrawing and saving, while it runs


class ArenaScreen(Screen):
    """There is one for the life of the page, so that it plays on while the player is elsewhere."""

    section, view = "lab", "arena"

    def __init__(self, bots: "Bots") -> None:
        super().__init__(bots.app)
        self.title, self._bots = _("The arena"), bots
        self.running, self._printout = Job(bots.app.start), Printout()
        self._champions: "list[Champion]" = []
        self._learners: "list[tuple[str, Entrant]]" = []
        self._tournament: "Tournament | None" = None
        self._saved_text: object = None  # of the results, as they were last read or written
        self._results = SavedResults(bots.app.saves)
        self._name = ""  # of the results that this tab has made or picked out
        self._wants_room = False
        self._seed_used = 0
        self._typed_seed: "str | None" = None
        self._pair: "list[int]" = []
        self._count, self._saved_at = _GAMES_AT_A_TIME, 0.0
        self._form_panel = Memo()
        self._drawing = Job(bots.app.start)
        self._lock: "Lock | None" = None  # of the results on show, which the tab that plays holds

    def follow(self) -> None:
        if self.running.is_running:
            return
        if self._wants_room:  # not at the end of the run, when the player may be elsewhere
            self._wants_room = False
            self._make_room()
        name = self._on_show()
        self._ask_for_lock(name)
        self.job.follow((self.app.saves.text(name),), lambda: self._read(name))

    def fill(self, view: "View") -> None:
        tournament, is_running = self._tournament, self.running.is_running
        names = [(bot.key, bot.typed_name) for bot in self._bots.store.all()]
        trained = (self._champions, self._learners)
        inputs = (self.app.saves.get(ITEM), names, trained, is_running, self._typed_seed)
        view.panels["arena"] = self._form_panel.get(inputs, lambda: self._form(is_running))
        if tournament:
            view.panels["standings"] = self._table.panel
            view.panels["bouts"] = self._bouts
            view.panels["arena-state"] = {
                "words": self._state(tournament),
                "is_running": is_running or self._runs_elsewhere(tournament),
                "share": len(tournament.played) / max(tournament.total, 1),
                "output": self._printout.shown(),
                "other": "" if is_running else self._other_results(),
            }

    def on_set(self, name: str, value: str) -> None:
        saves, number = self.app.saves, whole_number(value)
        if name == "game":
            saves.update(ITEM, {"game": value})
        elif name not in ("games", "seed"):
            left_out = set(self._left_out()) - {name} | ({name} if not value else set())
            saves.update(ITEM, {"left_out": " ".join(sorted(left_out))})
        elif is_whole(number, 0, _MAX_SEED):
            saves.update(ITEM, {name: number})
        if name == "seed":
            self._typed_seed = value

    def on_run(self) -> None:
        entrants = [each for each in self._entrants() if each.key not in self._left_out()]
        seed = self._seed()
        if self.running.is_running:
            self.running.cancel()
            self._end_run()
            self.app.say(_("Stopped."))
        elif not 2 <= len(entrants) <= MAX_PLAYERS:
            self.app.notify(_("Tick from 2 to {n} players.", n=MAX_PLAYERS))
        elif seed is None:
            self.app.emit(Focus("arena-seed"))
            self.app.notify(_("The seed must be a whole number from 0 to {n}.", n=_MAX_SEED))
        else:
            self.job.cancel()
            self.running.follow(object(), lambda: self._run(entrants, seed))

    def on_other(self) -> None:
        """Goes back a set of results, and from the oldest to the latest."""
        names = self._results.names()
        if len(names) > 1 and not self.running.is_running:
            self.app.say(self._other_results())
            self._name = names[(names.index(self._on_show()) + 1) % len(names)]

    def on_pair(self, players: str = "") -> None:
        self._pair, self._count = sorted(map(int, players.split())), _GAMES_AT_A_TIME
        self._list_games()
        self.app.say(self._games_title())
        self.app.emit(ScrollTo("arena-games"))

    def on_more(self) -> None:
        self._count += 2 * _GAMES_AT_A_TIME
        self._list_games()

    async def on_review(self, number: str) -> None:
        assert self._tournament
        bout = self._tournament.played[int(number)]
        match = bout.match
        if match.result and self._beaten_in([bout]):
            self._bots.shown.add_line(match, match.result)
        coach: "Coach | None" = await self.app.load("coach")
        if coach:
            coach.review_between_others(match)

    async def on_export(self) -> None:
        tournament, shown = self._tournament, self._bots.shown
        assert tournament
        bouts = list(tournament.played)
        beaten = [each for each in self._beaten_in(bouts) if not shown.has_network(each.audited)]
        text = _(
            "The file shows how to beat {networks}, so such a win will be practice.",
            networks=listed([each.name for each in beaten]),
        )
        if beaten and not await Confirm(_("Export these games?"), text, _("Export CSV")):
            return
        for each in beaten:
            shown.add_network(each.audited)
        csv = await in_slices(self.app.device.clock, csv_of(tournament.names, bouts))
        name = f"arena-{tournament.game.key}-{self.app.device.today().isoformat()}.csv"
        self.app.emit(Download(name, [csv], "text/csv"))
        self.app.acknowledge(_("Exported as {name}.", name=name))

    def _beaten_in(self, bouts: "list[Bout]") -> "list[Champion]":
        assert self._tournament
        losers = {
            self._tournament.names[bout.players[other_side(bout.match.result)]]
            for bout in bouts
            if bout.match.result and bout.match.result != DRAW
        }
        return [each for each in self._champions if each.name in losers]

    @property
    def _game(self) -> "Game":
        key = self.app.saves.read(ITEM).text("game")
        return ([game for game in all_games() if game.key == key] or all_games())[0]

    def _games_a_pair(self) -> int:
        return self.app.saves.read(ITEM).whole("games", GAMES_A_PAIR[-1], default=10, low=1)

    def _seed(self) -> "int | None":
        """None if what has been typed will not do."""
        if self._typed_seed is None:
            return self.app.saves.read(ITEM).whole("seed", _MAX_SEED, default=1)
        number = whole_number(self._typed_seed)
        return number if is_whole(number, 0, _MAX_SEED) else None

    def _left_out(self) -> "list[str]":
        return self.app.saves.read(ITEM).words("left_out")

    def _entrants(self) -> "list[Entrant]":
        game = self._game
        entrants: "list[Entrant]" = [self._entrant_for(bot) for bot in self._bots.store.all()]
        settings = self.app.home.settings.changed(opponent="computer", side="X")
        entrants += levels(self.app, settings.with_game(game))
        entrants += [each for key, each in self._learners if key == game.key]
        return entrants + [each for each in self._champions if each.audited.game.key == game.key]

    def _entrant_for(self, bot: "SavedBot") -> Entrant:
        def printed(text: str) -> None:
            self._printout.add(bot.name + ":\n" + text.rstrip("\n") + "\n" if text else "")

        player = self._bots.sandboxes.player(bot, SEARCH_SECONDS, printed)
        return Entrant("bot-" + bot.key, bot.name, player)

    def _form(self, is_running: bool) -> "panels.Arena":
        left_out = self._left_out()
        typed = self._seed() if self._typed_seed is None else self._typed_seed
        return {
            "entrants": [
                {"name": each.key, "label": each.name, "chosen": each.key not in left_out}
                for each in self._entrants()
            ],
            "games": [{"value": game.key, "label": game.title()} for game in all_games()],
            "game": self._game.key,
            "counts": [{"value": n, "label": n} for n in GAMES_A_PAIR],
            "count": self._games_a_pair(),
            "seed": self._seed_used if is_running else typed,
            "is_seed_wrong": self._seed() is None,
            "button": _("Stop") if is_running else _("Run"),
            "is_running": is_running,
        }

    def _state(self, tournament: Tournament) -> str:
        done, total = len(tournament.played), tournament.total
        if done < total and self.running.is_running:
            return _("Playing game {n} of {total}", n=done + 1, total=total)
        if self._runs_elsewhere(tournament):
            return _("Playing game {n} of {total} in another tab", n=done + 1, total=total)
        return extent(done, total)

    def _runs_elsewhere(self, tournament: Tournament) -> bool:
        is_unfinished = len(tournament.played) < tournament.total
        return is_unfinished and self._lock is not None and self._lock.is_held_elsewhere

    def _ask_for_lock(self, name: str) -> None:
        """It is kept only for a run of this tab's. Waiting for it shows that another has one."""

        def taken() -> None:
            if not (self.running.is_running and self._lock is lock):
                lock.release()

        if not self._lock or self._lock.name != name:
            lock = self._lock = Lock(self.app, taken, name)
            lock.request()

    def _on_show(self) -> str:
        names = self._results.names() or [RESULTS]
        return self._name if self._name in names else names[0]

    def _other_results(self) -> str:
        names = self._results.names()
        if len(names) < 2:
            return ""
        return _("Latest results") if self._on_show() == names[-1] else _("Earlier results")

    def _save_results(self) -> None:
        assert self._tournament
        self._results.put(self._name, dict(self._tournament.data(), seed=self._seed_used))
        self._saved_text = self.app.saves.text(self._name)
        self._saved_at = self.app.device.clock()

    def _end_run(self) -> None:
        """One that has played no game leaves the results as they were."""
        assert self._tournament and self._lock
        self._lock.release()
        if self._tournament.played:
            self._save_results()
            self._draw()
            self._wants_room = True
        else:
            self._tournament = self._saved_text = None

    def _make_room(self) -> None:
        dropped = self._results.make_room()

        def undo() -> None:
            self.app.saves.put_all(dropped)
            self._name = min(dropped)
            self.app.say(_("Earlier results"))

        if dropped:
            headings = listed([heading_of(item) for item in dropped.values()])
            self.app.notify(
                _("Older results were dropped to make room: {results}.", results=headings),
                undo=undo,
                holds=lambda: self.app.screen is self and not self.running.is_running,
                lasts=True,
            )

    def _show(self, tournament: Tournament, table: Table) -> None:
        self._tournament, self._table = tournament, table
        self._pair, self._printout = [], Printout()
        self._list_games()

    def _draw(self) -> None:
        """The table is worked out beside the games, and takes the old one's place when ready."""
        tournament, clock = self._tournament, self.app.device.clock
        assert tournament

        async def draw() -> None:
            self._table = await in_slices(clock, table_of(tournament))
            self._list_games()

        self._drawing.follow(object(), draw)

    def _list_games(self) -> None:
        """The first of each forfeit leads, since those are what a bot's author needs to see,
        unless the table has already given it."""
        tournament, pair = self._tournament, self._pair
        assert tournament
        firsts: "list[int]" = []
        played_out: "list[int]" = []
        repeats: "list[int]" = []
        seen, apart = set(), self._table.apart
        for index, bout in enumerate(tournament.played):
            if pair and pair != sorted(bout.players.values()):
                continue
            if bout.forfeit:
                fault = (bout.mover, bout.forfeit.kind, bout.forfeit.line)
                (repeats if fault in seen or bout.mover in apart else firsts).append(index)
                seen.add(fault)
            else:
                played_out.append(index)
        found = firsts + played_out + repeats
        rows = []
        for index in found[: self._count]:
            bout = tournament.played[index]
            rows.append(row_of(tournament, index, bout, apart.isdisjoint(bout.players.values())))
        self._bouts: "panels.Bouts" = {
            "title": self._games_title(),
            "rows": rows,
            "has_more": len(found) > len(rows),
            "is_of_pair": bool(pair),
        }

    def _games_title(self) -> str:
        if not (self._tournament and self._pair):
            return _("All games")
        one, other = [self._tournament.names[player] for player in self._pair]
        return _("{one} against {other}", one=one, other=other)

    def _progressed(self) -> None:
        if self.app.device.clock() - self._saved_at > _TABLE_SECONDS:
            self._save_results()
            if not self._drawing.is_running:
                self._draw()

    async def _read(self, name: str) -> None:
        app, text = self.app, self.app.saves.text(name)
        if text != self._saved_text:
            tournament = await in_slices(app.device.clock, saved_tournament(app.saves, name))
            self._drawing.cancel()
            if tournament:
                self._show(tournament, await in_slices(app.device.clock, table_of(tournament)))
            self._tournament, self._saved_text = tournament, text
        self._champions = await champions(self.app)
        self._learners = await learners(self.app)

    async def _run(self, entrants: "list[Entrant]", seed: int) -> None:
        app, game = self.app, self._game
        games = self._games_a_pair()
        bouts = schedule(game, len(entrants), games, seed)
        tournament = Tournament(game, distinct([each.name for each in entrants]), len(bouts))
        self._name = f"{RESULTS}/{app.chance.below(1 << 30):08x}"
        self._seed_used, self._saved_at = seed, app.device.clock()
        self._ask_for_lock(self._name)
        self._drawing.cancel()
        self._show(tournament, Table(tournament))
        app.say(ngettext("Playing {count} game…", "Playing {count} games…", len(bouts)))
        app.emit(ScrollTo("arena-state"))
        try:
            players = [each.player for each in entrants]
            await tournament.play(bouts, players, app.device.clock, self._progressed)
        except WorkerError as error:
            app.notify(_("The arena stopped, because Python could not run: {cause}.", cause=error))
        self._end_run()
        if len(tournament.played) == tournament.total:
            await self._drawing.wait()
            app.say(ending_of(self._table.first))
