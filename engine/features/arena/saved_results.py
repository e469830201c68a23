"""The arena's results in the saves. Each run has an item, so none can write over another's."""

from engine.app.saves.fields import MAX_COUNT, Fields
from engine.rules.catalog import all_games
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.saves.items import Saves
    from engine.documents import Document

ITEM = "arena-results"  # by itself, those from before each run had its own
_FINISHED_KEPT, _STOPPED_KEPT = 2, 1


class SavedResults:
    def __init__(self, saves: "Saves") -> None:
        self._saves = saves

    def names(self) -> "list[str]":
        """The latest first."""
        names = [name for name in self._saves.names() if name.partition("/")[0] == ITEM]
        return sorted(names, key=lambda name: (-self._place(name), name))

    def put(self, name: str, results: "Document") -> None:
        """Saves them as the latest results."""
        place = max([0] + [self._place(other) for other in self.names() if other != name]) + 1
        self._saves.put(name, dict(results, place=min(place, MAX_COUNT)))

    def make_room(self) -> "dict[str, Document]":
        """Gives what it has dropped, apart from exact repeats of what it has kept. A run that was
        stopped takes the place only of another such."""
        kept: "list[Document]" = []
        dropped = {}
        for name in self.names():
            item = self._saves.get(name)
            results, is_finished = dict(item, place=0), _is_finished(item)
            alike = [other for other in kept if _is_finished(other) == is_finished]
            if results in kept:
                self._saves.put(name, {})
            elif len(alike) < (_FINISHED_KEPT if is_finished else _STOPPED_KEPT):
                kept.append(results)
            else:
                dropped[name] = item
                self._saves.put(name, {})
        return dropped

    def _place(self, name: str) -> int:
        return self._saves.read(name).whole("place")


def heading_of(item: "Document") -> str:
    """As it stood above its table, and with the seed, which may be all that tells two apart."""
    titles = [game.title() for game in all_games() if game.key == item.get("game")]
    seeds = [_("seed {seed}", seed=str(item["seed"]))] if "seed" in item else []
    return " · ".join(titles + seeds + [extent(_played(item), item.get("total"))])


def extent(done: int, total: object) -> str:
    if done == total:
        return ngettext("{count} game played", "{count} games played", done)
    return _("Stopped after {n} of {total} games", n=done, total=total)


def _played(item: "Document") -> int:
    return len(Fields(item).rows("games"))


def _is_finished(item: "Document") -> bool:
    return _played(item) == item.get("total")
