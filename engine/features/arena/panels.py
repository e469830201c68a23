"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.features.chooser.panels import GameButton


class Entrant(TypedDict):
    name: str
    label: str
    chosen: bool


class Count(TypedDict):
    value: int
    label: int


class Group(TypedDict):
    key: str
    title: str
    entrants: list[Entrant]


class Arena(TypedDict):
    summary: str
    problem: str
    is_open: bool
    has_results: bool
    groups: list[Group]
    game: GameButton
    counts: list[Count]
    count: int
    seed: int | str | None
    is_seed_wrong: bool
    button: str
    is_running: bool


class ArenaState(TypedDict):
    game: str
    can_go_on: bool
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
    value: str
    rating: str
    margin: str
    score: str
    cells: list[Cell]


class Apart(TypedDict):
    player: str
    cause: str
    code: str


class Standings(TypedDict):
    is_rated: bool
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


class Rival(TypedDict):
    name: str
    cell: Cell


class Bouts(TypedDict):
    title: str
    rivals: list[Rival]
    rows: list[Bout]
    has_more: bool
    is_narrowed: bool


class Seat(TypedDict):
    side: str
    name: str
    is_lit: bool


class Projector(TypedDict):
    subtitle: str
    seats: list[Seat]


class ProjectorTools(TypedDict):
    is_running: bool
    can_go_on: bool
    knockout: str
    has_knockout: bool
    knockout_style: str


class Leader(TypedDict):
    id: str
    place: str
    name: str
    score: str
    state: str
    slot: int
    column: int


class Leaderboard(TypedDict):
    rows: list[Leader]
    order: str
    count: int
    columns: int
    depth: int
    key: str
    has_apart: bool


class Side(TypedDict):
    seed: str
    name: str
    points: str
    fate: str | None
    speech: str


class Tie(TypedDict):
    sides: list[Side]
    current: str | None


class Round(TypedDict):
    title: str
    ties: list[Tie]


class Knockout(TypedDict):
    rounds: list[Round]
    note: str
    champion: str
    is_at_start: bool
    is_at_end: bool
    plays_itself: bool


Panels = TypedDict(
    "Panels",
    {
        "arena": Arena,
        "arena-state": ArenaState,
        "standings": Standings,
        "bouts": Bouts,
        "projector": Projector,
        "projector-tools": ProjectorTools,
        "leaderboard": Leaderboard,
        "knockout": Knockout,
    },
    total=False,
)
