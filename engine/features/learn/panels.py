"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Option, Picture
from engine.features.chooser.panels import GameButton


class GameRow(TypedDict):
    id: str
    number: int
    picture: Picture
    title: str
    verdict: str
    outcome: str
    details: str


class Learn(TypedDict):
    rows: list[GameRow]
    has_games: bool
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
    {"advice": Advice, "learn": Learn, "past-games": PastGames, "under-way": UnderWay},
    total=False,
)
