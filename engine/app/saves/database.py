"""The database of large saves, where a record is a text or bytes under a name.

Each request is one transaction: all of it happens, or none. A failure is an OSError with the cause.
"""

from engine.app.tasks import Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.players.records import Records

    Guard = tuple[str, str | None]  # a record's name, and the text that it must hold (None: none)


class RecordStore:
    """`read` and `write` go to the database alone, and raise OSError. `load` and `save` are for
    work that must go on without it: what it refuses is kept in this tab's memory."""

    def __init__(self) -> None:
        self.unsaved: "Records" = {}  # what the database refused; None is a deletion
        self.failure = ""  # why `load` or `save` could not use it
        self._stored: "Records" = {}  # the texts that those two last saw in it

    async def read(self, names: "list[str]") -> "Records":
        """Those that exist."""
        records: "Records" = await ReadRecords(names)
        return records

    async def write(self, changes: "Records", guard: "Guard | None" = None) -> bool:
        """None deletes a record. False, with nothing written, if the guard does not hold."""
        return bool(await WriteRecords(changes, guard))

    async def load(self, names: "list[str]") -> "Records | None":
        """Those that exist, here or in the database. None if that was needed and failed."""
        wanted = [name for name in names if name not in self.unsaved]
        try:
            found = await self.read(wanted) if wanted else {}
        except OSError as error:
            self.failure = str(error)
            return None
        self._note_stored({name: found.get(name) for name in wanted})
        found.update(self.unsaved)
        return {name: found[name] for name in names if found.get(name) is not None}

    async def save(self, changes: "Records", guard: "Guard | None" = None) -> bool:
        """False if another tab has changed the guard's record."""
        if guard and guard[0] in self.unsaved:  # the database never had the text that is expected
            guard = (guard[0], self._stored.get(guard[0]))
        try:
            is_written = await self.write(changes, guard)
        except OSError as error:
            self.failure = str(error)
            self.unsaved.update(changes)
            return True
        for name in changes:
            self.unsaved.pop(name, None)
        if is_written:
            self._note_stored(changes)
        if not self.unsaved:
            self.failure = ""
        return is_written

    def forget(self, names: "list[str]") -> None:
        """For records that guard no write, whose texts need not be kept."""
        for name in names:
            self._stored.pop(name, None)

    def _note_stored(self, records: "Records") -> None:
        for name, record in records.items():
            self._stored[name] = text_of(record)


def text_of(record: object) -> "str | None":
    """What a guard compares: None for a record that is missing, or is bytes."""
    return record if isinstance(record, str) else None


class ReadRecords(Request):
    def __init__(self, names: "list[str]") -> None:
        self.names = names


class WriteRecords(Request):
    def __init__(self, changes: "Records", guard: "Guard | None") -> None:
        self.changes = changes
        self.guard = guard


class ToBase64(Request):
    """Gives a record's bytes as a part for `Download`. Neither passes through the page's Python,
    whose heap never shrinks."""

    def __init__(self, buffer: object) -> None:
        self.buffer = buffer
