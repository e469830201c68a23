"""Takes a download into a class: who is new, who has new code, and who is there already."""

from engine.app.effects import Sleep
from engine.app.slices import in_slices
from engine.bots.classes import MAX_STUDENTS, MAX_UNUSED, HandIn, Student, code_name, write_code
from engine.features.classroom.effects import ToBuffers
from engine.features.classroom.store import in_steps
from engine.names import sort_key
from engine.text import _, listed, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from engine.app.workers import Worker
    from engine.features.classroom.store import Draft, SchoolClass, Store

    Picked = list[tuple[str, object]]  # each path, and the browser's File unless it is a folder's

_MOST_NAMED = 5
_LONGEST_PATH = 300


class Intake:
    def __init__(self, store: "Store", school_class: "SchoolClass") -> None:
        self._store, self._class = store, school_class
        self.found: "list[Student]" = []
        self._code: "dict[str, object]" = {}  # by hand-in
        self._unused: "list[list[str]]" = []
        self._own: "dict[str, Student]" = {}  # who each of those found is, if not new
        self._added: "list[Student]" = []
        self._updated: "list[Student]" = []
        self._unlisted = 0

    @property
    def can_undo(self) -> bool:
        return bool(self._added or self._updated)

    async def read(self, worker: "Worker", picked: "Picked") -> None:
        """Raises WorkerError, or ValueError with the cause."""
        await Sleep(0)  # handing hundreds of files over takes a task of its own
        request = {f"file{n}": file for n, (_path, file) in enumerate(picked) if file is not None}
        request["paths"] = [path for path, _file in picked]
        batch, new_id = await worker.ask.handins.read(request), self._store.new_id
        while True:
            texts = [write_code(each["entry"], each["files"]) for each in batch["students"]]
            for each, buffer in zip(batch["students"], await ToBuffers(texts)):
                handin = HandIn(new_id(), each["digest"], _cut(each["source"]), "")
                self.found.append(Student(new_id(), each["name"], each["name"], each["id"], handin))
                self._code[handin.id] = buffer
            for other in batch["unused"]:
                name, handin = other["name"], HandIn("", "", _cut(other["path"]), other["cause"])
                if name:
                    self.found.append(Student(new_id(), name, name, other["id"], handin))
                else:
                    self._unused.append([handin.source, handin.cause])
            if len(self.found) > MAX_STUDENTS:
                raise _too_many()
            if not batch["left"]:
                return
            batch = await worker.ask.handins.more({})

    async def add(self) -> None:
        """Raises ValueError, and has then changed nothing."""
        school_class = self._class
        await school_class.read_roll()
        there = school_class.roll.students
        self._own = await in_slices(self._store.app.device.clock, _paired(self.found, there))
        if len(there) + len(self.found) - len(self._own) > MAX_STUDENTS:
            raise _too_many()
        if school_class.problem:
            raise ValueError(_("this class cannot be read"))
        for step in in_steps(self.found):
            await self._add(step)
        await school_class.change(self._list_unused)
        self._code = {}

    async def undo(self) -> None:
        def going_back(step: "list[Student]") -> "Callable[[Draft], object]":
            def edit(draft: "Draft") -> bool:
                for each in step:
                    now = draft.get(each.key)
                    if now and now.earlier and now.handin.row() == each.handin.row():
                        draft.put(now.with_handins(now.earlier, None))
                listed_before = [row for row in draft.roll.unused if row not in self._unused]
                draft.roll.unused = listed_before
                return self._class.exists

            return edit

        for step in in_steps(self._updated) or [[]]:
            await self._class.change(going_back(step))
        await self._class.remove([each.key for each in self._added])

    def report(self) -> str:
        added, updated = len(self._added), len(self._updated)
        same = len(self.found) - added - updated
        names = [each.name for each in self._updated[:_MOST_NAMED]]
        sentences = [
            (added, ngettext("{count} student was added.", "{count} students were added.", added)),
            (
                updated,
                ngettext(
                    "{count} has a new hand-in, in place of the old: {names}.",
                    "{count} have new hand-ins, in place of the old: {names}.",
                    updated,
                    names=listed(names + ["…"] if updated > _MOST_NAMED else names),
                ),
            ),
            (same, ngettext("{count} was here already.", "{count} were here already.", same)),
            (not self.found, _("No hand-in was found in that.")),
            (
                self._unlisted,
                _("Only the latest {n} files that cannot be used are listed.", n=MAX_UNUSED),
            ),
        ]
        return paragraph(*[words for is_so, words in sentences if is_so])

    async def _add(self, step: "list[Student]") -> None:
        added: "list[Student]" = []
        updated: "list[Student]" = []

        def edit(draft: "Draft") -> bool:
            added[:], updated[:] = [], []
            # Another tab may be taking in the same download.
            there = {(each.given, each.handin.source): each for each in draft.roll.students}
            for new in step:
                handin = new.handin
                old = draft.get(self._own[new.key].key) if new.key in self._own else None
                twin = there.get((new.given, handin.source))
                if not old and twin and twin.handin.row()[1:] == handin.row()[1:]:
                    continue
                if old and old.handin.id and not handin.id:
                    self._unused.append([handin.source, handin.cause])  # what can be marked stays
                elif old and not any(_is_same(each, handin) for each in old.handins()):
                    number = new.number or old.number
                    updated.append(
                        Student(old.key, old.name, new.given, number, handin, old.handin)
                    )
                elif not old and len(draft.roll.students) + len(added) < MAX_STUDENTS:
                    added.append(new)
            for each in added + updated:
                draft.put(each)
                if each.handin.id:
                    name = code_name(self._class.name, each.handin.id)
                    draft.records[name] = self._code[each.handin.id]
            return bool(added or updated)

        if await self._class.change(edit):
            self._added += added
            self._updated += updated

    def _list_unused(self, draft: "Draft") -> bool:
        rows = []
        seen: "set[tuple[str, ...]]" = set()
        for row in self._unused[: MAX_UNUSED + 1] + draft.roll.unused:
            if tuple(row) not in seen:
                seen.add(tuple(row))
                rows.append(row)
        self._unlisted = max(len(rows) - MAX_UNUSED, 0) if self._unused else 0
        draft.roll.unused, self._unused = rows[:MAX_UNUSED], self._unused[: MAX_UNUSED + 1]
        return bool(self._unused)


