"""One student: their checks, the games that their bot loses, and their code."""

from engine.app.address import query_of
from engine.app.effects import Focus, ScrollTo, Sleep
from engine.app.screen import Screen
from engine.app.slices import in_slices
from engine.bots.classes import MAX_STUDENTS, Student
from engine.documents import BadDocument
from engine.features.bots import LostGame, checklist, lost_game
from engine.features.classroom.listing import listing_of
from engine.features.classroom.table import Table
from engine.rules.notation import format_moves
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.bots.client import Code
    from engine.bots.forfeit import Forfeit
    from engine.bots.marks import Marks
    from engine.features.classroom import panels
    from engine.features.classroom.feature import Classroom
    from engine.features.classroom.store import Draft
    from engine.rules.match import Match

_LINES_A_SIDE = 3


class StudentScreen(Screen):
    section, view = "lab", "class"

    def __init__(self, classroom: "Classroom", student: Student) -> None:
        super().__init__(classroom.app)
        self.parent, self._classroom, self._class = classroom.screen, classroom, classroom.shown
        self.title, self.student = student.name, student
        self._keys = [student.key]  # of the whole class, in the table's order
        self._marks: "Marks | None" = None
        self._code: "Code | None" = None
        self._checks: "panels.StudentChecks | None" = None
        self._listing: "panels.Listing | None" = None
        self._problem = ""

    @property
    def is_on_show(self) -> bool:
        return self.app.screen is self

    def place(self) -> "list[tuple[str, str]]":
        return super().place() + [("class", self._class.key), ("student", self.student.key)]

    def follow(self) -> None:
        student = self._class.student(self.student.key)
        if student and self._class is self._classroom.shown:
            self.title, self.student = student.name, student
            subject = (student.handin.id, self._class.marks_of(student), self._class.counted)
            self.job.follow(subject, self._read)
        else:
            self._classroom.on_open()
            self._classroom.screen.follow()

    def fill(self, view: "View") -> None:
        student, marks, at = self.student, self._marks, self._keys.index(self.student.key)
        classroom, cause = self._classroom, student.handin.cause
        is_marking = classroom.marker_of(self._class)
        is_unmarked = self._class.is_read(student) and not self._class.marks_of(student)
        if student.key in classroom.in_hand():
            note = _("Marking…")
        else:
            note = sentence(cause) if cause else _("Not marked yet") if is_unmarked else ""
        earlier = student.earlier.source if student.earlier else ""
        view.panels["student"] = {
            "name": student.name,
            "place": _("{n} of {total}", n=at + 1, total=len(self._keys)),
            "is_first": at == 0,
            "is_last": at == len(self._keys) - 1,
            "source": student.handin.source,
            "score": str(marks.score(self._class.counted)) if marks else "0" if cause else "",
            "note": self._problem or note,
            "is_marked": bool(marks or cause),
            "button": "" if cause or is_marking else _("Mark again") if marks else _("Mark"),
            "can_export": bool(marks or cause),
            "exporting": classroom.exports.progress(),
            "earlier": _("This took the place of {path}.", path=earlier) if earlier else "",
            "has_code": bool(self._listing),
        }
        if self._checks:
            view.panels["student-checks"] = self._checks
        if self._listing:
            view.panels["listing"] = self._listing

    async def read_marks(self) -> "Marks | None":
        self._marks = await self._class.whole_marks(self.student)
        return self._marks

    async def _read(self) -> None:
        school_class, student = self._class, self.student
        table = Table(school_class, self._classroom.screen.order)
        await in_slices(self.app.device.clock, table.add_up())
        keys = [each.key for each in table.students]
        self._keys = keys if student.key in keys else self._keys
        marks = await self.read_marks()
        self._checks = None
        if marks:
            await Sleep(0)
            self._list_checks(marks)
        try:
            self._code = await school_class.code(student) if student.handin.id else None
        except (OSError, BadDocument) as error:
            self._code, self._problem = None, _("Its code cannot be read: {cause}.", cause=error)
        await Sleep(0)
        code, self._listing = self._code, None
        if code:
            self.on_file("", code.entry)

    def on_step(self, step: str) -> None:
        at = self._keys.index(self.student.key) + int(step)
        if 0 <= at < len(self._keys):
            self._classroom.open_student(self._keys[at])
            self.app.say(self.app.screen.title)
            self.app.emit(Focus("next-student" if int(step) > 0 else "previous-student"))

    def on_file(self, name: str, path: str) -> None:
        if self._code and path in self._code.files:
            self._listing = listing_of(self._code, path, self._forfeit())

    def on_blame(self) -> None:
        self.app.emit(ScrollTo("blamed-line"))

    async def on_rename(self, name: str, text: str) -> None:
        await self._classroom.rename(self.student.key, text)

    def on_mark(self) -> None:
        self._classroom.mark(self.student.key)

    async def on_feedback(self) -> None:
        await self._classroom.exports.feedback(self._class, self.student)

    def on_watch_check(self, key: str) -> None:
        """The key may also be a side and a number, for one of the audit's lines."""
        marks = self._marks
        games = {value: (line, value[0]) for value, line in _losing_lines(marks)}
        found = games.get(key) or (lost_game(marks, key) if marks else None)
        if found:
            StudentLoss(self, key, *found).open()

    async def on_remove(self) -> None:
        school_class, student = self._class, self.student
        records = await school_class.records_of(student)

        def restore(draft: "Draft") -> bool:
            draft.put(student)
            draft.records.update(records)
            return school_class.exists and len(draft.roll.students) <= MAX_STUDENTS

        await school_class.remove([student.key])
        self.app.notify(
            _("Removed {name}.", name=student.name),
            undo=lambda: self.app.start(school_class.change(restore)),
        )

    async def on_go_back(self) -> None:
        def swap(draft: "Draft") -> bool:
            now = draft.get(self.student.key)
            if now and now.earlier:
                draft.put(now.with_handins(now.earlier, now.handin))
            return bool(draft.removed)

        await self._class.change(swap)

    async def on_split(self) -> None:
        """For when the later hand-in was that of another student of the same name."""
        key = self._classroom.store.new_id()

        def split(draft: "Draft") -> bool:
            now = draft.get(self.student.key)
            if now and now.earlier and len(draft.roll.students) < MAX_STUDENTS:
                draft.put(now.with_handins(now.earlier, None))
                draft.put(Student(key, now.given, now.given, "", now.handin))
            return bool(draft.removed)

        if await self._class.change(split):
            self._classroom.on_open()
            self.app.acknowledge(_("They are now two students."))
        else:
            self.app.notify(sentence(_("a class can have up to {n} students", n=MAX_STUDENTS)))

    def _list_checks(self, marks: "Marks") -> None:
        rows = checklist(marks, self._class.counted)
        losses: "list[panels.LostGame]" = [
            {"value": value, "label": _lost_as(value[0], line)}
            for value, line in _losing_lines(marks)
        ]
        self._checks = {"checks": rows, "basis": marks.basis(), "losses": losses}

    def _forfeit(self) -> "Forfeit | None":
        failures = [check.failure for check in self._marks.checks] if self._marks else []
        forfeits = [each.forfeit for each in failures if each and each.forfeit]
        blaming = [each for each in forfeits if each.line]
        return blaming[0] if blaming else None


def _losing_lines(marks: "Marks | None") -> "list[tuple[str, Match]]":
    lines = marks.findings.lines if marks and marks.findings else {}
    return [
        (f"{side}{number + 1}", line)
        for side in "XO"
        for number, line in enumerate(lines.get(side, [])[:_LINES_A_SIDE])
    ]


def _lost_as(side: str, line: "Match") -> str:
    return _("As {side}: {count}", side=side, count=format_moves(line.game, line.moves, " "))


class StudentLoss(LostGame):
    view = "class"

    def __init__(self, student: StudentScreen, key: str, line: "Match", seat: str) -> None:
        super().__init__(student, student.title, line, seat)
        self._place = student.place() + [("watch", key)]

    def open(self) -> None:
        self.app.show(self)
        self.app.say(self.words)
        self.app.emit(Focus("replay-student"))

    def address(self) -> str:
        return query_of(self._place)

    def fill(self, view: "View") -> None:
        super().fill(view)
        view.panels["student-loss"] = {"words": self.words}
