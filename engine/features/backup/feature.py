"""Exports everything that is saved as one file, and restores it after asking."""

import json

from engine.app.database import ReadRecords, ToBase64, WriteRecords
from engine.app.effects import Confirm, Download, Mentions, ReadFile, Sleep
from engine.app.feature import Feature
from engine.app.saves import MAX_BYTES
from engine.app.sections import is_misshapen
from engine.app.tasks import Job
from engine.app.workers import StartWorker, Worker, WorkerError
from engine.documents import BadDocument, parse
from engine.features.backup.file import (
    FORMAT,
    describe,
    describe_training,
    not_a_backup,
    overflow,
    write_backup,
)
from engine.features.backup.safety import Safety
from engine.players.records import bad_record
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View
    from engine.players.records import Records

_PRIVATE = {"remote": "password"}  # by item, a field that stays out of exports
_ITEMS_AT_ONCE = 100  # more than most players have, and few enough for the page to stay live


class Backup(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._worker, self._importing = Worker(app.emit, "numpy"), Job(app.start)
        self._idling = Job(app.start)
        self._message, self._is_problem = "", False
        self._safety = Safety(app)
        self.parts = (self._safety,)

    def follow(self) -> None:
        self._safety.follow()
        is_idle = self._worker.started > 0 and not self._worker.requests
        self._idling.follow(is_idle or None, self._worker.stop_later)

    def fill(self, view: "View") -> None:
        message = self._message
        if self._worker.requests and self._worker.started < 1:
            message = _("Getting ready to check the file… {n}%", n=int(self._worker.started * 100))
        view.panels["backup"] = {"message": message, "style": "problem" * self._is_problem}
        if self.app.navigation.screen == "settings":
            view.panels["safety"] = self._safety.panel()

    def open_link(self, address: "Address") -> None:
        if "restored" in address.fragment:
            self.app.notify(_("Your saved data was restored."))

    async def on_export(self) -> None:
        if self._refuses_newer_data():
            return
        records, omission = await self._records()
        texts, base64, sizes = {}, {}, {}
        for name, value in records.items():
            if isinstance(value, str):
                texts[name] = value
            else:
                base64[name], sizes[name] = await ToBase64(value)
        items = await self._items()
        if left_out := overflow(items, texts, sizes):
            omission = _(
                "An import takes up to {limit} MB, so this is not in it: {contents}.",
                limit=FORMAT.max_bytes // 1_000_000,
                contents=describe_training({name: records[name] for name in left_out}),
            )
        for name in left_out:
            del (texts if name in texts else base64)[name]
        name = f"tictactoe-{self.app.device.today().isoformat()}.json"
        self.app.emit(Download(name, write_backup(items, texts, base64)))
        self._tell(paragraph(_("Exported as {name}.", name=name), omission), bool(omission))

    def on_browse(self) -> None:
        """The worker starts while the player looks for the file, unless they are saving data."""
        self._idling.cancel()
        if self.app.feature("offline").wants_everything():
            self.app.emit(StartWorker(self._worker))

    def on_import(self, file: object) -> None:
        if not self._refuses_newer_data():
            self._importing.cancel()
            self._importing.follow(True, lambda: self._import(file))

    async def _import(self, file: object) -> None:
        try:
            records = await self._check(await ReadFile(file, FORMAT.max_bytes))
        except WorkerError as error:
            self._tell(
                _("The file could not be checked: {cause}. Import it again.", cause=error), True
            )
            return
        except ValueError as error:
            self._tell(
                _("That file cannot be imported: {cause}. Nothing was changed.", cause=error), True
            )
            return
        self._tell("")
        items, contents, is_damaged = map(records.pop, ("items", "contents", "is_damaged"))
        current = (await self._records())[0]
        lines = (
            _("Now: {contents}.", contents=describe(await self._items(), current)),
            _("In the file: {contents}.", contents=contents),
            _("Some of its scores are damaged, and will be zero.") * is_damaged,
            _("Settings are replaced too. This cannot be undone."),
        )
        text = "\n\n".join([line for line in lines if line])
        if await Confirm(_("Replace everything saved here?"), text, _("Replace")):
            await self._restore(items, records)

    async def _check(self, file: object) -> "Records":
        if not await Mentions(file, FORMAT.name):  # which needs no wait for the worker
            raise not_a_backup()
        self._tell(_("Checking the file…"))
        reply: "Records" = await self._worker.ask("backup.read", {"file": file})
        for name in sorted(reply):
            kind, _slash, slot = name.partition("/")
            try:
                if kind == "population":
                    await self._worker.ask("evolution.check", {"snapshot": reply[name]})
                elif kind == "results":
                    request = {"record": reply["experiment/" + slot], "results": reply[name]}
                    await self._worker.ask("experiment.check", request)
            except ValueError as error:
                raise bad_record(name, error) from None
        return reply

    async def _restore(self, items: "dict[str, str]", records: "Records") -> None:
        try:
            previous = await self._replace_records(records)
            if not self.app.saves.replace(items):
                await self._replace_records(previous)
                raise OSError(_("this browser's storage is full or blocked"))
        except OSError as error:
            self._tell(paragraph(sentence(str(error)), _("Nothing was imported.")), True)
            return
        self.app.navigation.reload_at("#restored")

    async def _replace_records(self, records: "Records") -> "Records":
        """Gives those that were there. With none to write, it can do without the database."""
        try:
            previous: "Records" = await ReadRecords()
        except OSError:
            if records:
                raise
            return {}
        await WriteRecords(dict(dict.fromkeys(previous), **records))
        return previous

    async def _records(self) -> "tuple[Records, str]":
        """With those that could not be saved, and a word on any that could not be read."""
        try:
            records, omission = await ReadRecords(), ""
        except OSError as error:
            records, omission = {}, _("Earlier training is not in it: {cause}.", cause=error)
        records.update(self.app.unsaved_records)
        return {name: value for name, value in records.items() if value is not None}, omission

    async def _items(self) -> "dict[str, str]":
        """All that can be read, so that an export can always be imported."""
        items = {}
        for count, name in enumerate(self.app.saves.names(), 1):
            if count % _ITEMS_AT_ONCE == 0:
                await Sleep(0)
            text = (self.app.saves.text(name) or "").strip()
            try:
                item = parse(text, MAX_BYTES)
            except BadDocument:
                continue
            if not is_misshapen(name, text):
                is_private = name in _PRIVATE and item.pop(_PRIVATE[name], None) is not None
                items[name] = json.dumps(item) if is_private else text
        return items

    def _refuses_newer_data(self) -> bool:
        if self.app.saves.is_newer:
            self._tell(_("Your saved data is from a newer version, so it is left untouched."), True)
        return self.app.saves.is_newer

    def _tell(self, message: str, is_problem: bool = False) -> None:
        self._message, self._is_problem = message, is_problem
        self.app.say(message)