def _paired(
    found: "list[Student]", there: "list[Student]"
) -> "Generator[None, None, dict[str, Student]]":
    """By the key of each one found, the student that it is. The surest signs are tried first, and
    a name by itself only if just one student of that name is left."""

    def names(student: Student) -> "set[str]":
        return {sort_key(student.given), sort_key(student.name)}

    signs: "list[Callable[[Student], set[object]]]" = [
        lambda s: {s.number} if s.number else set(),
        lambda s: {(n, s.handin.digest or s.handin.source) for n in names(s)},
        lambda s: {(n, s.handin.source) for n in names(s)},
        lambda s: set(names(s)),
    ]
    own: "dict[str, Student]" = {}
    taken: "set[str]" = set()
    for sign in signs if there else []:
        holders: "dict[object, list[Student]]" = {}
        for old in there:
            for each in sign(old) if old.key not in taken else ():
                holders.setdefault(each, []).append(old)
            yield
        for new in found:
            alike = [] if new.key in own else [o for e in sign(new) for o in holders.get(e, [])]
            alike = [old for old in alike if old.key not in taken and not _are_two(old, new)]
            if len(alike) == 1 or (alike and sign is not signs[-1]):
                own[new.key] = alike[0]
                taken.add(alike[0].key)
            yield
    return own


def _are_two(old: Student, new: Student) -> bool:
    return bool(old.number and new.number and old.number != new.number)


def _is_same(old: HandIn, new: HandIn) -> bool:
    return old.digest == new.digest and (bool(new.digest) or old.source == new.source)


def _cut(path: str) -> str:
    return path if len(path) <= _LONGEST_PATH else "…" + path[-_LONGEST_PATH:]


def _too_many() -> ValueError:
    return ValueError(_("a class can have up to {n} students", n=MAX_STUDENTS))
