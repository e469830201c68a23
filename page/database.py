"""The large saves, in IndexedDB. A record is a string or an ArrayBuffer, under a name.

Every call is one transaction: all of it happens, or none. Failures are OSErrors with the cause.
"""

import asyncio

import js

from page.dom import attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.app.evolving.flow import Done, Failed, Step
    from page.dom import Event

    Records = dict[str, Any]
    # Makes a transaction's requests through the given caller, and returns how to get its result.
    Work = Callable[[Callable[..., Any]], Callable[[], object]]

NAME = "tictactoe"
_STORE = "records"
_VERSION = 1
_PATIENCE_MS = 20_000  # for an opening that is never answered, since no network moves until then
_BLOCKED = "this browser is blocking storage"
_CAUSES = {
    "TimeoutError": "this browser's storage does not answer",
    "QuotaExceededError": "this browser's storage is full",
    "VersionError": "the saved data is from a newer version of the game, and is left untouched",
}


def _failure(error_name: str) -> OSError:
    return OSError(_CAUSES.get(error_name, _BLOCKED))


class Database:
    """`read` and `write` return steps, as engine/app/evolving/flow.py describes them."""

    def __init__(self) -> None:
        self.on_change_elsewhere: "Callable[[], object]" = lambda: None
        self._connection: "Any" = None
        self._waiting: "list[tuple[Callable[[], object], Failed]]" = []
        self._channel = js.BroadcastChannel.new(NAME + ".records")
        self._channel.onmessage = lambda event: self.on_change_elsewhere()

    def read(self, names: "list[str] | None" = None) -> "Step":
        """Gives those of the records that exist, or with no names every record."""

        def some(call: "Callable[..., Any]") -> "Callable[[], Records]":
            # getAll, because `get` gives JavaScript's undefined for a missing record.
            requests = {name: call("getAll", name) for name in names or ()}
            return lambda: {n: got.result[0] for n, got in requests.items() if got.result.length}

        def every(call: "Callable[..., Any]") -> "Callable[[], Records]":
            keys, values = call("getAllKeys"), call("getAll")
            return lambda: dict(zip(keys.result, values.result))

        return self._transaction("readonly", every if names is None else some)

    def write(self, changes: "Records", guard: "tuple[str, str | None] | None" = None) -> "Step":
        """None deletes a record. Gives False, and writes nothing, unless the record that `guard`
        names still holds its text (None: no text)."""

        def work(call: "Callable[..., Any]") -> "Callable[[], bool]":
            if guard is None:
                _apply(call, changes)
                return lambda: True
            current = call("getAll", guard[0])

            def is_unchanged() -> bool:
                value = current.result[0] if current.result.length else None
                return (value if isinstance(value, str) else None) == guard[1]

            def compared(event: "Event") -> None:
                current.onsuccess = current.onerror = None
                if event.type == "success" and is_unchanged():
                    _apply(call, changes)

            if current:
                current.onsuccess = current.onerror = compared
            return is_unchanged

        return self._transaction("readwrite", work)

    def replace(self, records: "Records") -> "Step":
        def work(call: "Callable[..., Any]") -> "Callable[[], None]":
            call("clear")
            _apply(call, records)
            return lambda: None

        return self._transaction("readwrite", work)

    def _transaction(self, mode: str, work: "Work") -> "Step":
        def step(done: "Done", failed: "Failed") -> None:
            if self._connection:
                self._perform(mode, work, done, failed)
                return
            self._waiting.append((lambda: self._perform(mode, work, done, failed), failed))
            if len(self._waiting) == 1:
                self._connect()

        return step

    def _perform(self, mode: str, work: "Work", done: "Done", failed: "Failed") -> None:
        try:
            transaction = attempt(self._connection, "transaction", _STORE, mode)
        except OSError as error:
            self._connection = None
            failed(_failure(str(error)))
            return
        store = transaction.objectStore(_STORE)
        refusals: "list[str]" = []

        def call(method: str, *arguments: object) -> "Any":
            try:
                return None if refusals else attempt(store, method, *arguments)
            except OSError as error:
                refusals.append(str(error))
                js.attempt(transaction, "abort")

        def ended(event: "Event") -> None:
            # A handler that holds its own target is a cycle through both heaps, which neither
            # collector frees. It would keep every population that was ever saved.
            transaction.oncomplete = transaction.onabort = None
            if event.type == "abort":
                error = transaction.error
                failed(_failure(refusals[0] if refusals else error.name if error else ""))
                return
            if mode == "readwrite":
                self._channel.postMessage("changed")
            done(result())

        transaction.oncomplete = transaction.onabort = ended
        result = work(call)

    def _connect(self) -> None:
        def settle(error_name: "str | None") -> None:
            js.clearTimeout(patience)
            waiting, self._waiting = self._waiting, []
            for proceed, failed in waiting:
                if error_name is None:
                    proceed()
                else:
                    failed(_failure(error_name))

        def opened(event: "Event") -> None:
            self._connection = event.target.result
            self._connection.onversionchange = self._connection.onclose = self._disconnect
            settle(None)

        def refused(event: "Event") -> None:
            event.preventDefault()
            settle(event.target.error.name)

        patience = js.setTimeout(lambda: settle("TimeoutError"), _PATIENCE_MS)
        try:
            request = attempt(js.window, "indexedDB.open", NAME, _VERSION)
        except OSError as error:
            settle(str(error))
            return
        request.onupgradeneeded = lambda event: event.target.result.createObjectStore(_STORE)
        request.onsuccess, request.onerror = opened, refused

    def _disconnect(self, event: "Event") -> None:
        event.target.close()
        self._connection = None


def _apply(call: "Callable[..., Any]", changes: "Records") -> None:
    for name, value in changes.items():
        if value is None:
            call("delete", name)
        else:
            call("put", value, name)


_whole = Database()  # apart from the trainer's, so that the trainer hears of a restore


async def read_all() -> "Records":
    records: "Records" = await _outcome(_whole.read())
    return records


async def replace_all(records: "Records") -> None:
    await _outcome(_whole.replace(records))


async def _outcome(step: "Step") -> "Any":
    outcomes: "list[object]" = []
    settled = asyncio.Event()

    def settle(outcome: object) -> None:
        outcomes.append(outcome)
        settled.set()

    step(settle, settle)
    await settled.wait()
    if isinstance(outcomes[0], OSError):
        raise outcomes[0]
    return outcomes[0]
