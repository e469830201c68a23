"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Choice, Option, Picture
from engine.features.chooser.panels import GameButton


class GameRow(TypedDict):
    id: str
    number: int
    picture: Picture
    title: str
    verdict: str
    outcome: str
    details: str


class LastGame(TypedDict):
    is_empty: bool
    picture: Picture
    title: str
    verdict: str
    outcome: str
    details: str


class LessonTile(TypedDict):
    id: str
    name: str
    picture: Picture
    title: str


class Rules(TypedDict):
    picture: Picture
    title: str
    text: str


class HowToPlay(TypedDict):
    games: list[Rules]


class RatingTile(TypedDict):
    id: str
    key: str
    title: str
    value: str
    speech: str
    is_empty: bool
    curve: str


class Rating(TypedDict):
    games: list[Choice]
    picture: Picture
    is_empty: bool
    to_come: str
    button: str


class Place(TypedDict):
    x: float
    y: float


class ChartLine(TypedDict):
    label: int
    y: float


class ChartDate(TypedDict):
    text: str


class RatingHistory(TypedDict):
    value: str
    change: str
    outcome: str
    is_provisional: bool
    speech: str
    lines: list[ChartLine]
    curve: str
    area: str
    dots: str
    has_course: bool
    peak: Place
    peak_label: str
    dates: list[ChartDate]


class RatingReading(TypedDict):
    game: int
    games: int
    is_picked: bool
    place: Place
    speech: str
    text: str


class RatingRow(TypedDict):
    id: str
    number: int
    date: str
    rating: int
    change: str


class RatingTable(TypedDict):
    rows: list[RatingRow]
    has_more: bool


class Learn(TypedDict):
    lessons: list[LessonTile]
    ratings: list[RatingTile]
    is_coming: bool
    has_no_game: bool
    game: GameButton
    game_key: str
    problem: str
    is_bad: bool


class Advice(TypedDict):
    source: str
    text: str
    pack: str
    button: str


class UnderWay(TypedDict):
    picture: Picture
    title: str
    details: str


class Filter(TypedDict):
    options: list[Option]
    chosen: str


class PastGames(TypedDict):
    of: GameButton
    against: Filter
    ended: Filter
    rows: list[GameRow]
    summary: str
    problem: str
    has_games: bool
    has_found: bool
    has_more: bool


Panels = TypedDict(
    "Panels",
    {
        "advice": Advice,
        "how-to-play": HowToPlay,
        "last-game": LastGame,
        "learn": Learn,
        "past-games": PastGames,
        "rating": Rating,
        "rating-history": RatingHistory,
        "rating-reading": RatingReading,
        "rating-table": RatingTable,
        "under-way": UnderWay,
    },
    total=False,
)
