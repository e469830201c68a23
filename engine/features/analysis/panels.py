"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Empty
from engine.features.chooser.panels import GameButton


class Mark(TypedDict):
    step: int
    grade: str
    side: str
    x: float
    y: float


class Graph(TypedDict):
    curve: str
    area: str
    marks: list[Mark]


class Count(TypedDict):
    value: str
    grade: str
    text: str
    is_none: bool


class Side(TypedDict):
    side: str
    name: str
    accuracy: str
    speech: str
    counts: list[Count]


class Scorecard(TypedDict):
    sides: list[Side]
    graph: Graph
    note: str
    offers_mistakes: bool
    offer_style: str
    way_back: str


class Move(TypedDict):
    number: int
    text: str
    speech: str
    grade: str
    side: str
    is_aside: bool
    current: str | None
    tab_index: int


class BestMove(TypedDict):
    count: int
    text: str
    side: str


class Line(TypedDict):
    branch: int
    text: str
    is_shown: bool


class Analysis(TypedDict):
    comment: str
    moves: list[Move]
    lines: list[Line]
    first: int
    last: int
    step: int
    place: float
    is_aside: bool
    step_words: str
    lead: float
    label: str
    words: str
    search: str
    best: list[BestMove]
    has_best: bool
    is_at_start: bool
    is_at_end: bool
    is_over: bool
    can_watch: bool
    can_set_up: bool
    can_promote: bool
    can_delete: bool
    can_clear: bool


class Whose(TypedDict):
    side: str
    name: str
    has_label: bool
    count: str
    has_none: bool


class Mistakes(TypedDict):
    words: str
    outcome: str
    sides: list[Whose]
    cannot_show: bool
    is_open: bool
    onward: str
    is_finished: bool
    way_back: str


class OtherAnalysis(TypedDict):
    link: str
    title: str
    details: str


class OtherAnalyses(TypedDict):
    rows: list[OtherAnalysis]


class SettingUp(TypedDict):
    how: str
    problem: str
    is_illegal: bool
    can_watch: bool


class Analysed(TypedDict):
    game: GameButton


Panels = TypedDict(
    "Panels",
    {
        "analysed": Analysed,
        "analysis": Analysis,
        "scorecard": Scorecard,
        "mistakes": Mistakes,
        "stalled": Empty,
        "other-analyses": OtherAnalyses,
        "setting-up": SettingUp,
    },
    total=False,
)
