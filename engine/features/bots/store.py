"""The bots in the saves: an item for each, and one that lists them."""

from engine.app.saves import Saves
from engine.bots.arena import distinct
from engine.names import clean_name
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.chance import Chance

ITEM = "bots"
MAX_BOTS, MAX_NAME = 40, 30
# Each builds on the one before.
STARTERS = (
    ("random", N_("Random")),
    ("win-or-block", N_("Win or block")),
    ("rules-of-thumb", N_("Rules of thumb")),
    ("minimax", N_("Minimax")),
    ("monte-carlo", N_("Monte Carlo")),
)
_STARTERS_FOLDER = __file__.rpartition("store.")[0] + "starters/"


def starter(name: str) -> str:
    with open(_STARTERS_FOLDER + name + ".py.txt") as file:
        return file.read()


class Bot:
    """As it was when it was read."""

    def __init__(self, saves: Saves, key: str) -> None:
        item = saves.get(ITEM + "/" + key)
        name, source = item.get("name"), item.get("source")
        self.key, self.exists = key, bool(item)
        self.typed_name = name if isinstance(name, str) else ""
        self.source = source if isinstance(source, str) else ""

    @property
    def name(self) -> str:
        return clean_name(self.typed_name, MAX_NAME) or _("Unnamed bot")


class Store:
    def __init__(self, saves: Saves, chance: "Chance") -> None:
        self._saves, self._chance = saves, chance

    def keys(self) -> "list[str]":
        """The oldest first."""
        keys = self._saves.get(ITEM).get("keys")
        if not isinstance(keys, str):  # the list is lost, but the bots need not be
            names = self._saves.names() if self._saves.text(ITEM) else []
            return sorted([name[len(ITEM) + 1 :] for name in names if name.startswith(ITEM + "/")])
        return [key for key in keys.split() if self._saves.get(ITEM + "/" + key)]

    def get(self, key: str) -> Bot:
        return Bot(self._saves, key)

    def all(self) -> "list[Bot]":
        return [self.get(key) for key in self.keys()]

    def add(self, name: str, source: str) -> str:
        """Gives its key. Raises ValueError if there is no room."""
        bots, key = self.all(), f"{self._chance.below(1 << 30):08x}"
        if len(bots) >= MAX_BOTS:
            raise ValueError(_("{n} are kept already, so delete one first", n=MAX_BOTS))
        name = distinct([bot.name for bot in bots] + [clean_name(name, MAX_NAME - 5)])[-1]
        self._saves.put(ITEM + "/" + key, {"name": name, "source": source})
        self._list([bot.key for bot in bots] + [key])
        return key

    def change(self, key: str, **changes: str) -> None:
        if self.get(key).exists:
            self._saves.update(ITEM + "/" + key, changes)

    def delete(self, key: str) -> None:
        self._saves.put(ITEM + "/" + key, {})
        self._list(self.keys())

    def _list(self, keys: "list[str]") -> None:
        self._saves.update(ITEM, {"keys": " ".join(keys)})
