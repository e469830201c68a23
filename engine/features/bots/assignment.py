"""An assignment: what a teacher sets, as a link carries it and as the saves keep it."""

from engine.bots.checks import counted_in
from engine.bots.forfeit import MAX_SOURCE
from engine.names import clean_name
from engine.rules.catalog import DEFAULT_GAME, UnknownGame, game_from_key
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.saves.fields import Fields
    from engine.app.saves.items import Saves
    from engine.documents import Document

MAX_TITLE, MAX_INSTRUCTIONS = 80, 10_000
PREFIX = "assignments/"  # of the items of those that were written on this device


class Assignment:
    """`id` stays the same through a teacher's corrections. `counted` has the keys of its checks."""

    def __init__(self, fields: "Fields") -> None:
        self.id = fields.text("id", is_id)
        self.typed_title, self.instructions = fields.text("title"), fields.text("instructions")
        self.game = game_from_key(fields.text("game", is_game) or DEFAULT_GAME)
        self.starter = fields.text("starter")
        self.counted = counted_in(self.game, fields.words("checks"))
        self.shows_solutions = fields.flag("solutions")

    @property
    def title(self) -> str:
        return clean_name(self.typed_title, MAX_TITLE)

    def document(self) -> "Document":
        return {
            "id": self.id,
            "title": self.title,
            "instructions": self.instructions,
            "game": self.game.key,
            "starter": self.starter,
            "checks": " ".join(self.counted),
            "solutions": self.shows_solutions,
        }

    def objection(self) -> str:
        """Why no link can carry it, as a clause."""
        if not self.title:
            return _("it has no title")
        if len(self.typed_title.strip()) > MAX_TITLE:
            return _("its title is longer than {n} characters", n=MAX_TITLE)
        if len(self.instructions) > MAX_INSTRUCTIONS:
            return _("its instructions are longer than {n} characters", n=MAX_INSTRUCTIONS)
        if len(self.starter) > MAX_SOURCE:
            return _("its starter code is longer than {n} characters", n=MAX_SOURCE)
        return ""


def is_id(text: str) -> bool:
    return len(text) == 8 and not text.strip("0123456789abcdef")


def is_game(key: str) -> bool:
    try:
        return bool(game_from_key(key))
    except UnknownGame:
        return False


def written_here(saves: "Saves") -> "list[Assignment]":
    """The teacher's own. The last is the one that was begun or shared last."""
    items = [(name, saves.read(name)) for name in saves.names() if name.startswith(PREFIX)]
    items.sort(key=lambda each: (each[1].whole("place"), each[0]))
    return [Assignment(item) for name, item in items if name == PREFIX + item.text("id", is_id)]


def latest_assignment(saves: "Saves") -> "Assignment | None":
    """The one that the teacher shared last, or else the last that has a title."""
    titled = [each for each in written_here(saves) if each.title]
    shared = [each for each in titled if saves.read(PREFIX + each.id).flag("shared")]
    return (shared or titled)[-1] if titled else None
