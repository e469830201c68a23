"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict


class Move(TypedDict):
    number: int | str  # in another line than the one on show, such as "2.5"
    text: str
    speech: str
    grade: str
    side: str
    current: str | None
    tab_index: int


class Graph(TypedDict):
    curve: str
    area: str
    cursor: str
    first: int
    last: int
    step: int


class Coach(TypedDict):
    has_undone: bool
    cannot_redo: bool
    shows_values: bool
    values_key: str


class Practice(TypedDict):
    computer_replies: bool


class Steps(TypedDict):
    """For the buttons that a review and the analysis board both have."""

    is_at_start: bool
    is_at_end: bool
    is_over: bool
    has_failed: bool


class Review(TypedDict):
    players: str
    summary: str
    comment: str
    has_turning_point: bool
    retry_style: str
    moves: list[Move]


class Panels(TypedDict, total=False):
    coach: Coach
    practice: Practice
    review: Review
    steps: Steps
