"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Option


class Entrant(TypedDict):
    name: str
    label: str
    chosen: bool


class Count(TypedDict):
    value: int
    label: int


class Arena(TypedDict):
    entrants: list[Entrant]
    games: list[Option]
    game: str
    counts: list[Count]
    count: int
    seed: int | str | None
    is_seed_wrong: bool
    button: str
    is_running: bool


class ArenaState(TypedDict):
    words: str
    is_running: bool
    share: float
    output: str
    other: str


class Head(TypedDict):
    place: str
    player: str


class Cell(TypedDict):
    value: str
    text: str
    speech: str
    outcome: str
    has_games: bool


class Standing(Head):
    rating: str
    margin: str
    score: str
    cells: list[Cell]


class Apart(TypedDict):
    player: str
    cause: str
    code: str


class Standings(TypedDict):
    game: str
    heads: list[Head]
    rows: list[Standing]
    counted: str
    apart: list[Apart]


class Bout(TypedDict):
    number: int
    title: str
    details: str
    code: str
    has_moves: bool
    is_empty: bool


class Bouts(TypedDict):
    title: str
    rows: list[Bout]
    has_more: bool
    is_of_pair: bool


Panels = TypedDict(
    "Panels",
    {
        "arena": Arena,
        "arena-state": ArenaState,
        "standings": Standings,
        "bouts": Bouts,
    },
    total=False,
)
