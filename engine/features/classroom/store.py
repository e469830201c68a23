"""The saved classes, as this tab last saw them. The database is the truth: each change starts from
it, and is made again if another tab's came in between."""

from binascii import crc32

from engine.app.slices import in_slices
from engine.bots import classes
from engine.bots.base64_text import from_base64
from engine.bots.classes import HEADS, ID_DIGITS, Head, Roll, Student, roll_name
from engine.bots.client import Code
from engine.bots.marks import Marks
from engine.documents import BadDocument, NewerVersion
from engine.features.classroom.effects import FromBuffer
from engine.names import sort_key
from engine.rules.catalog import all_games
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine, Generator
    from typing import Any, TypeVar

    from engine.app.app import App
    from engine.app.tasks import Task
    from engine.players.records import Records
    from engine.rules.game import Game

    T = TypeVar("T")
    Work = Generator[None, None, None]

ITEM = "classes/stamps"  # one for each, which changes with it, so that other tabs hear of that
STUDENTS_A_STEP = 15  # few enough for the page to stay live
_ATTEMPTS = 20


class Draft:
    """A change in the making. The records of a hand-in that is left off the roll are deleted."""

    def __init__(self, head: Head, roll: Roll) -> None:
        self.head = Head(head.title, head.game, head.left_out)
        self.roll = Roll(list(roll.students), list(roll.unused))
        self.records: "Records" = {}
        self.removed: "list[Student]" = []
        self._put: "list[Student]" = []
        self._by_key = {each.key: each for each in roll.students}

    def get(self, key: str) -> "Student | None":
        return self._by_key.get(key)

    def put(self, student: Student) -> None:
        """In order of name. MicroPython would be slow to sort a list that is nearly sorted."""
        self.remove(student.key)
        students, key = self.roll.students, _order(student)
        low, high = 0, len(students)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if key < _order(students[middle]) else (middle + 1, high)
        students.insert(low, student)
        self._by_key[student.key] = student
        self._put.append(student)

    def standing(self) -> "list[Student]":
        """Those that were put, and are still there."""
        return [each for each in self._put if self.get(each.key) is each]

    def remove(self, key: str) -> None:
        if key in self._by_key:
            self.removed.append(self._by_key.pop(key))
            self.roll.students.remove(self.removed[-1])


def _order(student: Student) -> "tuple[str, str]":
    return sort_key(student.name), student.handin.source


