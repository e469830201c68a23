"""Saves the open bot as a file, with the student's name in it."""

from engine.app.effects import Download, Focus
from engine.bots.coding import declaring_utf8
from engine.features.bots.signature import MAX_STUDENT, signed
from engine.names import clean_name, file_name, shortening
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.bots.store import Store
    from engine.features.bots.workbench import Workbench

ITEM = "student"


class HandIn:
    """A dialog. It shows the name each time, since a classmate may have typed it."""

    def __init__(self, workbench: "Workbench", store: "Store") -> None:
        self._workbench, self._store, self._app = workbench, store, workbench.app
        self._typed: "str | None" = None  # while it is open
        self._saved = self._problem = ""

    def fill(self, view: "View") -> None:
        if self._typed is not None:
            view.panels["hand-in"] = {
                "name": self._typed,
                "is_optional": not self._workbench.bot.assignment,
                "problem": self._problem or shortening(self._typed, MAX_STUDENT),
                "is_asking": not self._saved,
                "saved": self._saved,
            }

    def on_hand_in(self) -> None:
        self._typed, self._saved, self._problem = self._app.saves.read(ITEM).text("name"), "", ""
        self._app.emit(Focus("student-name"))

    def on_name_student(self, text: str) -> None:
        if self._typed is not None:
            self._typed, self._problem = text[: 4 * MAX_STUDENT], ""

    def on_save_file(self) -> None:
        """The name goes into the editor too, so that a teacher's line numbers are the student's."""
        app, bot = self._app, self._workbench.bot
        name = clean_name(" ".join((self._typed or "").split()), MAX_STUDENT)
        if bot.assignment and not name:
            self._problem = _("Type your name, so that your teacher knows whose it is.")
            app.say(self._problem)
            app.emit(Focus("student-name"))
            return
        app.saves.update(ITEM, {"name": name or None})
        if name:
            title = bot.assignment.title if bot.assignment else ""
            self._workbench.sign(signed(bot.source, name, title))
        self._saved = self._download(name or bot.name)
        app.emit(Focus("handed-in"))

    def on_close_hand_in(self) -> None:
        self._typed = None

    def on_export(self) -> None:
        """With no questions, for code that storage has refused."""
        self._app.acknowledge(self._download(self._workbench.bot.name))

    def _download(self, title: str) -> str:
        bot, name = self._workbench.bot, file_name(title, "py")
        self._app.emit(Download(name, [declaring_utf8(bot.source)], "text/x-python"))
        self._store.note_copied(bot.key)
        return _("Saved as {name}.", name=name)
