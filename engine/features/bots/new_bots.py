"""How a bot comes to the workbench: from a starter, or from a file."""

from engine.app.effects import Focus, ScrollTo
from engine.app.workers import IDLE_SECONDS, Worker, WorkerError
from engine.features.bots.source_file import read_source
from engine.features.bots.store import MAX_NAME, STARTERS, starter
from engine.names import clean_name, shortening
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.bots.assignment import Assignment
    from engine.features.bots.store import Store
    from engine.features.bots.workbench import Workbench


class NewBots:
    def __init__(self, workbench: "Workbench", store: "Store") -> None:
        self._workbench, self._store, self._app = workbench, store, workbench.app
        self._reader = Worker(self._app.emit, "", IDLE_SECONDS)
        self._opening: "list[str]" = []  # words for each file that waits for the reader

    def fill(self, view: "View") -> None:
        solutions = STARTERS[1:] if self._workbench.bot.may_see_solutions else ()
        view.panels["new-bots"] = {
            "solutions": [{"value": name, "label": _(label)} for name, label in solutions],
            "has_solutions": bool(solutions),
        }
        if self._opening:
            view.panels["bot-opening"] = {"words": self._opening[0], "share": self._reader.started}

    def on_add(self, name: str) -> None:
        if name == STARTERS[0][0] or self._workbench.bot.may_see_solutions:
            label = _(dict(STARTERS)[name])
            key = self._add(label, starter(name))
            if key:
                self._open(key, label)

    async def on_import(self, file: object) -> None:
        """The worker may take seconds. A player who has turned to other work is left at that.

        A file that is opened from an assignment is work on that assignment, as from home.
        """
        app, workbench = self._app, self._workbench
        before, assignment, words = workbench.work_in_hand(), workbench.bot.assignment, ""

        def waits(name: str) -> None:
            nonlocal words
            words = _("Opening {name}…", name=clean_name(name, 2 * MAX_NAME))
            self._opening.append(words)
            app.say(words)
            app.emit(ScrollTo("bot-opening"))

        try:
            name, source = await read_source(file, self._reader, waits)
        except (ValueError, WorkerError) as error:
            app.notify(_("That file was not opened: {cause}.", cause=error))
            return
        finally:
            if words:
                self._opening.remove(words)
        name = name.rpartition(".")[0] or name
        is_waited_for = workbench.work_in_hand() == before
        key = self._add(name, source, assignment)
        if key and is_waited_for:
            self._open(key, name, focus_from="new-bots" if words else "")
            workbench.on_mend()
        elif key:
            app.acknowledge(_("{name} is now among your bots.", name=self._store.get(key).name))

    def _add(self, name: str, source: str, assignment: "Assignment | None" = None) -> str:
        """Its key, if there was room."""
        try:
            return self._store.add(name, source, assignment)
        except ValueError as error:
            self._app.notify(_("There is no room for another bot: {cause}.", cause=error))
            return ""

    def _open(self, key: str, name: str, focus_from: str = "") -> None:
        app, given = self._app, self._store.get(key).name
        self._workbench.on_pick("bot", key)
        tell = app.acknowledge if focus_from else app.say  # the editor may be out of view
        tell(_("{name} is open. It has not been run.", name=given))
        if not given.startswith(clean_name(name, 2 * MAX_NAME)):
            app.acknowledge(shortening(name, MAX_NAME) or _("It is named “{name}”.", name=given))
        app.emit(Focus("bot-list", within=focus_from))
