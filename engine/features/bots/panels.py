"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Option, Picture


class Bots(TypedDict):
    editor: str
    is_at_risk: bool
    starting: str


class Workbench(TypedDict):
    bots: list[Option]
    key: str
    name: str
    shortening: str
    source: str
    is_saved: bool
    is_unsaved: bool
    limit: int
    has_bot: bool
    line: int
    games: list[Option]
    game: str
    starters: list[Option]
    audit: str
    output: str


class Opening(TypedDict):
    words: str
    share: float


class Strays(TypedDict):
    marks: str | None
    words: str


class Seat(TypedDict):
    picture: Picture
    seat: str
    text: str
    has_line: bool
    label: str


class Findings(TypedDict):
    verdict: str
    outcome: str | None
    seats: list[Seat]
    basis: str
    game: str
    is_stale: bool
    is_running: bool


class Fault(TypedDict):
    picture: Picture
    cause: str
    code: str
    where: str


class BotGame(TypedDict):
    is_waiting: bool
    can_swap: bool
    swap: str
    code: str
    output: str


class Loss(TypedDict):
    words: str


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
        "bots": Bots,
        "workbench": Workbench,
        "bot-opening": Opening,
        "strays": Strays,
        "findings": Findings,
        "audit-fault": Fault,
        "bot-game": BotGame,
        "bot-loss": Loss,
        "arena": Arena,
        "arena-state": ArenaState,
        "standings": Standings,
        "bouts": Bouts,
    },
    total=False,
)
