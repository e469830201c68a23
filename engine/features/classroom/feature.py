"""The ways to a class, and the work on it that goes on wherever the teacher looks."""

from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.app.workers import IDLE_SECONDS, Worker, WorkerError
from engine.bots.arena import distinct
from engine.bots.checks import checks_of
from engine.bots.classes import MAX_NAME, Head
from engine.features.bots import latest_assignment
from engine.features.classroom.effects import WatchDrops
from engine.features.classroom.exports import Exports
from engine.features.classroom.intake import Intake
from engine.features.classroom.marker import Marker
from engine.features.classroom.screen import ClassScreen
from engine.features.classroom.store import Store
from engine.features.classroom.student import StudentScreen
from engine.names import clean_name, shortening
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.bots.classes import Student
    from engine.bots.client import Code
    from engine.features.bots.feature import Bots
    from engine.features.classroom.intake import Picked
    from engine.features.classroom.store import Draft, SchoolClass
    from engine.features.offline.persistence import Persistence

ITEM = "classroom"  # which class was last on show


class Entrant:
    """A student whose hand-in can be used."""

    def __init__(self, school_class: "SchoolClass", student: "Student") -> None:
        self.key, self.name = student.key, student.name
        self._class, self._student = school_class, student

    async def code(self) -> "Code":
        """Raises OSError or BadDocument, with the cause."""
        return await self._class.code(self._student)


class Roster:
    def __init__(self, school_class: "SchoolClass") -> None:
        self.key, self.title, self.game = school_class.key, school_class.title, school_class.game
        self.students = [
            Entrant(school_class, s) for s in school_class.roll.students if s.handin.id
        ]


