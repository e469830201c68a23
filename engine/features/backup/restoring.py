"""Replaces everything that is saved, which takes one write to the database and one to the saves.

The first also holds a copy of the new saves, and a marker stands in the saves until the second is
done. So if the tab is killed between the two, whichever tab sees the marker finishes the work.
"""

import json

from engine.app.manifest import IMPORTING
from engine.app.saves import archive
from engine.app.saves.database import RecordStore
from engine.app.saves.items import MAX_BYTES, Saves
from engine.app.slices import in_slices
from engine.bots import classes
from engine.documents import BadDocument, Format, NewerVersion
from engine.players.records import record_groups
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.players.records import Records

COPY = "importing"  # the record
_FORMAT = Format(COPY, 3 * MAX_BYTES)
_PAGES_A_READ = 50  # few enough for the page to stay live


async def read_everything(app: "App", is_whole: bool = True) -> "Records":
    """All that the database holds, or only what it takes to describe that. Raises OSError."""
    store = app.records
    records = await store.read(list(record_groups()) + [archive.INDEX] + classes.HEADS)
    if not is_whole:
        return records
    try:
        names = (await archive.sound_index(store, records.get(archive.INDEX))).page_names()
        for head in [head for head in classes.HEADS if head in records]:
            records.update(await store.read([head, classes.roll_name(head)]))
            names += await _records_of_class(app, head, records.get(classes.roll_name(head)))
    except NewerVersion as error:
        raise OSError(str(error)) from None
    for first in range(0, len(names), _PAGES_A_READ):
        records.update(await store.read(names[first : first + _PAGES_A_READ]))
    return records


async def _records_of_class(app: "App", head: str, roll: object) -> "list[str]":
    try:
        students = (await in_slices(app.device.clock, classes.read_roll(roll))).students
    except NewerVersion:
        raise
    except BadDocument:
        return []
    return classes.records_of(head, students)


async def replace_all(app: "App", items: "dict[str, str]", records: "Records") -> None:
    """Raises OSError, and has then changed nothing."""
    saves, store = app.saves, app.records
    try:
        previous = await read_everything(app)
    except OSError:
        if records:
            raise
        if not saves.replace(items):  # with no records to write, it can do without the database
            raise _no_room() from None
        return
    changes = dict.fromkeys(previous)
    changes.update(records)
    name = app.device.secret(8)  # tells this import from any other
    changes[COPY] = json.dumps({"version": _FORMAT.version, "name": name, "items": items})
    saves.put(IMPORTING, {"name": name})
    try:
        await store.write(changes)
        if not _write_saves(saves, items):
            await store.write({each: previous.get(each) for each in changes})
            raise _no_room()
    except OSError:
        saves.put(IMPORTING, {})
        raise
    await _tidy_up(saves, store)


async def finish(app: "App") -> bool:
    """For an import that was cut short. False if nothing was left to do. Raises OSError."""
    saves, store = app.saves, app.records
    try:
        copy = _FORMAT.read_record((await store.read([COPY])).get(COPY))
    except BadDocument:
        copy = {}
    if copy.get("name") != saves.read(IMPORTING).text("name") or "items" not in copy:
        saves.put(IMPORTING, {})
        return False
    if not _write_saves(saves, copy["items"]):
        saves.put(IMPORTING, {})
        raise _no_room()
    await _tidy_up(saves, store)
    return True


def _write_saves(saves: Saves, items: "dict[str, str]") -> bool:
    """They take many writes, so the marker stays until the last of them."""
    marked = dict(items)
    marked[IMPORTING] = saves.text(IMPORTING) or "{}"
    return saves.replace(marked)


async def _tidy_up(saves: Saves, store: RecordStore) -> None:
    try:
        await store.write({COPY: None})
    except OSError:
        pass  # without the marker the copy means nothing, and the next import replaces it
    saves.put(IMPORTING, {})


def _no_room() -> OSError:
    return OSError(_("this browser's storage is full or blocked"))
