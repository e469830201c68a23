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
