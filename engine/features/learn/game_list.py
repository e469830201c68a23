"""All of the player's games, to filter, open and export."""

from engine.app.address import query_of
from engine.app.effects import Confirm, Download, Focus
from engine.app.saves import history
from engine.app.screen import Screen
from engine.app.slices import in_slices
from engine.documents import NewerVersion
from engine.features.chooser import choose_game, game_button
from engine.features.learn.export import CSV_HEAD, as_csv, as_text
from engine.features.learn.finder import Finder
from engine.features.learn.past_games import OUTCOMES, ROW, PastGame, opponent_of, rows_of
from engine.features.play.opponents import OPPONENTS
from engine.players.levels import MATCHED
from engine.rules.catalog import all_games, game_from_key
from engine.text import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.app.app import App
    from engine.app.panels import Option
    from engine.app.view import View
    from engine.features.learn.panels import Filter, GameRow
    from engine.rules.game import Game

# As the address names them: the game, the kind of opponent, and the outcome.
FILTERS = ("of", "against", "ended")
_ROWS_AT_A_TIME = 20
_EXPORTED_AT_A_TIME = 100
_EXPORTING = N_("Exporting…")


class GameList(Screen):
    section, view = "learn", "games"

    def __init__(self, app: "App", filters: "dict[str, str]") -> None:
        super().__init__(app)
        self.title = _("Your games")
        kinds = [(each.name, each.label) for each in OPPONENTS] + [("ladder", N_("The ladder"))]
        kinds.insert(1, (MATCHED, N_("Matched")))
        every = _options([("", N_("All"))])
        self._options = {
            "against": every + _options(kinds),
            "ended": every + _options(OUTCOMES),
        }
        self._filters = dict.fromkeys(FILTERS, "")
        for name in FILTERS:
            self.on_filter(name, filters.get(name, ""))
        self._finder = Finder(app)
        self._search: object = None  # the games and the filters that the finder is for
        self._found: "list[PastGame]" = []  # so far
        self._rows: "list[GameRow] | None" = None
        self._opened = ""  # the row that was last opened

    def address(self) -> str:
        filters = [(name, self._filters[name]) for name in FILTERS if self._filters[name]]
        return query_of(self.place() + filters)

    def resume(self) -> None:
        super().resume()
        if self._opened:
            self.app.emit(Focus(self._opened))

    def follow(self) -> None:
        search = (history.revision(self.app.saves), self.address())
        self.job.follow((search, self._count), lambda: self._list(search))

    def fill(self, view: "View") -> None:
        view.panels["past-games"] = {
            "of": game_button(self._game),
            "against": self._filter("against"),
            "ended": self._filter("ended"),
            "rows": self._rows or [],
            "summary": self._summary(),
            "problem": self._finder.problem,
            "has_games": self._finder.has_games,
            "has_found": bool(self._rows),
            "has_more": self._finder.has_more,
        }

    def on_filter(self, name: str, value: str) -> None:
        if name == "of":
            known = [game.key for game in all_games()]
        else:
            known = [option["value"] for option in self._options[name]]
        self._filters[name] = value if value in known else ""
        self._count = _ROWS_AT_A_TIME

    async def on_choose_game(self) -> None:
        def use(key: str) -> None:
            self.on_filter("of", key)

        await choose_game(self.app, "games-of", self._game, use, offers_all=True)

    async def on_more(self) -> None:
        first_new = len(self._rows or [])
        self._count = first_new + _ROWS_AT_A_TIME
        self.follow()
        await self.job.wait()
        self.app.emit(Focus(ROW + str(first_new)))

    def review(self, number: int) -> None:
        self._opened = ROW + str(number)
        self._found[number].review(self.app, self)

    async def on_export(self, kind: str) -> None:
        app, finder = self.app, self._new_finder()
        write = as_csv if kind == "csv" else as_text
        parts: "list[object]" = [CSV_HEAD] if kind == "csv" else []
        name = f"tictactoe-games-{app.device.today().isoformat()}.{kind}"
        app.notify(_(_EXPORTING))
        await finder.start()
        while games := await finder.next(_EXPORTED_AT_A_TIME):
            parts.append(await in_slices(app.device.clock, write(games, app.device)))
        app.emit(Download(name, parts, "text/csv" if kind == "csv" else "text/plain"))
        app.withdraw(_(_EXPORTING))
        app.acknowledge(_("Exported as {name}.", name=name))
        app.notify(finder.problem)

    async def on_forget(self) -> None:
        text = _("Your scores and streaks stay. This cannot be undone.")
        if not await Confirm(_("Delete all of your past games?"), text, _("Delete")):
            return
        try:
            await history.clear(self.app)
        except (OSError, NewerVersion) as error:
            self.app.notify(_("Older games could not be deleted: {cause}.", cause=error))
        else:
            self.app.acknowledge(_("Your past games were deleted."))
        self._search = None
        self.job.cancel()

    @property
    def _game(self) -> "Game | None":
        return game_from_key(self._filters["of"]) if self._filters["of"] else None

    def _filter(self, name: str) -> "Filter":
        return {"options": self._options[name], "chosen": self._filters[name]}

    def _summary(self) -> str:
        finder = self._finder
        if self._rows is None:
            return _("Loading…")
        if not finder.total:
            return _("No game fits those choices.") if finder.has_games else _("No games yet.")
        count = ngettext("{count} game", "{count} games", finder.total)
        outcomes = dict.fromkeys([name for name, _label in OUTCOMES], 0)
        for kind, games in finder.counts.items():
            _game, against, outcome = kind.split("/")
            if against == "friend":
                return count
            outcomes[outcome] = outcomes.get(outcome, 0) + games
        return _("{games}: {won} won, {drawn} drawn, {lost} lost", games=count, **outcomes)

    async def _list(self, search: object) -> None:
        app, before = self.app, self._summary()
        finder, found, rows = self._finder, self._found, self._rows or []
        if search != self._search:
            finder, found, rows = self._new_finder(), [], []
            await finder.start()
        self._search = None  # if this is cut short, the finder is ahead of the rows
        more = await finder.next(self._count - len(found))
        self._rows = rows + await in_slices(app.device.clock, rows_of(app, more, len(rows)))
        self._finder, self._found, self._search = finder, found + more, search
        if self._summary() != before:
            app.say(self._summary())

    def _new_finder(self) -> Finder:
        wanted = [self._filters[name] for name in FILTERS]

        def fits(kind: str) -> bool:
            """Between two players at one device, neither result is the player's own."""
            game, against, outcome = kind.split("/")
            outcome = "neither" if against == "friend" and outcome != "drawn" else outcome
            against = against if wanted[1] == against else opponent_of(against)
            return all(w in ("", fact) for w, fact in zip(wanted, (game, against, outcome)))

        return Finder(self.app, fits)


def _options(pairs: "Sequence[tuple[str, str]]") -> "list[Option]":
    return [{"value": value, "label": _(label)} for value, label in pairs]
