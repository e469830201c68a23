"""All of the player's games, to filter, open and export."""

from engine.app import history
from engine.app.effects import Confirm, Download, Focus
from engine.app.mode import Mode
from engine.app.opponents import OPPONENTS
from engine.app.settings import query_of
from engine.app.slices import in_slices
from engine.features.learn.export import as_csv, as_text
from engine.features.learn.past_games import OUTCOMES, PastGame, read_games, rows_of
from engine.rules.catalog import all_games
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import Panel, View

# As the address names them: the game, the kind of opponent, and the outcome.
FILTERS = ("of", "against", "ended")
_ROWS_AT_A_TIME = 20
_ROW = "past-game-"  # and its number, for its id


def game_options() -> "list[Panel]":
    return [{"value": game.key, "label": game.title()} for game in all_games()]


class GameList(Mode):
    screen, view, shows_board = "learn", "games", False

    def __init__(self, app: "App", filters: "dict[str, str]") -> None:
        super().__init__(app, app.home.settings)
        self.title = _("Your games")
        kinds = [(each.name, _(each.label)) for each in OPPONENTS] + [("ladder", _("The ladder"))]
        outcomes = [(name, _(label)) for name, label in OUTCOMES]
        self._options = {
            name: [{"value": "", "label": _("All")}] + options
            for name, options in zip(FILTERS, (game_options(), _options(kinds), _options(outcomes)))
        }
        self._filters = dict.fromkeys(FILTERS, "")
        for name in FILTERS:
            self.on_filter(name, filters.get(name, ""))
        self._read: "tuple[object, list[PastGame]]" = (None, [])
        self._found: "list[PastGame]" = []
        self._rows: "list[Panel] | None" = None
        self._opened = ""  # the row that was last opened

    def address(self) -> str:
        filters = [(name, self._filters[name]) for name in FILTERS if self._filters[name]]
        return query_of([("screen", self.screen), ("view", self.view)] + filters)

    def resume(self) -> None:
        super().resume()
        self.app.emit(Focus(self._opened))

    def follow(self) -> None:
        revision = history.revision(self.app.saves)
        self.job.follow((revision, self.address(), self._count), lambda: self._list(revision))

    def fill(self, view: "View") -> None:
        rows, found = self._rows or [], self._found
        panel = {
            "rows": rows,
            "summary": self._summary(),
            "has_games": bool(self._read[1]),
            "has_found": bool(found),
            "has_more": len(found) > len(rows),
        }
        for name in FILTERS:
            panel[name], panel[name + "_options"] = self._filters[name], self._options[name]
        view.panels["past-games"] = panel

    def on_filter(self, name: str, value: str) -> None:
        is_known = any(option["value"] == value for option in self._options[name])
        self._filters[name], self._count = value * is_known, _ROWS_AT_A_TIME

    async def on_more(self) -> None:
        first_new = len(self._rows or [])
        self._count = first_new + _ROWS_AT_A_TIME
        self.follow()
        await self.job.wait()
        self.app.emit(Focus(_ROW + str(first_new)))

    def review(self, number: int) -> None:
        self._opened = _ROW + str(number)
        self._found[number].review(self.app, self)

    async def on_export(self, kind: str) -> None:
        app, write = self.app, as_csv if kind == "csv" else as_text
        parts = await in_slices(app.device.clock, write(self._found, app.device))
        name = f"tictactoe-games-{app.device.today().isoformat()}.{kind}"
        app.emit(Download(name, parts, "text/csv" if kind == "csv" else "text/plain"))
        app.notify(_("Exported as {name}.", name=name))

    async def on_forget(self) -> None:
        text = _("Your scores and streaks stay. This cannot be undone.")
        if await Confirm(_("Delete all of your past games?"), text, _("Delete")):
            history.clear(self.app.saves)
            self.app.notify(_("Your past games were deleted."))

    def _summary(self) -> str:
        found = self._found
        if self._rows is None:
            return _("Loading…")
        if not found:
            return _("No game fits those choices.") if self._read[1] else _("No games yet.")
        count = ngettext("{count} game", "{count} games", len(found))
        outcomes = [game.outcome for game in found if not game.is_between_two]
        if len(outcomes) < len(found):
            return count
        counts = {name: outcomes.count(name) for name, _label in OUTCOMES}
        return _("{games}: {won} won, {drawn} drawn, {lost} lost", games=count, **counts)

    async def _list(self, revision: object) -> None:
        app, before = self.app, self._summary()
        if self._read[0] != revision:
            self._read = (
                revision,
                await in_slices(app.device.clock, read_games(app, history.MAX_GAMES)),
            )
        found = [game for game in self._read[1] if self._fits(game)]
        self._rows = await in_slices(app.device.clock, rows_of(app, found[: self._count], _ROW))
        self._found = found
        app.say(self._summary() * (self._summary() != before))

    def _fits(self, game: PastGame) -> bool:
        """Between two players at one device, neither result is the player's own."""
        outcome = game.outcome if game.outcome == "drawn" or not game.is_between_two else "neither"
        facts = zip(FILTERS, (game.settings.game.key, game.kind, outcome))
        return all(self._filters[name] in ("", fact) for name, fact in facts)


def _options(pairs: "list[tuple[str, str]]") -> "list[Panel]":
    return [{"value": value, "label": label} for value, label in pairs]
