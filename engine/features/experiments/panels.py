"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Choice
from engine.features.chooser.panels import GameButton
from engine.features.lab.panels import FieldGroup


class ExperimentRow(TypedDict):
    slot: int
    id: str
    name: str
    plan: str
    result: str
    state: str
    share: float
    problem: str
    toggle: str
    play: str
    is_readable: bool
    has_results: bool
    box: str
    is_charted: bool


class ExperimentList(TypedDict):
    rows: list[ExperimentRow]
    has_results: bool
    csv: str
    has_any: bool
    can_add: bool
    axes: list[Choice]


class NewExperiment(TypedDict):
    name: str
    shortening: str
    suggestion: str
    game: GameButton
    simple: list[FieldGroup]
    advanced: list[FieldGroup]
    problem: str


Panels = TypedDict(
    "Panels", {"experiments": ExperimentList, "new-experiment": NewExperiment}, total=False
)
