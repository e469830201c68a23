"""The editor's stray characters: mending those that are pasted, and marking the others."""

from engine.app.slices import in_slices
from engine.app.tasks import Job
from engine.bots.forfeit import MAX_SOURCE
from engine.bots.strays import find_strays
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App
    from engine.features.bots import panels
    from engine.features.bots.workbench import Workbench

_MOST_MARKS = 500


class Mending:
    def __init__(self, app: "App", workbench: "Workbench", change: "Callable[[str], None]") -> None:
        self._app, self._workbench, self._change = app, workbench, change
        self._job = Job(app.start)
        self._marks = self._words = ""

    def follow(self) -> None:
        self._job.follow(self._subject(), self._mark)

    def panel(self) -> "panels.Strays":
        return {"marks": None if self._job.is_running else self._marks, "words": self._words}

    def mend(self, start: int = 0, end: "int | None" = None) -> None:
        """That part of the open bot, in bytes. An edit meanwhile leaves it to be marked instead."""
        self._job.cancel()
        self._job.follow(self._subject(), lambda: self._mend(start, end))

    def _subject(self) -> "tuple[str, str]":
        bot = self._workbench.bot
        return bot.key, bot.source

    async def _mend(self, start: int, end: "int | None") -> None:
        app, (key, source) = self._app, self._subject()
        strays = await in_slices(app.device.clock, find_strays(source, start))
        mended = source
        if strays.characters or strays.tabs:
            end = len(strays.code) if end is None else end
            mended = await in_slices(app.device.clock, strays.mended(start, end))
        if self._subject() != (key, source):  # another tab has changed it
            return
        if len(mended) > max(len(source), MAX_SOURCE):
            app.notify(_("Mended, it would be longer than {n} characters.", n=MAX_SOURCE))
        elif mended != source:
            self._change(mended)
            self._words = ""
            app.notify(
                _("Tabs or stray characters were mended."),
                undo=lambda: self._change(source),
                holds=lambda: app.screen is self._workbench and self._subject() == (key, mended),
            )
            return
        await self._mark()

    async def _mark(self) -> None:
        app = self._app
        strays = await in_slices(app.device.clock, find_strays(self._workbench.bot.source))
        edits, words = strays.refused()[:_MOST_MARKS], ""
        if edits:
            line = strays.code[: edits[0][0]].count(b"\n") + 1
            if strays.characters:
                words = _("Line {n} has a character that Python cannot read.", n=line)
            else:
                words = _("Line {n} has a tab, among lines with spaces.", n=line)
        if words and not self._words:
            app.say(words)
        self._marks = " ".join([f"{start}-{end}" for start, end, _plain in edits])
        self._words = words
