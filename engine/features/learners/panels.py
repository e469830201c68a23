"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict


class Strip(TypedDict):
    title: str
    games: int | str
    losing_lines: int | str
    lesson: str
    last_lesson: str
    problem: str


class Panels(TypedDict, total=False):
    learner: Strip