class Classroom(Feature):
    """Nothing here runs a student's code but Mark."""

    def __init__(self, app: "App", bots: "Bots", persistence: "Persistence") -> None:
        super().__init__(app)
        self._bots, self._persistence, self.store = bots, persistence, Store(app)
        self._worker = Worker(app.emit, idle_seconds=IDLE_SECONDS)
        self.shown = self.store.slots[0]
        self.screen, self.exports = ClassScreen(self), Exports(app, self._worker)
        self._marker: "Marker | None" = None
        self._drops: "list[tuple[SchoolClass, Picked]]" = []  # the first is being read
        self._reading, self._refreshing, self._linking = (Job(app.start) for _job in range(3))
        self._starting = app.start(self._start())
        bots.sandboxes.keep_while(lambda: bool(self._marker and self._marker.is_running))
        app.emit(WatchDrops())

    async def rosters(self) -> "list[Roster]":
        """The classes that have anyone to enter in the arena."""
        await self.store.read_heads()
        for each in self.store.all():
            await each.read_roll()
        return [each for each in map(Roster, self.store.all()) if each.students]

    def follow(self) -> None:
        self.store.follow()
        if self._marker:
            self._marker.follow()
        screen, shown = self.app.screen, self.shown
        is_on_show = self._starting.is_done and screen.view == self.screen.view
        # Not while it runs, or news that comes quickly would keep it from ever ending.
        if is_on_show and not self._refreshing.is_running:
            self._refreshing.follow((shown, shown.head, shown.roll, self.store.news), self._refresh)

    def on_open(self) -> None:
        self.app.navigation.views.setdefault("lab", "code")  # where its way back leads
        self.app.show(self.screen)
        self._suggest()

    def open_link(self, address: "Address") -> None:
        self._linking.cancel()
        self._linking.follow(address, lambda: self._open_link(address))

    def choose(self, key: str) -> None:
        """Without such a slot, the first class, or else a new one."""
        store, before = self.store, self.shown
        self.shown = (
            [each for each in store.slots if each.key == key] + store.all() + store.slots
        )[0]
        if self.shown is not before:
            self._refreshing.cancel()
            self.app.saves.put(ITEM, {"shown": self.shown.key})
            if not self.marker_of(before):
                before.forget_marks()
        self._suggest()

    def open_student(self, key: str) -> "StudentScreen | None":
        student = self.shown.student(key)
        screen = StudentScreen(self, student) if student else None
        if screen:
            self.screen.last_opened = key
            self.app.show(screen)
        return screen

    async def rename(self, key: str, text: str) -> None:
        """An empty name is the one that the download gave."""
        name = clean_name(text, MAX_NAME)

        def edit(draft: "Draft") -> bool:
            student = draft.get(key)
            if student and student.name != (name or student.given):
                draft.put(student.named(name or student.given))
            return bool(draft.removed)

        self.app.notify(shortening(text, MAX_NAME))
        await self.shown.change(edit)

    def marker_of(self, school_class: "SchoolClass") -> "Marker | None":
        marker = self._marker
        is_its_own = marker and marker.is_running and marker.school_class is school_class
        return marker if is_its_own else None

    def in_hand(self) -> "list[str]":
        return self._marker.in_hand if self._marker else []

    def mark(self, student: str = "") -> None:
        if self._marker and self._marker.is_running:
            title = self._marker.school_class.title
            self.app.notify(_("Wait until “{title}” is marked, or stop that.", title=title))
        else:
            self._marker = Marker(self._bots, self.shown, student)
            self.app.say(_("Marking…"))

    def on_mark(self) -> None:
        marker = self.marker_of(self.shown)
        if marker:
            marker.stop()
            self.app.say(_("Stopped."))
        else:
            self.mark()

    async def on_export(self) -> None:
        await self.exports.csv(self.shown)

    async def on_feedback(self) -> None:
        await self.exports.feedback(self.shown)

    def on_browse(self) -> None:
        """The worker starts while the teacher looks for the files, or drags them in."""
        self._worker.start()

    async def on_take(self, picked: "Picked") -> None:
        await self._starting
        self.on_open()
        self._drops.append((self.shown, picked))
        if not self._reading.is_running:
            self._reading.follow(object(), self._read_drops)

    def on_refuse(self, most: int) -> None:
        self._refuse(_("it has over {n} files", n=most))

    def on_miss(self, path: str) -> None:
        self._refuse(_("the browser could not read {path}", path=path))

    def reading(self) -> str:
        if self._drops and self._worker.started < 1:
            return _("Getting ready to read the files… {n}%", n=int(self._worker.started * 100))
        return _("Reading the files…") if self._drops else ""

    def _suggest(self) -> None:
        """A new class is most likely for the assignment that the teacher set last."""
        assignment = None if self.shown.exists else latest_assignment(self.app.saves)
        if assignment:
            game = assignment.game
            title = distinct([each.title for each in self.store.all()] + [assignment.title])[-1]
            left_out = [key for key in checks_of(game) if key not in assignment.counted]
            self.shown.suggest(Head(title, game, left_out))

    async def _start(self) -> None:
        await self.store.read_heads()
        key = self.app.saves.read(ITEM).text("shown")
        self.choose(key if key in [each.key for each in self.store.all()] else "")

    async def _refresh(self) -> None:
        await self.store.read_heads()
        await self.shown.read_marks()

    async def _open_link(self, address: "Address") -> None:
        key, student = address.word("class"), address.word("student")
        self.on_open()
        await self._starting
        is_known = key in [each.key for each in self.store.all()]
        if is_known:
            self.choose(key)
        if is_known and student and not self.shown.has_roll:
            await self.shown.read_roll()
        if self.app.screen is not self.screen:
            return
        screen = self.open_student(student) if is_known and student else None
        self.app.navigation.stay()
        if student and not screen:
            self.app.notify(_("That student is not on this device. A link does not carry a class."))
        if screen and "watch" in address.query:
            await screen.read_marks()
            if screen.is_on_show:
                screen.on_watch_check(address.query["watch"])
                self.app.navigation.stay()

    async def _read_drops(self) -> None:
        while self._drops:
            await self._take_in(*self._drops[0])
            self._drops.pop(0)

    async def _take_in(self, school_class: "SchoolClass", picked: "Picked") -> None:
        app, intake = self.app, Intake(self.store, school_class)
        app.say(_("Reading the files…"))
        try:
            await intake.read(self._worker, picked)
            await intake.add()
        except WorkerError as error:
            app.notify(_("The files could not be read: {cause}. Try again.", cause=error))
        except ValueError as error:
            self._refuse(error)
        else:
            self._persistence.ask()
            undo = (lambda: app.start(intake.undo())) if intake.can_undo else None
            app.notify(intake.report(), undo=undo)

    def _refuse(self, cause: object) -> None:
        text = N_("That download cannot be used: {cause}. Nothing was changed.")
        self.app.notify(_(text, cause=cause))
