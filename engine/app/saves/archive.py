"""All but the newest finished games: numbered pages in the database, and an index of them.

The index counts the games of each kind, so that a list reads only the pages that it shows.
"""

import json

from engine.app.saves.database import RecordStore, text_of
from engine.app.saves.scores import outcome_for
from engine.app.settings import slot_settings
from engine.documents import BadDocument, Format, NewerVersion, is_whole
from engine.players.levels import MATCHED
from engine.rules.game import DRAW
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.settings import Settings
    from engine.documents import Document
    from engine.players.records import Records

INDEX = "history"
PREFIX = INDEX + "/"
MOST_AT_ONCE = 30  # pages that move in together
_FORMAT = Format("history", 1_000_000)

_settings: "dict[str, Settings]" = {}


def settings_of(game: "Document") -> "Settings":
    """Raises UnknownGame."""
    slot = str(game.get("slot"))
    if slot not in _settings:
        _settings[slot] = slot_settings(slot)
    return _settings[slot]


def kind_of(game: "Document") -> str:
    """Its game's key, opponent and outcome, as `classic/ladder/won`. Empty if it is damaged."""
    side, result = game.get("side"), game.get("result")
    try:
        settings = settings_of(game)
    except ValueError:
        return ""
    if side not in ("X", "O") or result not in ("X", "O", DRAW):
        return ""
    opponent = "ladder" if game.get("rung") else settings.opponent.name
    if opponent == "computer" and settings.level == MATCHED:
        opponent = MATCHED
    return "/".join((settings.game.key, opponent, outcome_for(side, result)))


def mark_of(number: int, games: "list[Document]") -> str:
    """Tells a page of the saves from any other that has had its number."""
    return f"{number}/{games[-1].get('at')}"


def page_of(mark: str, games: "list[Document]") -> "Document":
    kinds = [kind_of(game) for game in games]
    counts = {kind: kinds.count(kind) for kind in set(kinds) if kind}
    return {"version": _FORMAT.version, "mark": mark, "counts": counts, "games": games}


def read_page(record: object) -> "tuple[str, list[Document]]":
    """Its mark, and its games, oldest first. Raises BadDocument."""
    page = _FORMAT.read_record(record)
    games = page.get("games")
    if not isinstance(games, list):
        raise BadDocument(_("it is damaged"))
    return str(page.get("mark")), [game for game in games if isinstance(game, dict)]


class Index:
    def __init__(self, text: "str | None" = None) -> None:
        self.text = text  # as it was read, to guard a write against another tab's
        self.pages = 0
        self.counts: "dict[str, int]" = {}
        self.marks: "list[str]" = []  # of the latest pages, which may still be in the saves too

    def has(self, number: int, games: "list[Document]") -> bool:
        return mark_of(number, games) in self.marks

    def page_names(self) -> "list[str]":
        return [PREFIX + str(number) for number in range(self.pages)]

    def add(self, page: "Document") -> "Records":
        """Gives the page's record."""
        for kind, count in page["counts"].items():
            self.counts[kind] = self.counts.get(kind, 0) + count
        self.marks = (self.marks + [page["mark"]])[-MOST_AT_ONCE:]
        self.pages += 1
        return {PREFIX + str(self.pages - 1): json.dumps(page, separators=(",", ":"))}

    def record(self) -> "Records":
        index = {"pages": self.pages, "counts": self.counts, "marks": self.marks}
        return {INDEX: json.dumps(dict(index, version=_FORMAT.version))}


def index_in(record: object) -> Index:
    """Raises BadDocument."""
    saved, index = _FORMAT.read_record(record), Index(str(record))
    pages, counts, marks = saved.get("pages"), saved.get("counts"), saved.get("marks")
    if not (
        is_whole(pages, 0, 10**6)
        and isinstance(marks, list)
        and isinstance(counts, dict)
        and all(kind.count("/") == 2 and is_whole(n, 0, 10**9) for kind, n in counts.items())
    ):
        raise BadDocument(_("it is damaged"))
    index.pages, index.counts, index.marks = pages, counts, marks
    return index


async def read_index(store: RecordStore) -> Index:
    """Raises OSError or NewerVersion."""
    return await sound_index(store, (await store.read([INDEX])).get(INDEX))


async def sound_index(store: RecordStore, record: object) -> Index:
    """The index in that record. If it is damaged or missing, one is made from the pages."""
    try:
        return index_in(record)
    except NewerVersion:
        raise
    except BadDocument:
        index = Index(text_of(record))
    while found := await store.read([PREFIX + str(index.pages)]):
        try:
            index.add(page_of(*read_page(found.popitem()[1])))
        except BadDocument:
            index.pages += 1
    return index


async def append(store: RecordStore, index: Index, pages: "list[Document]") -> bool:
    """False if another tab has changed the archive since that index was read."""
    changes = {}
    for page in pages:
        changes.update(index.add(page))
    changes.update(index.record())
    return await store.write(changes, (INDEX, index.text))


async def clear(store: RecordStore) -> None:
    while True:
        index = await read_index(store)
        names = [INDEX] + index.page_names()
        if not index.pages or await store.write(dict.fromkeys(names), (INDEX, index.text)):
            return
