"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict


class Crosshair(TypedDict):
    name: str
    letter: str
    number: str
    column: int  # from 0
    row: int
    ghost: str | None  # the side whose mark would go there
    callout: str | None  # where its name shows while a finger hides it: above, left or right


class Aim(TypedDict):
    """The button that places there."""

    label: str
    side: str | None
    is_refused: bool


class Typing(TypedDict):
    text: str
    example: str
    has_threats: bool


class Panels(TypedDict, total=False):
    crosshair: Crosshair
    aim: Aim
    typing: Typing
