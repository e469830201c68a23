"""A class: its settings, the drop, and the table of its marks."""

from engine.app.address import query_of
from engine.app.effects import Confirm, Focus, Sleep
from engine.app.screen import Screen
from engine.app.slices import in_slices
from engine.app.view import Memo
from engine.bots.checks import BASICS, checks_of, title_of
from engine.bots.classes import MAX_CLASSES, MAX_NAME, MAX_STUDENTS
from engine.features.chooser import choose_game, game_button
from engine.features.classroom.table import ORDERS, ROWS_A_PAGE, Table, name_field, opener, pencil
from engine.names import clean_name
from engine.rules.catalog import game_from_key
from engine.text import N_, _, ngettext, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.classroom import panels
    from engine.features.classroom.feature import Classroom
    from engine.features.classroom.store import Draft

_ROWS_A_PAINT = 5  # more would hold up the page
_UNUSED_AT_A_TIME = 10


class ClassScreen(Screen):
    """There is one for the life of the page. It shows the feature's `shown` class."""

    section, view = "lab", "class"

    def __init__(self, classroom: "Classroom") -> None:
        super().__init__(classroom.app)
        self.title, self._classroom = _("Your class"), classroom
        self.order, self._page, self._unused_shown = ORDERS[0], 0, _UNUSED_AT_A_TIME
        self._renamed, self._typed_name = "", ""  # whose name is being corrected, and to what
        self.last_opened = self._to_focus = ""  # the key of a student, and the id of a control
        self._table: "Table | None" = None
        self._rows: "list[panels.MarksRow]" = []
        self._settings, self._unused = Memo(), Memo()

    def address(self) -> str:
        has_choice = len(self._classroom.store.all()) > 1
        return query_of(self.place() + [("class", self._classroom.shown.key)][:has_choice])

    def resume(self) -> None:
        """At the row of the student who was last looked at."""
        super().resume()
        keys = [each.key for each in self._table.students] if self._table else []
        if self.last_opened in keys:
            self._page = keys.index(self.last_opened) // ROWS_A_PAGE
            self._to_focus = opener(self.last_opened)
        self.last_opened = ""

    def follow(self) -> None:
        shown = self._classroom.shown
        if self._table and self._table.school_class is not shown:
            self._table, self._rows, self._page, self._renamed = None, [], 0, ""
        self.title = shown.title if shown.exists else _("Your class")
        looks = (self.order, self._page, self._renamed, self._classroom.in_hand())
        self.job.follow((shown, shown.version, looks), self._draw)

    def fill(self, view: "View") -> None:
        store, shown = self._classroom.store, self._classroom.shown
        inputs = (
            shown,
            store.is_read,
            [each.head for each in store.slots],
            shown.wanted,
            shown.problem,
        )
        view.panels["classroom"] = self._settings.get(inputs, self._describe)
        view.panels["class-work"] = self._work()
        if self._table and self._table.students:
            view.panels["marks"] = self._table_panel
            view.panels["marks-rows"] = {"rows": self._rows}
        unused = self._unused.get((shown.roll, self._unused_shown), self._list_unused)
        if unused["files"]:
            view.panels["unused"] = unused

    def on_choose(self, name: str, key: str) -> None:
        self._classroom.choose(key)

    async def on_new(self) -> None:
        free = self._classroom.store.free()
        if not free:
            self.app.notify(_("There can be {n} classes. Delete one first.", n=MAX_CLASSES))
            return
        self._classroom.choose(free.key)
        self.app.emit(Focus("class-title"))
        await free.change(lambda draft: True)

    async def on_delete(self) -> None:
        shown = self._classroom.shown
        title, size = shown.title, shown.head.size
        text = ngettext(
            "Its {count} student, with their code and marks, will be gone for good.",
            "Its {count} students, with their code and marks, will be gone for good.",
            size,
        )
        question = _("Delete “{title}”?", title=title)
        if shown.is_newer:
            self.app.notify(_("Your saved data is from a newer version, so it is left untouched."))
        elif await Confirm(question, text if size else _("This cannot be undone."), _("Delete")):
            await shown.delete()
            self._classroom.choose("")
            self.app.acknowledge(_("Deleted “{title}”.", title=title))

    async def on_set(self, name: str, value: str) -> None:
        """Any name but the title's is a check's."""

        def edit(draft: "Draft") -> None:
            head = draft.head
            if name == "title":
                head.title = clean_name(value, MAX_NAME)
            else:
                others = [key for key in head.left_out if key != name]
                head.left_out = others if value else others + [name]

        await self._classroom.shown.change_at_once(edit)

    async def on_choose_game(self) -> None:
        app, game = self.app, self._classroom.shown.game
        await choose_game(app, "class-game", game, lambda key: app.start(self._use_game(key)))

    async def _use_game(self, key: str) -> None:
        shown = self._classroom.shown
        before = shown.game
        had_marks = any(shown.marks_of(each) for each in shown.roll.students)

        def edit(draft: "Draft") -> None:
            draft.head.game = game_from_key(key)

        await shown.change_at_once(edit)
        if had_marks and shown.game is not before:
            text = N_("The marks for {game} are kept, and come back if you choose it again.")
            self.app.notify(_(text, game=before.title()))

    def on_sort(self, column: str) -> None:
        first, second = [each for each in ORDERS if each.endswith(column)]
        self.order, self._page = second if self.order == first else first, 0
        self._renamed = ""

    def on_turn(self, step: str) -> None:
        if self._table and 0 <= self._page + int(step) < self._table.pages:
            self._page, self._renamed = self._page + int(step), ""
            self.app.say(self._table.panel(self._page)["pages"])

    def on_student(self, key: str) -> None:
        self._classroom.open_student(key)

    def on_rename(self, key: str) -> None:
        student = self._classroom.shown.student(key)
        if student:
            self._renamed, self._typed_name = key, student.name
            self._redraw(key)
            self.app.emit(Focus(name_field(key)))

    def on_type_name(self, text: str) -> None:
        self._typed_name = text

    async def on_leave_name(self, key: str, text: str) -> None:
        if key == self._renamed:
            self._renamed = ""
            await self._classroom.rename(key, text)

    async def on_keep_name(self) -> None:
        key = self._renamed
        self.on_drop_name()
        await self._classroom.rename(key, self._typed_name)
        self._to_focus = pencil(key)  # its row may have moved
        self.job.cancel()

    def on_drop_name(self) -> None:
        key, self._renamed = self._renamed, ""
        self._redraw(key)
        self.app.emit(Focus(pencil(key)))

    def on_more_unused(self) -> None:
        self._unused_shown += _UNUSED_AT_A_TIME

    async def on_clear_unused(self) -> None:
        shown = self._classroom.shown
        before = shown.roll.unused

        async def put(rows: "list[list[str]]") -> None:
            def edit(draft: "Draft") -> bool:
                draft.roll.unused = rows
                return shown.exists

            await shown.change(edit)

        await put([])
        self.app.notify(_("The list was cleared."), undo=lambda: self.app.start(put(before)))

    def _redraw(self, key: str) -> None:
        """At once, so that the focus can go there."""
        assert self._table
        table, is_in_hand = self._table, key in self._classroom.in_hand()
        for student in [each for each in table.students if each.key == key]:
            row = table.row(student, is_in_hand, key == self._renamed)
            self._rows = [row if each["key"] == key else each for each in self._rows]

    async def _draw(self) -> None:
        """The rows that differ are painted a few at a time."""
        await Sleep(0)  # whatever changed the class has had this task
        table, clock = Table(self._classroom.shown, self.order), self.app.device.clock
        await in_slices(clock, table.add_up())
        self._page = min(self._page, table.pages - 1)
        students, in_hand = table.on_page(self._page), self._classroom.in_hand()
        now = {each.key: each for each in table.students} if self._renamed else {}
        self._renamed = self._renamed if self._renamed in now else ""
        if self._renamed:  # rows must not move from under the field
            students = [now[row["key"]] for row in self._rows if row["key"] in now]
        self._table, self._table_panel = table, table.panel(self._page)
        self._rows, changed = self._rows[: len(students)], 0
        for at, student in enumerate(students):
            row = table.row(student, student.key in in_hand, student.key == self._renamed)
            if self._rows[at : at + 1] != [row]:
                self._rows = self._rows[:at] + [row] + self._rows[at + 1 :]
                changed += 1
                if changed % _ROWS_A_PAINT == 0:
                    await Sleep(0)
        if self._to_focus:
            self.app.emit(Focus(self._to_focus, "main"))
            self._to_focus = ""

    def _describe(self) -> "panels.Classroom":
        store, shown = self._classroom.store, self._classroom.shown
        head = shown.wanted or shown.head
        game, counted = head.game, head.counted
        classes = store.all() if shown.exists else store.all() + [shown]
        problem = _("This class cannot be read: {cause}.", cause=shown.problem)
        return {
            "classes": [{"value": each.key, "label": each.title} for each in classes],
            "key": shown.key,
            "has_others": len(classes) > 1,
            "is_saved": shown.exists,
            "title": head.title,
            "untitled": shown.title,
            "game": game_button(game),
            "checks": [
                {
                    "name": key,
                    "label": title_of(game, key),
                    "chosen": key in counted,
                    "is_fixed": key in BASICS,
                }
                for key in checks_of(game)
            ],
            "problem": problem if shown.problem else "",
            "is_unreadable": bool(shown.problem),
            "is_empty": store.is_read and not (shown.head.size or shown.problem),
            "has_students": bool(shown.head.size),
            "limits": _(
                "Up to {n} students. It all stays on this device, and no code runs until you "
                "press Mark.",
                n=MAX_STUDENTS,
            ),
        }

    def _work(self) -> "panels.ClassWork":
        classroom, table = self._classroom, self._table
        marker = classroom.marker_of(classroom.shown)
        is_read = bool(table and table.is_read and table.students)
        left = table.unmarked if table and is_read else 0
        is_loading = not classroom.store.is_read or (classroom.shown.head.size and not self._rows)
        reading = classroom.reading() or (_("Loading…") if is_loading else "")
        reading = "" if classroom.shown.problem else reading
        if marker:
            button = _("Stop")
        else:
            button = ngettext("Mark {count} student", "Mark {count} students", left) if left else ""
        return {
            "button": button,
            "is_prominent": not marker,
            "words": marker.words() if marker else "",
            "is_busy": bool(marker),
            "share": marker.done / max(marker.total, 1) if marker else 0,
            "is_reading": bool(reading),
            "reading": reading,
            "can_export": is_read,
            "can_play": bool(table and any(each.handin.id for each in table.students)),
            "is_done": is_read and not button,
            "exporting": classroom.exports.progress(),
            "warning": classroom.store.warning(),
        }

    def _list_unused(self) -> "panels.Unused":
        roll = self._classroom.shown.roll
        rows = [[s.handin.source, s.handin.cause] for s in roll.students if s.handin.cause]
        rows += roll.unused
        return {
            "title": _("Not used: {n}", n=len(rows)),
            "files": [{"path": p, "cause": sentence(c)} for p, c in rows[: self._unused_shown]],
            "has_more": len(rows) > self._unused_shown,
            "can_clear": bool(roll.unused),
        }
