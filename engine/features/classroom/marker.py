"""Marks those of a class who have no marks yet. One tab does so at a time."""

from engine.app.workers import WorkerError
from engine.bots.classes import HandIn
from engine.bots.forfeit import PATIENT_SECONDS
from engine.bots.marking import mark
from engine.documents import BadDocument
from engine.features.bots import PageLevel
from engine.features.training import Lock
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.tasks import Task
    from engine.bots.classes import Student
    from engine.features.bots.feature import Bots
    from engine.features.classroom.store import Draft, SchoolClass

_MOST_LANES = 2


class Marker:
    """One run, from Mark to its end or to Stop. It waits on no timer, which a tab in the background
    would slow. With `again`, it marks that student whether or not they have marks."""

    def __init__(self, bots: "Bots", school_class: "SchoolClass", again: str = "") -> None:
        self._app, self._sandboxes = bots.app, bots.sandboxes
        self.school_class, self._game, self._again = school_class, school_class.game, again
        self.is_running, self.done, self.total = True, 0, 0
        self.in_hand: "list[str]" = []  # the keys of students
        self._waiting: "list[Student]" = []
        self._tasks: "list[Task]" = []
        self._problem = ""
        self._lock = Lock(self._app, self._begin, "marking/" + school_class.key)
        self._lock.request()

    def words(self) -> str:
        if self._lock.is_held_elsewhere:
            return _("Another tab is marking this class.")
        if not self.total:
            return _("Starting…")
        return _("Marked {n} of {total}", n=self.done, total=self.total)

    def follow(self) -> None:
        if self.school_class.game is not self._game or not self.school_class.exists:
            self.stop()

    def stop(self) -> None:
        tasks, self._tasks, self.is_running, self.in_hand = self._tasks, [], False, []
        for task in tasks:
            task.cancel()
        self._lock.release()

    def _begin(self) -> None:
        if self.is_running:
            self._tasks.append(self._app.start(self._run()))
        else:
            self._lock.release()

    async def _run(self) -> None:
        app, school_class = self._app, self.school_class
        await school_class.read_marks()
        chosen = school_class.student(self._again)
        self._waiting = [chosen] if chosen else [] if self._again else school_class.unmarked()
        self.total = len(self._waiting)
        lanes = [app.start(self._lane()) for _lane in range(min(app.device.cores, _MOST_LANES))]
        self._tasks += lanes
        for lane in lanes:
            await lane
        self.stop()
        if self._problem:
            app.notify(self._problem)
        else:
            app.say(
                ngettext("{count} student is marked.", "{count} students are marked.", self.done)
            )

    async def _lane(self) -> None:
        while self._waiting and not self._problem:
            student = self.school_class.student(self._waiting.pop(0).key)
            if student and student.handin.id:
                self.in_hand = self.in_hand + [student.key]
                await self._try(student)
                self.in_hand = [key for key in self.in_hand if key != student.key]
            self.done += 1

    async def _try(self, student: "Student") -> None:
        """Whatever is no fault of the student's leaves them unmarked."""
        try:
            await self._mark(student)
        except WorkerError as error:
            self._problem = _(
                "Marking stopped, because Python could not run: {cause}.", cause=error
            )
        except OSError as error:
            self._problem = _("Marking stopped: {cause}.", cause=error)

    async def _mark(self, student: "Student") -> None:
        try:
            code = await self.school_class.code(student)
        except BadDocument:
            await self.school_class.change(lambda draft: _without_code(draft, student))
            return
        bot = self._sandboxes.player_of(code, PATIENT_SECONDS)
        try:
            marks = await mark(bot, self._game, lambda name, s: PageLevel(self._app, name, s))
        finally:
            self._sandboxes.stop_own(code.key)
        await self.school_class.save_marks(student, self._game, marks)


def _without_code(draft: "Draft", student: "Student") -> bool:
    """So that dropping the same files again mends it."""
    now = draft.get(student.key)
    if not now or now.handin.id != student.handin.id:
        return False
    cause = _("its saved copy is damaged, so drop it in again")
    draft.put(now.with_handins(HandIn("", "", now.handin.source, cause), now.earlier))
    return True
