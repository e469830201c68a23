"""A class's marks as a table: its order, its rows, and the line for the whole class."""

from engine.bots.checks import title_of
from engine.text import N_, _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.bots.classes import Student
    from engine.features.classroom import panels
    from engine.features.classroom.store import SchoolClass

ROWS_A_PAGE = 40
ORDERS = ("name", "-name", "-score", "score")
_SIGNS = {"passed": "✓", "untried": "–"}


class Table:
    """As the class stood when `add_up` was run."""

    def __init__(self, school_class: "SchoolClass", order: str) -> None:
        self.school_class, self._order = school_class, order
        self._game, self._counted = school_class.game, school_class.counted
        self.students = school_class.roll.students
        self.unmarked, self.is_read = 0, True
        self._scores: "dict[str, int]" = {}
        self._passes = dict.fromkeys(self._counted, 0)
        self._next = dict(self._passes)  # how many have each as the first that they fail
        self._namesakes: "dict[str, int]" = {}
        self._marked = self._points = 0

    @property
    def pages(self) -> int:
        return max((len(self.students) + ROWS_A_PAGE - 1) // ROWS_A_PAGE, 1)

    def add_up(self) -> "Generator[None, None, None]":
        for student in self.students:
            self._count(student)
            yield
        if self._order.endswith("score"):
            self.students = self._by_score()
        elif self._order == "-name":
            self.students = self.students[::-1]

    def panel(self, page: int) -> "panels.MarksTable":
        column, count = self._order.lstrip("-"), len(self.students)
        way = "descending" if self._order.startswith("-") else "ascending"
        first, last = page * ROWS_A_PAGE + 1, min((page + 1) * ROWS_A_PAGE, count)
        pages = _("{first}–{last} of {total}", first=first, last=last, total=count)
        return {
            "columns": [{"title": title_of(self._game, key)} for key in self._counted],
            "by_name": way if column == "name" else None,
            "by_score": way if column == "score" else None,
            "summary": self._summary(),
            "has_totals": bool(self._marked),
            "average": str((2 * self._points + self._marked) // max(2 * self._marked, 1)),
            "totals": [self._total(key) for key in self._counted],
            "pages": pages if self.pages > 1 else "",
            "is_first": page == 0,
            "is_last": page == self.pages - 1,
        }

    def on_page(self, page: int) -> "list[Student]":
        return self.students[page * ROWS_A_PAGE : (page + 1) * ROWS_A_PAGE]

    def row(self, student: "Student", is_in_hand: bool, is_renamed: bool) -> "panels.MarksRow":
        marks, note = self.school_class.marks_of(student), ""
        cells: "list[panels.Cell]" = []
        if is_in_hand:
            note = _("Marking…")
        elif marks:
            for check in [each for each in marks.checks if each.key in self._counted]:
                state = "passed" if check.is_passed else "failed" if check.is_tried else "untried"
                text = _SIGNS.get(state) or _("{n}%", n=check.share)
                cells.append({"text": text, "state": state, "share": check.share / 100})
        elif student.handin.cause:
            note = sentence(student.handin.cause)
        else:
            note = _("Not marked yet") if self.school_class.is_read(student) else "…"
        return {
            "key": student.key,
            "name": student.name,
            "source": student.handin.source if self._namesakes[student.name] > 1 else "",
            "is_named": not is_renamed,
            "field": name_field(student.key) if is_renamed else None,
            "typed": student.name if is_renamed else "",
            "opener": opener(student.key),
            "pencil": pencil(student.key),
            "renaming": _("Correct the name {name}", name=student.name),
            "score": str(self._scores.get(student.key, "")),
            "note": note,
            "cells": cells,
        }

    def _count(self, student: "Student") -> None:
        self._namesakes[student.name] = self._namesakes.get(student.name, 0) + 1
        marks = self.school_class.marks_of(student)
        if student.handin.cause:
            self._scores[student.key] = 0
        elif not marks:
            self.unmarked += 1
            self.is_read = self.is_read and self.school_class.is_read(student)
        else:
            score = self._scores[student.key] = marks.score(self._counted)
            self._marked, self._points = self._marked + 1, self._points + score
            failed = []
            for check in marks.checks:
                if check.key in self._passes and check.is_passed:
                    self._passes[check.key] += 1
                elif check.key in self._passes:
                    failed.append(check.key)
            if failed:
                self._next[failed[0]] += 1

    def _by_score(self) -> "list[Student]":
        """Then by name, with the unmarked last."""
        groups: "dict[int, list[Student]]" = {}
        for student in self.students:
            groups.setdefault(self._scores.get(student.key, -1), []).append(student)
        scores = range(101) if self._order == "score" else range(100, -1, -1)
        return [each for score in list(scores) + [-1] for each in groups.get(score, [])]

    def _total(self, key: str) -> "panels.Cell":
        passes = self._passes[key]
        state = "passed" if passes == self._marked else "failed"
        text = f"{passes}/{self._marked}"
        return {"text": text, "state": state, "share": passes / max(self._marked, 1)}

    def _summary(self) -> str:
        size = ngettext("{count} student.", "{count} students.", len(self.students))
        most = max(self._next.values())
        hardest = [key for key in self._counted if self._next[key] == most][0]
        text = N_("The most common next step is “{check}”, for {n} of them.")
        lesson = _(text, check=title_of(self._game, hardest), n=most)
        return paragraph(size, lesson if most > 1 else "")


def opener(key: str) -> str:
    return "open-" + key


def name_field(key: str) -> str:
    return "name-of-" + key


def pencil(key: str) -> str:
    return "rename-" + key
