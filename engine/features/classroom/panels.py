"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.features.bots.panels import CheckRow
from engine.features.chooser.panels import GameButton


class Option(TypedDict):
    value: str
    label: str


class Counted(TypedDict):
    name: str
    label: str
    chosen: bool
    is_fixed: bool


class Classroom(TypedDict):
    classes: list[Option]
    key: str
    has_others: bool
    is_saved: bool
    title: str
    untitled: str
    game: GameButton
    checks: list[Counted]
    problem: str
    is_unreadable: bool
    is_empty: bool
    has_students: bool
    limits: str


class ClassWork(TypedDict):
    button: str
    is_prominent: bool
    words: str
    is_busy: bool
    share: float
    is_reading: bool
    reading: str
    can_export: bool
    can_play: bool
    is_done: bool
    exporting: str
    warning: str


class Column(TypedDict):
    title: str


class Cell(TypedDict):
    text: str
    state: str
    share: float


class MarksRow(TypedDict):
    key: str
    name: str
    source: str
    is_named: bool
    field: str | None
    typed: str
    opener: str
    pencil: str
    renaming: str
    score: str
    note: str
    cells: list[Cell]


class MarksTable(TypedDict):
    columns: list[Column]
    by_name: str | None
    by_score: str | None
    summary: str
    has_totals: bool
    average: str
    totals: list[Cell]
    pages: str
    is_first: bool
    is_last: bool


class MarksRows(TypedDict):
    rows: list[MarksRow]


class UnusedFile(TypedDict):
    path: str
    cause: str


class Unused(TypedDict):
    title: str
    files: list[UnusedFile]
    has_more: bool
    can_clear: bool


class LostGame(TypedDict):
    value: str
    label: str


class StudentPanel(TypedDict):
    name: str
    place: str
    is_first: bool
    is_last: bool
    source: str
    score: str
    note: str
    is_marked: bool
    button: str
    can_export: bool
    exporting: str
    earlier: str
    has_code: bool


class StudentChecks(TypedDict):
    checks: list[CheckRow]
    basis: str
    losses: list[LostGame]


class Listing(TypedDict):
    files: list[Option]
    path: str
    numbers: str
    text: str
    line: int
    blame: str
    note: str


class StudentLoss(TypedDict):
    words: str


Panels = TypedDict(
    "Panels",
    {
        "classroom": Classroom,
        "class-work": ClassWork,
        "marks": MarksTable,
        "marks-rows": MarksRows,
        "unused": Unused,
        "student": StudentPanel,
        "student-checks": StudentChecks,
        "listing": Listing,
        "student-loss": StudentLoss,
    },
    total=False,
)
