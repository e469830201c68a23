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


class Coordinate(TypedDict):
    name: str


class FailingBoard(TypedDict):
    size: int
    columns: list[Coordinate]
    rows: list[Coordinate]
    picture: Picture
    playable_path: str
    wrong_path: str
    played_path: str
    better_path: str
    tick_path: str


class CheckRow(TypedDict):
    key: str
    title: str
    state: str
    result: str
    share: str
    is_open: bool
    tally: str
    has_board: bool
    board: FailingBoard
    problem: str
    where: str
    code: str
    advice: str
    can_watch: bool
    output: str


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
    },
    total=False,
)