class SchoolClass:
    """The class in one slot, which may be empty. `version` goes up whenever any of it changes."""

    def __init__(self, store: "Store", slot: int) -> None:
        self.key, self.name, self._store = str(slot), HEADS[slot], store
        self.head, self.roll = Head("", all_games()[0], []), Roll([], [])
        self.version, self.problem, self.is_newer = 0, "", False
        self.wanted: "Head | None" = None  # its settings, while a change to them is being saved
        self._text: object = None  # of its head
        self._roll_stamp: "str | None" = ""  # of the head that the roll was read with
        self._marks: "dict[str, Marks | None]" = {}  # by hand-in, for the present game
        self._sums: "dict[str, int]" = {}  # of the records that those were read from
        self._news = 0  # the store's, when they were

    @property
    def exists(self) -> bool:
        return self._text is not None

    @property
    def title(self) -> str:
        return self.head.title_in(self.name)

    @property
    def game(self) -> "Game":
        return self.head.game

    @property
    def counted(self) -> "list[str]":
        return self.head.counted

    @property
    def has_roll(self) -> bool:
        return self._roll_stamp == self.head.stamp

    def student(self, key: str) -> "Student | None":
        found = [each for each in self.roll.students if each.key == key]
        return found[0] if found else None

    def marks_of(self, student: Student) -> "Marks | None":
        """As `read_marks` last found them, without the audit."""
        return self._marks.get(student.handin.id)

    def is_read(self, student: Student) -> bool:
        return not student.handin.id or student.handin.id in self._marks

    def unmarked(self) -> "list[Student]":
        marks = self._marks
        return [s for s in self.roll.students if s.handin.id and not marks.get(s.handin.id)]

    def forget_marks(self) -> None:
        self._marks, self._sums = {}, {}
        self.version += 1

    def suggest(self, head: Head) -> None:
        """The settings that it will begin with, if it is new."""
        if not self.exists:
            self.head = head
            self.forget_marks()

    def take_head(self, text: object) -> None:
        if text == self._text:
            return
        game, self._text, self.problem, self.is_newer = self.game, text, "", False
        self.version += 1
        self.head = Head("", all_games()[0], [])
        try:
            self.head = self.head if text is None else classes.read_head(text)
        except BadDocument as error:
            self._refuse(error)
        if not self.head.stamp:
            self.roll, self._roll_stamp = Roll([], []), ""
        if self.game is not game:
            self.forget_marks()

    async def read_roll(self) -> None:
        await self._store.in_turn(self._catch_up)

    async def read_marks(self) -> None:
        """The roll, and the marks that this tab lacks, or that another may have changed."""
        news = self._store.news
        await self.read_roll()
        game, held = self.game, self._marks
        students = self.unmarked() if news == self._news else self.roll.students

        def take(before: "dict[str, int | None]", records: "Records") -> "Work":
            for each in before:
                record = records.get(classes.marks_name(self.name, each))
                checksum, is_overtaken = _checksum(record), self._sums.get(each) != before[each]
                if held is self._marks and not is_overtaken and checksum != before[each]:
                    held[each], self._sums[each] = _marks_in(record, game, False), checksum
                    self.version += 1
                yield

        for step in in_steps([each.handin.id for each in students if each.handin.id]):
            before = {each: self._sums.get(each) for each in step}
            records = await self._store.read([classes.marks_name(self.name, e) for e in step])
            if records is None:  # the database has failed, so what is known stays
                records = self._store.app.records.unsaved
                before = {each: None for each in step if before[each] is None}
            await in_slices(self._store.app.device.clock, take(before, records))
        self._news = news

    async def whole_marks(self, student: Student) -> "Marks | None":
        name, game = classes.marks_name(self.name, student.handin.id), self.game
        return _marks_in((await self._store.read([name]) or {}).get(name), game, True)

    async def code(self, student: Student) -> Code:
        """Raises OSError if the database fails, and BadDocument if the record does."""
        name = classes.code_name(self.name, student.handin.id)
        records = await self._store.read([name])
        if records is None:
            raise OSError(self._store.app.records.failure)
        entry, files = classes.read_code(await FromBuffer(records.get(name)))
        try:
            decoded = {path: from_base64(text) for path, text in files.items()}
        except ValueError:
            raise BadDocument(_("it is damaged")) from None
        return Code("class-" + student.handin.id, entry, decoded)

    async def records_of(self, student: Student) -> "Records":
        found: "Records" = {}
        for name in classes.records_of(self.name, [student]):  # some may be only in memory
            found.update(await self._store.read([name]) or {})
        return found

    async def change(self, edit: "Callable[[Draft], object]") -> bool:
        """`edit` may be called again, and returns False to leave all as it is."""

        async def attempt() -> "bool | None":
            draft = Draft(self.head, self.roll)
            if self.problem or edit(draft) is False:
                return False
            head, records = draft.head, draft.records
            head.size, head.stamp = len(draft.roll.students), self._store.new_id()
            kept = set(classes.records_of(self.name, draft.standing()))
            gone = [n for n in classes.records_of(self.name, draft.removed) if n not in kept]
            records.update(dict.fromkeys(gone))
            records.update({self.name: head.record(), roll_name(self.name): draft.roll.record()})
            if not await self._write(records):
                return None
            self.take_head(records[self.name])
            self.roll, self._roll_stamp = draft.roll, head.stamp
            self._store.announce(self)
            return True

        return await self._until_written(attempt)

    async def change_at_once(self, edit: "Callable[[Draft], object]") -> None:
        """For an edit of the head alone. A control would flick back while it was being saved."""
        draft = Draft(self.wanted or self.head, Roll([], []))
        edit(draft)
        self.wanted = wanted = draft.head
        await self.change(edit)
        self.wanted = None if self.wanted is wanted else self.wanted

    async def save_marks(self, student: Student, game: "Game", marks: Marks) -> None:
        """Beside those for other games, so that changing the game loses none."""
        handin = student.handin.id
        name = classes.marks_name(self.name, handin)

        async def attempt() -> "bool | None":
            now = self.student(student.key)
            if not (now and handin in now.ids()):
                return False
            try:
                by_game = classes.read_marks((await self._store.read([name]) or {}).get(name))
            except BadDocument:
                by_game = {}
            by_game[game.key] = marks.data
            record = classes.write_marks(by_game)
            if not await self._write({name: record}):
                return None
            if game is self.game:
                self._marks[handin] = _light(game, marks.data)
                self._sums[handin] = _checksum(record)
                self.version += 1
            self._store.announce(self)
            return True

        await self._until_written(attempt)

    async def remove(self, keys: "list[str]") -> None:
        def without(step: "list[str]") -> "Callable[[Draft], object]":
            def edit(draft: Draft) -> bool:
                for key in step:
                    draft.remove(key)
                return bool(draft.removed)

            return edit

        for step in in_steps(keys):
            await self.change(without(step))

    async def delete(self) -> None:
        async def attempt() -> "bool | None":
            names = [self.name, roll_name(self.name)]
            names += classes.records_of(self.name, self.roll.students)
            if self.is_newer:
                return False
            if not await self._write(dict.fromkeys(names)):
                return None
            self.take_head(None)
            self.forget_marks()
            self._store.announce(self)
            return True

        await self.read_roll()
        await self.remove([each.key for each in self.roll.students[STUDENTS_A_STEP:]])
        await self._until_written(attempt)

    async def _until_written(
        self, attempt: "Callable[[], Coroutine[Any, Any, bool | None]]"
    ) -> bool:
        """`attempt` gives None if another tab came first."""

        async def work() -> bool:
            for _attempt in range(_ATTEMPTS):
                await self._catch_up()
                outcome = await attempt() if self.has_roll else None
                if outcome is not None:
                    return outcome
            self._store.app.notify(_("The class could not be changed. Reload, and try again."))
            return False

        return await self._store.in_turn(work)

    async def _catch_up(self) -> None:
        names = [self.name, roll_name(self.name)]
        records = await self._store.read(names[:1])
        if records is not None:
            self.take_head(records.get(self.name))
        records = None if self.has_roll else await self._store.read(names)
        if records is None:
            return
        self.take_head(records.get(self.name))
        if not self.has_roll:
            try:
                reading = classes.read_roll(records.get(names[1]))
                self.roll = await in_slices(self._store.app.device.clock, reading)
            except BadDocument as error:
                self._refuse(error)
            self._roll_stamp = self.head.stamp
            self.version += 1

    def _refuse(self, error: BadDocument) -> None:
        self.roll, self.problem = Roll([], []), str(error)
        self.is_newer = isinstance(error, NewerVersion)

    async def _write(self, changes: "Records") -> bool:
        """With whatever of it was refused before, so that the database never has a part of that."""
        records = self._store.app.records
        own = {n: v for n, v in records.unsaved.items() if (n + "/").startswith(self.name + "/")}
        own.update(changes)
        text = self._text
        is_written = await records.save(own, (self.name, text if isinstance(text, str) else None))
        records.forget([name for name in own if name != self.name])
        return is_written


