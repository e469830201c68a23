"""The bots in the saves, an item for each.

No list says which there are, so that no tab can write a stale one over another's.
"""

from engine.app.saves.fields import MAX_COUNT
from engine.bots.arena import distinct
from engine.features.bots.assignment import Assignment
from engine.names import clean_name
from engine.rules.catalog import DEFAULT_GAME
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.saves.items import Saves
    from engine.documents import Document

ITEM = "bots"  # the order of those from before each had its own `place`
_PREFIX = ITEM + "/"
MAX_BOTS = 40  # of the player's own, and as many again for assignments
MAX_NAME = 30
# Each builds on the one before. All but the first are example solutions.
STARTERS = (
    ("random", N_("Random")),
    ("win-or-block", N_("Win or block")),
    ("rules-of-thumb", N_("Rules of thumb")),
    ("minimax", N_("Minimax")),
    ("monte-carlo", N_("Monte Carlo")),
    ("matchboxes", N_("Matchboxes")),
)
_FULL = N_("{n} are kept already, so delete one first")
_FULL_OF_ASSIGNMENTS = N_("{n} bots for assignments are kept already, so delete one first")
_STARTERS_FOLDER = __file__.rpartition("store.")[0] + "starters/"


def starter(name: str) -> str:
    with open(_STARTERS_FOLDER + name + ".py.txt") as file:
        return file.read()


class SavedBot:
    """As it was when it was read."""

    def __init__(self, saves: "Saves", key: str) -> None:
        item = saves.read(_PREFIX + key)
        self.key, self.exists = key, bool(item.saved)
        self.typed_name = item.text("name")
        self.source = item.text("source")
        self.place = item.whole("place")
        self.is_unsaved = saves.is_unsaved(_PREFIX + key)
        self._assignment = item.part("assignment")
        self.is_assigned = bool(self._assignment.saved)

    @property
    def assignment(self) -> "Assignment | None":
        return Assignment(self._assignment) if self.is_assigned else None

    @property
    def may_see_solutions(self) -> bool:
        return not self.is_assigned or self._assignment.flag("solutions")

    @property
    def name(self) -> str:
        return clean_name(self.typed_name, MAX_NAME) or _("Unnamed bot")


class Store:
    def __init__(self, app: "App") -> None:
        self._app, self._saves = app, app.saves
        self._copies: "dict[str, str]" = {}  # each bot's source, as a file or a starter has it
        self._bases: "dict[str, Document]" = {}  # what storage held when a change was refused

    def keys(self) -> "list[str]":
        return [bot.key for bot in self.all()]

    def get(self, key: str) -> SavedBot:
        return SavedBot(self._saves, key)

    def all(self) -> "list[SavedBot]":
        """The oldest first."""
        listed = self._saves.read(ITEM).words("keys")

        def age(bot: SavedBot) -> "tuple[int, int, str]":
            return bot.place, listed.index(bot.key) if bot.key in listed else len(listed), bot.key

        names = [name for name in self._saves.names() if name.startswith(_PREFIX)]
        bots = [self.get(name[len(_PREFIX) :]) for name in names]
        return sorted([bot for bot in bots if bot.exists], key=age)

    def is_at_risk(self) -> bool:
        """Whether leaving the page would lose any code."""
        unsaved = [self.get(key) for key in self._bases]
        return any(bot.is_unsaved and bot.source != self._copies.get(bot.key) for bot in unsaved)

    def add(self, name: str, source: str, assignment: "Assignment | None" = None) -> str:
        """From a file or a starter. Gives its key. Raises ValueError if there is no room."""
        self._check_room(bool(assignment))
        key = self._create(name, source, assignment)
        self.note_copied(key)
        return key

    def keep_copy(self, bot: SavedBot) -> str:
        """Gives the key of a bot with the same code. Raises ValueError if there is no room."""
        for other in self.all():
            if other.key != bot.key and other.source == bot.source:
                return other.key
        self._check_room(bot.is_assigned)
        key = self._create(bot.name, bot.source, bot.assignment)
        self._note_refusal(key)
        return key

    def work_on(self, assignment: Assignment) -> SavedBot:
        """The student's, which may not exist. Every tab finds it under the same key."""
        game = assignment.game.key
        return self.get("for" + assignment.id + ("" if game == DEFAULT_GAME else "-" + game))

    def take_up(self, assignment: Assignment) -> None:
        """Work on it is begun, or else given its wording. Raises ValueError if there is no room."""
        work = self.work_on(assignment)
        if not work.exists:
            self._check_room(True)
            self._create(assignment.title, assignment.starter, assignment, work.key)
            self._note_refusal(work.key)
            self.note_copied(work.key)
        for bot in self.all():
            before = bot.assignment
            if bot.key == work.key or (before and self.work_on(before).key == work.key):
                is_untouched = before and bot.source == before.starter
                source = assignment.starter if is_untouched else bot.source
                self.change(bot.key, assignment=assignment.document(), source=source)

    def note_copied(self, key: str) -> None:
        """Its code now has a copy elsewhere, so leaving the page would not lose it."""
        self._copies[key] = self.get(key).source

    def change(self, key: str, **changes: object) -> None:
        if self.get(key).exists:
            self._saves.update(_PREFIX + key, changes)
            self._note_refusal(key)

    def bring_back(self, bot: SavedBot) -> None:
        self._saves.put(
            _PREFIX + bot.key, _item(bot.typed_name, bot.source, bot.place, bot.assignment)
        )

    def delete(self, key: str) -> None:
        self._bases.pop(key, None)
        self._saves.put(_PREFIX + key, {})

    def copy_conflicts(self) -> "dict[str, str]":
        """An unsaved change becomes a bot of its own if another tab has since changed that bot, or
        it would be written over theirs once there is room. Gives the new keys, by the old."""
        copies = {}
        for key, base in list(self._bases.items()):
            bot, stored = self.get(key), self._saves.in_storage(_PREFIX + key)
            if not bot.is_unsaved:
                del self._bases[key]
            elif stored != base:
                self._bases[key] = stored
                is_changed = self._saves.get(_PREFIX + key) != base
                self._saves.put(_PREFIX + key, stored)
                if is_changed:
                    copies[key] = self._create(bot.name, bot.source, bot.assignment)
                    self._bases[copies[key]] = {}
                self.note_copied(key)
        return copies

    def _check_room(self, is_assigned: bool) -> None:
        if len([bot for bot in self.all() if bot.is_assigned == is_assigned]) >= MAX_BOTS:
            text = _FULL_OF_ASSIGNMENTS if is_assigned else _FULL
            raise ValueError(_(text, n=MAX_BOTS))

    def _note_refusal(self, key: str) -> None:
        if self.get(key).is_unsaved and key not in self._bases:
            self._bases[key] = self._saves.in_storage(_PREFIX + key)

    def _create(
        self, name: str, source: str, assignment: "Assignment | None", key: str = ""
    ) -> str:
        bots, key = self.all(), key or f"{self._app.chance.below(1 << 30):08x}"
        names, name = [bot.name for bot in bots], clean_name(name, MAX_NAME)
        if name in names:  # it needs room for a number
            name = name[: MAX_NAME - 5].strip()
            name = distinct(names + [name])[-1]
        place = min(bots[-1].place + 1 if bots else 1, MAX_COUNT)
        self._saves.put(_PREFIX + key, _item(name, source, place, assignment))
        return key


def _item(name: str, source: str, place: int, assignment: "Assignment | None") -> "Document":
    item: "Document" = {"name": name, "source": source, "place": place}
    return dict(item, assignment=assignment.document()) if assignment else item
