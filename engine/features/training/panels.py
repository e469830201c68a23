"""What its markup binds. Only the type checker and the tests read this."""

from typing import Literal, TypedDict

from engine.app.panels import Empty, Picture


class ChangeCard(TypedDict):
    picture: Picture
    text: str
    was_path: str
    now_path: str


class ChangeCards(TypedDict):
    """At most one: on the result card, or under the next game's board."""

    ended: list[ChangeCard]
    begun: list[ChangeCard]


class Evolving(TypedDict):
    state: Literal["learning", "ready"]
    # The page's one `#train` is whichever of these two buttons can be on show.
    strip_id: str | None
    stage_id: str | None


class Readings(TypedDict):
    title: str
    is_on_board: bool
    is_training: bool
    generation: int
    losing_lines: int
    share_of_the_way: float
    proof: str
    doing: str
    activity: str
    problem: str
    its_rating: int
    above_perfect: str
    your_rating: int
    button: str
    rival_note: str
    is_chosen: bool
    can_drop: bool
    can_be_beaten: bool


Panels = TypedDict(
    "Panels",
    {"change": ChangeCards, "evolving": Evolving, "training": Readings, "training-on": Empty},
    total=False,
)