class Store:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.is_read = self._is_unreadable = False
        self.slots = [SchoolClass(self, slot) for slot in range(len(HEADS))]
        self.news = 0  # how often another tab has changed a class
        self._known = app.saves.get(ITEM)
        self._latest: "Task | None" = None

    def all(self) -> "list[SchoolClass]":
        return [each for each in self.slots if each.exists]

    def free(self) -> "SchoolClass | None":
        free = [each for each in self.slots if not each.exists]
        return free[0] if free else None

    def warning(self) -> str:
        records = self.app.records
        if records.failure and any(name.startswith("class/") for name in records.unsaved):
            text = N_("Not saved: {cause}. Export the marks before you close this tab.")
            return _(text, cause=records.failure)
        if self._is_unreadable:
            return _("Saved classes cannot be read: {cause}.", cause=records.failure)
        return ""

    def new_id(self) -> str:
        return self.app.device.secret(ID_DIGITS)

    def follow(self) -> None:
        item = self.app.saves.get(ITEM)
        if item != self._known:
            self._known, self.news = item, self.news + 1

    def announce(self, changed: SchoolClass) -> None:
        self.follow()
        self.app.saves.update(ITEM, {changed.key: self.new_id() if changed.exists else None})
        self._known = self.app.saves.get(ITEM)

    async def read_heads(self) -> None:
        async def work() -> None:
            records = await self.read(HEADS)
            for each in self.slots if records is not None else []:
                each.take_head((records or {}).get(each.name))
                if each.exists and each.key not in self.app.saves.get(ITEM):
                    self.announce(each)
            self.is_read, self._is_unreadable = True, records is None

        await self.in_turn(work)

    async def read(self, names: "list[str]") -> "Records | None":
        """None if the database was needed, and failed."""
        store = self.app.records
        records = await store.load(names)
        store.forget([name for name in names if name not in HEADS])
        return records

    async def in_turn(self, work: "Callable[[], Coroutine[Any, Any, T]]") -> "T":
        """After whatever came before. It goes on to its end, even if its caller is cancelled."""
        before = [self._latest] if self._latest else []

        async def turn() -> "T":
            if before:
                await before.pop()
            return await work()

        task = self._latest = self.app.start(turn())
        result: "T" = await task
        return result


def in_steps(items: "list[T]") -> "list[list[T]]":
    return [items[at : at + STUDENTS_A_STEP] for at in range(0, len(items), STUDENTS_A_STEP)]


def _checksum(record: object) -> int:
    return crc32(record.encode()) if isinstance(record, str) else 0


def _light(game: "Game", data: "Any") -> Marks:
    """The audit's lines take most of the time and memory, and no figure needs them."""
    return Marks(game, dict(data, audit=None))


def _marks_in(record: object, game: "Game", is_whole: bool) -> "Marks | None":
    """Marks that cannot be read are as none, and so are made again."""
    try:
        data = classes.read_marks(record).get(game.key)
        if isinstance(data, dict):
            return Marks(game, data) if is_whole else _light(game, data)
    except ValueError:
        pass
    return None
