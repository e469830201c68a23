"""Exports everything that is saved as one file, and restores it after asking."""

import json

from engine.app.effects import Confirm, Download, Mentions, ScrollTo, Sleep
from engine.app.feature import Feature
from engine.app.manifest import IMPORTING
from engine.app.saves.database import ToBase64
from engine.app.saves.items import MAX_BYTES
from engine.app.saves.sections import is_misshapen
from engine.app.slices import in_slices
from engine.app.tasks import Job
from engine.app.workers import IDLE_SECONDS, Worker, WorkerError
from engine.documents import BadDocument, parse
from engine.features.backup import restoring
from engine.features.backup.file import FORMAT, describe, not_a_backup, write_backup
from engine.features.backup.items import PRIVATE
from engine.features.backup.losses import losses
from engine.features.backup.safety import Safety
from engine.players.records import bad_record
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.offline.feature import Offline
    from engine.players.records import Records

_ITEMS_AT_ONCE = 100  # more than most players have, and few enough for the page to stay live
_TIME_TO_FINISH = 1  # in seconds, for the tab that began an import, if it is still alive


class Backup(Feature):
    def __init__(self, app: "App", offline: "Offline") -> None:
        super().__init__(app)
        self._offline = offline
        self._worker = Worker(app.emit, "numpy", IDLE_SECONDS)
        self._importing, self._finishing = Job(app.start), Job(app.start)
        self._progress = ""
        self._safety = Safety(app)
        self.parts = (self._safety,)

    def follow(self) -> None:
        self._safety.follow()
        marker = None if self._importing.is_running else self.app.saves.text(IMPORTING)
        if not self._finishing.is_running:
            self._finishing.follow(marker, self._finish_import)

    def fill(self, view: "View") -> None:
        progress = self._progress
        if self._worker.requests and self._worker.started < 1:
            progress = _("Getting ready to check the file… {n}%", n=int(self._worker.started * 100))
        view.panels["backup"] = {"progress": progress}
        if self.app.navigation.section == "settings":
            view.panels["safety"] = self._safety.panel()

    def open_link(self, address: "Address") -> None:
        if "restored" in address.fragment:
            self.app.acknowledge(_("Your saved data was restored."))

    async def on_export(self) -> None:
        if self._refuses_newer_data():
            return
        self._show_progress(_("Exporting…"))
        # The saves come first, so that past games that move to the database meanwhile are in both.
        items = await self._items()
        records, omission = await self._records()
        texts, base64 = {}, {}
        for name, value in records.items():
            if isinstance(value, str):
                texts[name] = value
            else:
                base64[name] = await ToBase64(value)
        parts = await in_slices(self.app.device.clock, write_backup(items, texts, base64))
        name = f"tictactoe-{self.app.device.today().isoformat()}.json"
        self.app.emit(Download(name, parts))
        self._progress = ""
        self.app.acknowledge(_("Exported as {name}.", name=name))
        self.app.notify(omission)

    def on_browse(self) -> None:
        """The worker starts while the player looks for the file, unless they are saving data."""
        if self._offline.wants_everything():
            self._worker.start()

    def on_import(self, file: object) -> None:
        if not self._refuses_newer_data():
            self._importing.cancel()
            self._importing.follow(True, lambda: self._import(file))

    async def _import(self, file: object) -> None:
        try:
            records = await self._check(file)
        except WorkerError as error:
            self.app.notify(
                _("The file could not be checked: {cause}. Import it again.", cause=error)
            )
            return
        except ValueError as error:
            self.app.notify(
                _("That file cannot be imported: {cause}. Nothing was changed.", cause=error)
            )
            return
        finally:
            self._progress = ""
        items, contents, is_damaged = map(records.pop, ("items", "contents", "is_damaged"))
        current = (await self._records(is_whole=False))[0]
        here = await self._items()
        lines = (
            losses(here, items),
            _("Now: {contents}.", contents=describe(here, current)),
            _("In the file: {contents}.", contents=contents),
            _("Some of its scores are damaged, and will be zero.") if is_damaged else "",
            _("Settings are replaced too. This cannot be undone."),
        )
        text = "\n\n".join([line for line in lines if line])
        if await Confirm(_("Replace everything saved here?"), text, _("Replace")):
            await self._restore(items, records)

    async def _check(self, file: object) -> "Records":
        # This needs no wait for the worker. An editor may have put the large records first.
        if not await Mentions(file, FORMAT.max_bytes, (FORMAT.name, "binary_records")):
            raise not_a_backup()
        self._show_progress(_("Checking the file…"))
        reply = await self._worker.ask.backup.read({"file": file})
        for name in sorted(reply):
            kind, _slash, slot = name.partition("/")
            try:
                if kind == "population":
                    await self._worker.ask.evolution.check({"snapshot": reply[name]})
                elif kind == "results":
                    record = reply["experiment/" + slot]
                    await self._worker.ask.experiment.check(
                        {"record": record, "results": reply[name]}
                    )
            except ValueError as error:
                raise bad_record(name, error) from None
        return reply

    async def _restore(self, items: "dict[str, str]", records: "Records") -> None:
        try:
            await restoring.replace_all(self.app, items, records)
        except OSError as error:
            self.app.notify(sentence(str(error)), _("Nothing was imported."))
        else:
            self.app.navigation.reload_at("#restored")

    async def _finish_import(self) -> None:
        await Sleep(_TIME_TO_FINISH)
        try:
            if await restoring.finish(self.app):
                self.app.navigation.reload_at("#restored")
        except OSError as error:
            self.app.notify(_("An import was cut short, and cannot go on: {cause}.", cause=error))

    async def _records(self, is_whole: bool = True) -> "tuple[Records, str]":
        """With those that could not be saved, and a word on any that could not be read."""
        try:
            records, omission = await restoring.read_everything(self.app, is_whole), ""
        except OSError as error:
            records = {}
            omission = _("Earlier training, games and classes are not in it: {cause}.", cause=error)
        records.update(self.app.records.unsaved)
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
            if name != IMPORTING and not is_misshapen(name, text):
                is_private = name in PRIVATE and item.pop(PRIVATE[name], None) is not None
                items[name] = json.dumps(item) if is_private else text
        return items

    def _refuses_newer_data(self) -> bool:
        if self.app.saves.is_newer:
            self.app.notify(_("Your saved data is from a newer version, so it is left untouched."))
        return self.app.saves.is_newer

    def _show_progress(self, text: str) -> None:
        self._progress = text
        self.app.say(text)
        self.app.emit(ScrollTo("backup-progress"))
