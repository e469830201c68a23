"""A class's marks as files: the CSV, and the pages of feedback."""

import json

from engine.app.effects import Download, Sleep
from engine.app.slices import in_slices
from engine.app.workers import WorkerError
from engine.bots.marks import Row, csv_lines
from engine.features.classroom.effects import ToBuffers
from engine.features.classroom.store import in_steps
from engine.features.classroom.words import feedback_name
from engine.names import file_name
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.app import App
    from engine.app.workers import Worker
    from engine.bots.classes import Student
    from engine.features.classroom.store import SchoolClass


class Exports:
    def __init__(self, app: "App", worker: "Worker") -> None:
        self._app, self._worker = app, worker
        self._is_writing = False

    def progress(self) -> str:
        return _("Writing the feedback…") if self._is_writing else ""

    async def csv(self, school_class: "SchoolClass") -> None:
        await school_class.read_marks()
        rows = [
            Row(each.name, each.handin.source, school_class.marks_of(each), each.handin.cause)
            for each in school_class.roll.students
        ]

        def lines() -> "Generator[None, None, str]":
            written = []
            for line in csv_lines(rows, school_class.counted):
                written.append(line)
                yield
            return "".join(written)

        text = await in_slices(self._app.device.clock, lines())
        name = file_name(f"{school_class.title} {self._app.device.today().isoformat()}", "csv")
        self._give(Download(name, [text], "text/csv"), len(school_class.unmarked()))

    async def feedback(self, school_class: "SchoolClass", student: "Student | None" = None) -> None:
        """For that student, or else for all."""
        if self._is_writing:
            return
        self._is_writing = True
        try:
            await self._write(school_class, student)
        except (WorkerError, ValueError) as error:
            self._app.notify(_("The feedback could not be written: {cause}.", cause=error))
        finally:
            self._is_writing = False

    async def _write(self, school_class: "SchoolClass", student: "Student | None") -> None:
        app = self._app
        app.say(self.progress())
        await school_class.read_marks()
        students = [student] if student else school_class.roll.students
        ready = [each for each in students if school_class.marks_of(each) or each.handin.cause]
        if not ready:
            app.notify(_("Nobody has been marked yet."))
            return
        request: "dict[str, object]" = {
            "title": school_class.title,
            "language": app.device.language,
            "game": school_class.game.key,
            "counted": school_class.counted,
        }
        found = [(each, school_class.marks_of(each)) for each in ready]
        for number, step in enumerate(in_steps(found)):
            rows = [[s.name, marks.data if marks else None, s.handin.cause] for s, marks in step]
            request[f"students{number}"] = (await ToBuffers([json.dumps(rows)]))[0]
            await Sleep(0)
        ask = self._worker.ask.feedback
        if student:
            name, kind = feedback_name(student.name, "html"), "text/html"
        else:
            name, kind = feedback_name(school_class.title, "zip"), "application/zip"
        reply = await (ask.page(request) if student else ask.archive(request))
        self._give(Download(name, [reply["file"]], kind), len(students) - len(ready))

    def _give(self, download: Download, unmarked: int) -> None:
        done = _("Exported as {name}.", name=download.name)
        self._app.emit(download)
        if unmarked:
            left = ngettext(
                "{count} student is not marked yet.",
                "{count} students are not marked yet.",
                unmarked,
            )
            self._app.notify(done, left)
        else:
            self._app.acknowledge(done)
