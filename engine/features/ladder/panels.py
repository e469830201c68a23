"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict


class Stars(TypedDict):
    shapes: str
    count: str


class Step(TypedDict):
    kind: str
    face: str
    mood: str
    name: str
    game: str
    stars: Stars
    is_beaten: bool
    is_next: str | None


class Ladder(TypedDict):
    count: str
    stars: Stars
    kind: str
    face: str
    mood: str
    title: str
    task: str
    button: str
    style: str
    rungs: list[Step]


class Rung(TypedDict):
    face: str
    mood: str
    label: str
    words: str
    room: str
    is_quiet: bool
    stars: Stars
    has_new_star: bool
    goal: str
    rule: str


class Star(TypedDict):
    star: int
    shape: str
    goal: str
    state: str
    is_aim: str | None


class StarSheet(TypedDict):
    title: str
    face: str
    mood: str
    goals: list[Star]


class Panels(TypedDict, total=False):
    ladder: Ladder
    rung: Rung
    stars: StarSheet
