"""The player's rating in each rated game: its tile on Learn, and the screen of its history."""

from engine.app.address import query_of
from engine.app.effects import Focus
from engine.app.saves.fields import Fields
from engine.app.saves.ratings import PREFIX, Rating, rating_in
from engine.app.screen import Screen
from engine.app.view import Memo, choices
from engine.features.learn.rating_chart import Chart
from engine.features.play.tiles import example_of
from engine.players.levels import MATCHED, RATED_GAMES
from engine.rules.catalog import game_from_key
from engine.text import _, ngettext, number, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.learn import panels

_ROWS_AT_A_TIME = 20
_GAMES_ON_A_TILE = 40
_TO_COME = Chart([10, 16, 13, 20, 18, 26, 23, 30, 37]).curve()  # stands in for no rating


def _signed(change: float) -> str:
    return number(change, 0, True) if round(change) else "±0"


class History:
    """Of one rating, as it stood when this was made."""

    def __init__(self, app: "App", rating: "Rating") -> None:
        self._app, self.rating = app, rating
        entries = rating.history or [(0, rating.value)]  # which damage may have emptied
        self._minutes, self._values = [e[0] for e in entries], [e[1] for e in entries]
        self.games = len(entries)
        self._first = max(rating.games - self.games, 0) + 1  # the oldest are not kept for ever
        self._peak = self._values.index(max(self._values))
        # A single game is drawn from where it began.
        self._chart = Chart(
            ([rating.value - rating.change] if self.games == 1 else []) + self._values
        )
        self._rows: "list[panels.RatingRow]" = []
        self.curve = self._chart.curve()

    def panel(self) -> "panels.RatingHistory":
        rating, chart, values = self.rating, self._chart, self._values
        first = self._date(0) if self.games > 1 else _("Before")
        last = self._date(self.games - 1)
        return {
            "value": rating.text(),
            "change": _("{change} in your last game", change=_signed(rating.change)),
            "outcome": "win" if rating.change > 0 else "loss" if rating.change < 0 else "draw",
            "is_provisional": rating.is_provisional,
            "speech": self._speech(),
            "lines": chart.lines(),
            "curve": self.curve,
            "area": chart.area(),
            "dots": chart.dots(),
            "has_course": self.games > 1,
            "peak": chart.place(self._peak),
            "peak_label": _("Peak {rating}", rating=values[self._peak]),
            "dates": [{"text": text} for text in ([first] if first == last else [first, last])],
        }

    def reading(self, game: "int | None") -> "panels.RatingReading":
        """Of the game with that number, or else of them all."""
        index = min(game or self.games, self.games) - 1
        words = _(
            "Game {n}, {date}: {rating}",
            n=self._first + index,
            date=self._date(index),
            rating=self._values[index],
        )
        return {
            "game": index + 1,
            "games": self.games,
            "is_picked": game is not None,
            "place": self._chart.place(index),
            "speech": words,
            "text": words if game else self._summary(),
        }

    def rows(self, count: int) -> "list[panels.RatingRow]":
        """The newest games. Dates are slow to write, so the rows are kept."""
        while len(self._rows) < min(count, self.games):
            self._rows.append(self._row(self.games - 1 - len(self._rows)))
        return self._rows[:count]

    def _row(self, index: int) -> "panels.RatingRow":
        values = self._values
        return {
            "id": f"rated-game-{index + 1}",
            "number": self._first + index,
            "date": self._date(index),
            "rating": values[index],
            "change": _signed(values[index] - values[index - 1]) if index else "",
        }

    def _date(self, index: int) -> str:
        return self._app.device.date_words(self._minutes[index]) if self._minutes[index] else "–"

    def _summary(self) -> str:
        count = ngettext("{count} rated game.", "{count} rated games.", self.rating.games)
        peak = _("Peak on {date}.", date=self._date(self._peak))
        return paragraph(count, peak if self.games > 1 else "")

    def _speech(self) -> str:
        values = self._values
        first = values[0] if self.games > 1 else values[0] - self.rating.change
        return _(
            "A chart of your rating, game by game. It began at {first}, peaked at {peak} and is "
            "now {last}.",
            first=first,
            peak=max(first, values[self._peak]),
            last=values[-1],
        )


