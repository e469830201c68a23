"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Option, Picture
from engine.features.chooser.panels import GameButton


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
    has_guide: bool
    offers_tutorial: bool
    line: int
    game: GameButton
    is_game_set: bool
    audit: str
    hand_in: str


class NewBots(TypedDict):
    solutions: list[Option]
    has_solutions: bool


class Assignment(TypedDict):
    title: str
    instructions: str
    has_changed: bool


class Tutorial(TypedDict):
    place: str
    title: str
    idea: str
    task: str
    is_off_classic: bool
    is_done: bool
    suggestion: str
    suggested: int
    help: str
    hint: str
    code: str
    previous: int
    next: int
    is_first: bool
    is_last: bool


class HandIn(TypedDict):
    name: str
    is_optional: bool
    problem: str
    is_asking: bool
    saved: str


class CheckChoice(TypedDict):
    key: str
    title: str
    is_counted: bool
    is_fixed: bool


class AssignmentForm(TypedDict):
    written: list[Option]
    id: str
    is_kept: bool
    is_unsaved: bool
    is_shared: bool
    title: str
    instructions: str
    starter: str
    starters: list[Option]
    game: GameButton
    checks: list[CheckChoice]
    shows_solutions: bool
    used: float
    room: str
    problem: str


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


class Checks(TypedDict):
    summary: str
    outcome: str | None
    score: str
    rows: list[CheckRow]
    basis: str
    is_stale: bool
    is_running: bool
    output: str


class Findings(TypedDict):
    verdict: str
    outcome: str
    seats: list[Seat]
    basis: str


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
        "checks": Checks,
        "new-bots": NewBots,
        "assignment": Assignment,
        "assignment-form": AssignmentForm,
        "tutorial": Tutorial,
        "hand-in": HandIn,
        "bot-game": BotGame,
        "bot-loss": Loss,
    },
    total=False,
)
