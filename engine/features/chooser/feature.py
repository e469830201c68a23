"""The sheet of tiles. Nothing changes outside it until its button is pressed."""

from engine.app.effects import Focus
from engine.app.feature import Feature
from engine.app.view import Memo
from engine.features.play.tiles import Tiles, example_of
from engine.rules.catalog import make_game
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App
    from engine.app.panels import Picture
    from engine.app.view import View
    from engine.features.chooser import panels
    from engine.rules.game import Game

_CHOSEN = "chosen-"  # begins the names of its controls
_SMALL_GRID = "m4 0v12m4 -12v12m-8 -8h12m-12 4h12"
_ALL_GAMES: "Picture" = {
    "box": "0 0 30 30",
    "is_reverse": False,
    "fine_path": "",
    "grid_path": "".join([f"M{x} {y}{_SMALL_GRID}" for x in (1, 17) for y in (1, 17)]),
    "x_path": "",
    "o_path": "",
    "line_path": "",
    "newest_path": "",
}

_pictures: "dict[Game | None, Picture]" = {None: _ALL_GAMES}


def game_button(game: "Game | None") -> "panels.GameButton":
    """None stands for all games."""
    if game and game not in _pictures:
        _pictures[game] = example_of(game)
    title = game.title() if game else _("All games")
    return {"picture": _pictures[game], "title": title, "speech": _("Game: {game}", game=title)}


async def choose_game(
    app: "App",
    button: str,
    game: "Game | None",
    use: "Callable[[str], object]",
    among: "list[Game] | None" = None,
    offers_all: bool = False,
) -> None:
    """Opens the sheet from the button with that id. If the player chooses another game, `use` is
    given its key, which is empty for all games."""
    chooser: "Chooser | None" = await app.load("chooser")
    if chooser:
        chooser.question = Question(app, button, game, use, Tiles(among, _CHOSEN), offers_all)


class Question:
    def __init__(
        self,
        app: "App",
        button: str,
        game: "Game | None",
        use: "Callable[[str], object]",
        tiles: Tiles,
        offers_all: bool,
    ) -> None:
        self.place, self.button = app.navigation.here, button
        self._before = self._game = game
        self._use, self._tiles, self._offers_all = use, tiles, offers_all
        self._panel = Memo()

    def change(self, name: str, value: str) -> None:
        game = self._game
        if game:
            self._tiles.leave(game)
        if name == "game":
            self._game = self._tiles.pressed(value, game) if value else None
        elif game and name == "line":
            self._game = make_game(game.name, int(value), game.misere)
        elif game:
            self._game = make_game(game.name, game.line, bool(value))

    def answer(self) -> None:
        if self._game is not self._before:
            self._use(self._game.key if self._game else "")

    def panel(self) -> "panels.Chooser":
        return self._panel.get((self._game,), self._describe)

    def _describe(self) -> "panels.Chooser":
        game, tiles = self._game, self._tiles.panel(self._game)
        if self._offers_all:
            tiles["games"].append(
                {
                    "picture": _ALL_GAMES,
                    "name": _CHOSEN + "game",
                    "value": "",
                    "label": _("All games"),
                    "aim": "",
                    "chosen": game is None,
                }
            )
        button = _("Choose {game}", game=game.title()) if game else _("Show all games")
        return {"tiles": tiles, "button": button}


class Chooser(Feature):
    question: "Question | None" = None  # while the sheet is open

    def on_change(self, name: str, value: str) -> None:
        if self.question:
            self.question.change(name[len(_CHOSEN) :], value)

    def on_done(self) -> None:
        if self.question:
            self.question.answer()
        self.on_close()  # last, so that the button has the focus even if a screen was opened

    def on_close(self) -> None:
        if self.question:
            self.app.emit(Focus(self.question.button))
        self.question = None

    def follow(self) -> None:
        if self.question and self.question.place != self.app.navigation.here:
            self.question = None

    def fill(self, view: "View") -> None:
        if self.question:
            view.panels["chooser"] = self.question.panel()
