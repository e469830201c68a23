"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict


class Coach(TypedDict):
    has_undone: bool
    cannot_redo: bool
    shows_values: bool
    values_key: str


class Practice(TypedDict):
    computer_replies: bool


class Panels(TypedDict, total=False):
    coach: Coach
    practice: Practice
