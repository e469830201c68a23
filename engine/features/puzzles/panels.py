"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Picture


class Pack(TypedDict):
    name: str
    title: str
    count: str
    share: float


class WeekDay(TypedDict):
    name: str
    number: int
    state: str
    is_today: bool


class Puzzles(TypedDict):
    picture: Picture
    packs: list[Pack]
    week: list[WeekDay]
    daily: str
    is_solved: bool
    daily_game: str
    daily_button: str
    daily_style: str


class Puzzle(TypedDict):
    has_neighbours: bool
    is_refuted: bool
    can_restart: bool
    state: str
    task: str
    rule: str


class Solved(TypedDict):
    facts: str
    praise: str
    standing: str
    week: list[WeekDay]
    next_step: str


class Column(TypedDict):
    name: str
    short: str


class Day(TypedDict):
    id: str
    value: str
    number: int
    label: str
    state: str
    current: str | None
    is_shown: bool
    is_closed: bool
    tab_index: int


class Week(TypedDict):
    days: list[Day]


class Calendar(TypedDict):
    month: str
    run: str
    is_first: bool
    is_last: bool
    weekdays: list[Column]
    weeks: list[Week]
    weeks_to_come: int


Panels = TypedDict(
    "Panels",
    {"puzzles": Puzzles, "puzzle": Puzzle, "puzzle-solved": Solved, "calendar": Calendar},
    total=False,
)
