"""Exports everything that is saved as one file, and restores it after asking."""

import asyncio

import js
from jsffi import to_js

from engine.app import saves
from engine.app.backup import MAX_BYTES, describe, read_backup, write_backup
from engine.app.speech import sentence
from engine.documents import BadDocument
from page.database import read_all, replace_all
from page.dom import by_id, on, set_text, show, spawn
from page.features import add_markup
from page.files import bytes_of, chosen_file, download_json
from page.shell import Page
from page.workers import Worker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.backup import Records, Sections

# A larger file is read in a worker, so that the page stays live.
_MAX_BYTES_ON_THE_PAGE = 60_000


def mount(page: Page) -> None:
    add_markup(by_id("backup"), "page/backup/panel.html")
    Backup(page)


class Backup:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._one_file_at_a_time = asyncio.Lock()
        page.actions["backup.open"] = lambda drawer: None
        page.actions["backup.export"] = lambda button: spawn(self._export())
        page.actions["backup.import"] = lambda button: by_id("backup-file").click()
        page.handle("backup.link", lambda query, fragment: self._restored())
        on(by_id("backup-file"), "change", lambda event: spawn(self._import()))

    def _tell(self, text: str, is_problem: bool = False) -> None:
        message = by_id("backup-message")
        set_text(message, text)
        message.classList.toggle("problem", is_problem)
        show(message, text)
        if text:
            self._page.messages.say(text)

    def _refuses_newer_data(self) -> bool:
        self._page.saves.refresh()
        is_newer = self._page.saves.problem == saves.NEWER
        if is_newer:
            self._tell("Your saved data is from a newer version, so it is left untouched.", True)
        return is_newer

    async def _export(self) -> None:
        if self._refuses_newer_data():
            return
        try:
            records, omission = await read_all(), ""
        except OSError as error:
            records, omission = {}, f" Training is not in it: {error}."
        texts, base64 = {}, {}
        for name, value in records.items():
            if isinstance(value, str):
                texts[name] = value
            else:
                base64[name] = await _base64_of(value)
        name = f"tictactoe-{js.Date.new().toISOString()[:10]}.json"
        download_json(name, write_backup(self._page.saves.sections(), texts, base64))
        self._tell(f"Exported as {name}.{omission}", bool(omission))

    async def _import(self) -> None:
        try:
            file = await chosen_file(by_id("backup-file"), MAX_BYTES)
            if file is None or self._refuses_newer_data():
                return
            async with self._one_file_at_a_time:
                sections, records = await self._read(file)
        except BadDocument as error:
            self._tell(f"That file cannot be imported: {error}. Nothing was changed.", True)
            return
        try:
            current: "Records | None" = await read_all()
        except OSError:
            current = None
        self._tell("")
        self._page.messages.confirm(
            "Replace everything saved here?",
            f"Now: {describe(self._page.saves.sections(), current or {})}.\n\n"
            f"In the file: {describe(sections, records)}.\n\n"
            "Settings are replaced too. This cannot be undone.",
            "Replace",
            lambda: spawn(self._restore(sections, records, current)),
        )

    async def _read(self, file: "Any") -> "tuple[Sections, Records]":
        if file.byteLength <= _MAX_BYTES_ON_THE_PAGE:
            sections, records = read_backup(bytes_of(file))
            if all(isinstance(record, str) for record in records.values()):
                return sections, records
        self._tell("Checking the file…")
        worker = Worker(("numpy",))
        try:
            records = await _ask(worker, "backup.read", {"file": file})
            sections = records.pop("saves")
            for name, record in records.items():
                if not isinstance(record, str):
                    about = f'the record "{name}" cannot be used: '
                    await _ask(worker, "evolution.check", {"snapshot": record}, about)
        finally:
            worker.stop()
        return sections, records

    async def _restore(
        self, sections: "Sections", records: "Records", previous: "Records | None"
    ) -> None:
        """`previous` is None where the database is out of reach."""
        try:
            if records or previous is not None:
                await replace_all(records)
            if not self._page.saves.replace(sections):
                if previous is not None:
                    await replace_all(previous)
                raise OSError("this browser's storage is full or blocked")
        except OSError as error:
            self._tell(sentence(str(error)) + " Nothing was imported.", True)
            return
        js.history.replaceState(None, "", js.location.pathname + "#restored")
        js.location.reload()

    def _restored(self) -> None:
        self._page.write_address()
        self._page.messages.notice("Your saved data was restored.")


async def _ask(
    worker: Worker, operation: str, arguments: "dict[str, Any]", about: str = ""
) -> "dict[str, Any]":
    """Raises BadDocument with the cause, which `about` introduces."""
    outcomes: "list[Any]" = []
    settled = asyncio.Event()

    def settle(outcome: object) -> None:
        outcomes.append(outcome)
        settled.set()

    def failed(cause: str, worker_died: bool) -> None:
        settle(f"the checker could not run, as {cause}" if worker_died else about + cause)

    worker.request(operation, arguments, settle, failed)
    await settled.wait()
    if isinstance(outcomes[0], str):
        raise BadDocument(outcomes[0])
    return dict(outcomes[0])


async def _base64_of(buffer: "Any") -> str:
    """By way of a data URL, so that the bytes never pass through Python one at a time."""
    reader, loaded = js.FileReader.new(), asyncio.Event()
    reader.onloadend = lambda event: loaded.set()
    reader.readAsDataURL(js.Blob.new(to_js([buffer])))
    await loaded.wait()
    return str(reader.result.partition(",")[2])
