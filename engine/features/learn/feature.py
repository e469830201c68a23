"""The top of the Learn screen."""

from engine.app.board.help import HasHelp
from engine.app.board.picture import picture_of
from engine.app.effects import Focus, ScrollTo
from engine.app.feature import Feature
from engine.app.saves import history
from engine.app.slices import in_slices
from engine.app.tasks import Job
from engine.features.chooser import choose_game, game_button
from engine.features.learn.finder import Finder
from engine.features.learn.game_list import FILTERS, GameList
from engine.features.learn.opening import read_pasted
from engine.features.learn.past_games import PastGame
from engine.features.learn.rating import Ratings, RatingScreen
from engine.features.learn.rules import HowToPlay
from engine.features.learn.weakness import RECENT_GAMES, what_to_work_on
from engine.features.play.tiles import example_of
from engine.rules.catalog import all_games, game_from_key
from engine.rules.game import MoveError
from engine.text import _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.analysis.feature import Analyser
    from engine.features.learn import panels
    from engine.rules.game import Game
    from engine.rules.match import Match


class Learn(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._reading = Job(app.start)
        self._chosen: "dict[Game, Game]" = {}  # to open moves in, while Play has that game
        self._lessons, self._no_game = _lesson_tiles(), _no_game()
        self._ratings = Ratings(app)
        self._games: "list[PastGame]" = []
        self._last: "panels.LastGame | None" = None  # until the games have been read
        self._advice: "panels.Advice | None" = None
        self._is_read = False
        self._problem = ""
        self._list: "GameList | None" = None  # the latest

    def follow(self) -> None:
        app = self.app
        is_on_show = app.navigation.top == "learn"
        self._reading.follow(history.revision(app.saves) if is_on_show else None, self._read)
        if not is_on_show:
            self._problem = ""

    def fill(self, view: "View") -> None:
        if self.app.navigation.top != "learn":
            return
        home = self.app.home
        is_under_way = home.match.has_moved(home.side) and not home.is_over
        view.panels["last-game"] = self._last or self._no_game
        view.panels["learn"] = {
            # A long history takes a moment, and what stands below it should not move meanwhile.
            "is_coming": not self._is_read and self.app.saves.text(history.ITEM) is not None,
            "has_no_game": self._last is self._no_game,
            "lessons": self._lessons,
            "ratings": self._ratings.tiles(),
            "game": game_button(self._game),
            "game_key": self._game.key,
            "problem": self._problem,
            "is_bad": bool(self._problem),
        }
        if self._advice:
            view.panels["advice"] = self._advice
        if is_under_way and isinstance(home, HasHelp):
            details = ngettext("{count} move", "{count} moves", len(home.match.moves))
            if home.at_stake:
                details += " · " + _("A review counts as help")
            view.panels["under-way"] = {
                "picture": picture_of(home.match),
                "title": home.played_settings().title(),
                "details": details,
            }

    @property
    def _game(self) -> "Game":
        game = self.app.home.match.game
        return self._chosen.get(game, game)

    async def on_choose_game(self) -> None:
        def use(key: str) -> None:
            self._chosen = {self.app.home.match.game: game_from_key(key)}

        await choose_game(self.app, "open-kind", self._game, use)

    def on_review(self, number: str) -> None:
        """The last game, or one of the whole list."""
        if isinstance(self.app.screen, GameList):
            self.app.screen.review(int(number))
        else:
            self._games[int(number)].review(self.app, None)

    def on_games(self) -> None:
        self._list = GameList(self.app, {})
        self.app.show(self._list)

    def on_rating(self, key: str) -> None:
        self.app.show(RatingScreen(self.app, self._ratings, key))

    def on_rules(self) -> None:
        self.app.show(HowToPlay(self.app))

    def open_link(self, address: "Address") -> None:
        if address.word("view") == HowToPlay.view:
            self.on_rules()
        elif address.word("view") == RatingScreen.view:
            self.on_rating(address.word("of"))
        elif address.word("view") == GameList.view:
            self._open_list(address)

    def _open_list(self, address: "Address") -> None:
        wanted = GameList(self.app, {name: address.word(name) for name in FILTERS})
        if self._list and self._list.address() == wanted.address():
            self._list.resume()  # Back finds it as it was left
        else:
            self._list = wanted
            self.app.show(wanted)

    async def on_open(self, text: str, game_key: str) -> None:
        """A link opens as it would from anywhere. The rest go onto the analysis board."""
        app, game = self.app, game_from_key(game_key)
        try:
            match, link = read_pasted(text, game, app.device.pairs)
        except MoveError as error:
            self._problem = paragraph(_("That could not be opened."), sentence(str(error)))
            app.say(self._problem)
            app.emit(Focus("open-text"))
            app.emit(ScrollTo("open-problem"))
            return
        self._problem = ""
        is_opened = await app.open_place(link) if link else await self._analyse(match)
        if is_opened:
            if match.game is not game:
                app.notify(_("This is a game of {game}.", game=match.game.title()))
            if app.navigation.has_board:
                app.go_to_board()

    async def _analyse(self, match: "Match") -> bool:
        """False if the analysis board could not be loaded."""
        analyser: "Analyser | None" = await self.app.load("analysis")
        if analyser:
            analyser.open_game(match)
        return analyser is not None

    async def _read(self) -> None:
        app = self.app
        finder = Finder(app)
        await finder.start()
        games = await finder.next(RECENT_GAMES)
        self._last = _last_game(games[0].row(app, 0)) if games else self._no_game
        self._games = games
        self._advice = await in_slices(app.device.clock, what_to_work_on(games))
        self._is_read = True


def _last_game(row: "panels.GameRow") -> "panels.LastGame":
    return {
        "is_empty": False,
        "picture": row["picture"],
        "title": row["title"],
        "verdict": row["verdict"],
        "outcome": row["outcome"],
        "details": row["details"],
    }


def _no_game() -> "panels.LastGame":
    """A faint example stands in its place."""
    return {
        "is_empty": True,
        "picture": example_of(all_games()[0]),
        "title": "",
        "verdict": "",
        "outcome": "",
        "details": "",
    }


def _lesson_tiles() -> "list[panels.LessonTile]":
    """Each has the picture of the first game that it is for."""
    tiles: "list[panels.LessonTile]" = []
    for game in all_games():
        name = game.lesson[0]
        if name and name not in [tile["name"] for tile in tiles]:
            picture, title = example_of(game), game.title()
            tiles.append({"id": "lesson-" + name, "name": name, "picture": picture, "title": title})
    return tiles