class Ratings:
    """A long history is slow to read, so each is read again only when it has changed."""

    def __init__(self, app: "App") -> None:
        self._app, self._memos = app, {key: Memo() for key in RATED_GAMES}
        self._tiles = Memo()

    def history(self, key: str) -> "History | None":
        def read() -> "History | None":
            rating = rating_in(self._app.saves, game_from_key(key))
            return History(self._app, rating) if rating else None

        return self._memos[key].get((self._app.saves.text(PREFIX + key),), read)

    def tiles(self) -> "list[panels.RatingTile]":
        texts = tuple([self._app.saves.text(PREFIX + key) for key in RATED_GAMES])
        return self._tiles.get(texts, lambda: [self._tile(key) for key in RATED_GAMES])

    def _recent_history(self, key: str) -> "History | None":
        item = self._app.saves.read(PREFIX + key)
        if not item.saved:
            return None
        recent = item.text("history").rsplit(" ", _GAMES_ON_A_TILE)[-_GAMES_ON_A_TILE:]
        return History(self._app, Rating(Fields(dict(item.saved, history=" ".join(recent)))))

    def _tile(self, key: str) -> "panels.RatingTile":
        history = self._recent_history(key)
        value = speech = history.rating.text() if history else _("Not rated yet")
        if history and history.rating.is_provisional:
            speech = _("{rating}, provisional", rating=history.rating.value)
        return {
            "id": "rating-" + key,
            "key": key,
            "title": game_from_key(key).title(),
            "value": value,
            "speech": speech,
            "is_empty": not history,
            "curve": history.curve if history else _TO_COME,
        }


class RatingScreen(Screen):
    section, view = "learn", "rating"

    def __init__(self, app: "App", ratings: Ratings, key: str) -> None:
        super().__init__(app)
        self.title = _("Your rating")
        self._ratings = ratings
        self._panel, self._chart = Memo(), Memo()
        self.on_pick("", key)

    def address(self) -> str:
        return query_of(self.place() + [("of", self._game.key)])

    def fill(self, view: "View") -> None:
        history, count = self._history, self._count
        view.panels["rating"] = self._panel.get((self._game, history), self._describe)
        if history:
            view.panels["rating-history"] = self._chart.get((history,), history.panel)
            view.panels["rating-reading"] = history.reading(self._picked)
            view.panels["rating-table"] = {
                "rows": history.rows(count),
                "has_more": count < history.games,
            }

    def on_pick(self, name: str, key: str) -> None:
        """An unknown game gives way to the first that has a rating."""
        keys = [key] if key in RATED_GAMES else list(RATED_GAMES)
        rated = [each for each in keys if rating_in(self.app.saves, game_from_key(each))]
        self._game = game_from_key((rated or keys)[0])
        self._picked: "int | None" = None
        self._count = _ROWS_AT_A_TIME

    def on_scrub(self, game: str) -> None:
        self._picked = int(game)

    def on_more(self) -> None:
        history = self._history
        if history:
            self.app.emit(Focus(f"rated-game-{history.games - self._count}"))
        self._count += _ROWS_AT_A_TIME

    def on_play(self) -> None:
        app = self.app
        app.navigation.visit("play")
        settings = app.home.settings.changed(opponent="computer").with_game(self._game)
        app.use(settings.changed(level=MATCHED))
        app.go_to_board()

    @property
    def _history(self) -> "History | None":
        return self._ratings.history(self._game.key)

    def _describe(self) -> "panels.Rating":
        games = [(key, game_from_key(key).title()) for key in RATED_GAMES]
        return {
            "games": choices("rated-game", games, self._game.key),
            "picture": example_of(self._game),
            "is_empty": not self._history,
            "to_come": _TO_COME,
            "button": _("Play Matched in {game}", game=self._game.title()),
        }
