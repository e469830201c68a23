"""The database records of a teacher's classes. docs/formats.md describes them.

A class's head is small, and its stamp changes with its roll, so it guards every write. Each hand-in
has a record for its code and one for its marks, under an id that new code never keeps.
"""

import json

from engine.bots.checks import BASICS, checks_of
from engine.documents import BadDocument, Format, is_whole
from engine.rules.catalog import UnknownGame, game_from_key
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from engine.players.records import Records
    from engine.rules.game import Game

MAX_CLASSES, MAX_STUDENTS, MAX_UNUSED = 24, 500, 200
MAX_NAME = 80
ID_DIGITS = 12
HEADS = [f"class/{slot}" for slot in range(MAX_CLASSES)]
_HEAD = Format("class", 10_000)
_ROLL = Format("roll", 5_000_000)
_CODE = Format("code", 5_000_000)
_MARKS = Format("marks", 5_000_000)


def roll_name(head: str) -> str:
    return head + "/roll"


def code_name(head: str, handin: str) -> str:
    return f"{head}/code/{handin}"


def marks_name(head: str, handin: str) -> str:
    return f"{head}/marks/{handin}"


class Head:
    """`left_out` has the keys of the checks that do not count, in whichever game."""

    def __init__(self, title: str, game: "Game", left_out: "list[str]") -> None:
        self.title, self.game, self.left_out = title, game, left_out
        self.size, self.stamp = 0, ""

    @property
    def counted(self) -> "list[str]":
        return [key for key in checks_of(self.game) if key in BASICS or key not in self.left_out]

    def title_in(self, name: str) -> str:
        """One with no title goes by the number of its record."""
        return self.title or _("Class {n}", n=HEADS.index(name) + 1)

    def record(self) -> str:
        fields = {"title": self.title, "game": self.game.key, "left_out": self.left_out}
        return json.dumps(dict(fields, version=_HEAD.version, size=self.size, stamp=self.stamp))


def read_head(record: object) -> Head:
    """Raises BadDocument, as all the readers here do."""
    document = _HEAD.read_record(record)
    title, game, stamp = _texts([document.get(name) for name in ("title", "game", "stamp")], 3)
    left_out, size = _texts(document.get("left_out")), document.get("size")
    if not is_whole(size, 0, MAX_STUDENTS):
        raise _damaged()
    try:
        head = Head(title, game_from_key(game), left_out)
    except UnknownGame:
        raise _damaged() from None
    head.size, head.stamp = size, stamp
    return head


class HandIn:
    """One that cannot be used has a `cause`, and no `id` or `digest`."""

    def __init__(self, id: str, digest: str, source: str, cause: str) -> None:
        self.id, self.digest, self.source, self.cause = id, digest, source, cause

    def row(self) -> "list[str]":
        return [self.id, self.digest, self.source, self.cause]


class Student:
    """Never changed in place. `given` is the name that the download gave, `number` is theirs on its
    platform if it has one, and `earlier` is the hand-in that this one replaced."""

    def __init__(
        self,
        key: str,
        name: str,
        given: str,
        number: str,
        handin: HandIn,
        earlier: "HandIn | None" = None,
    ) -> None:
        self.key, self.name, self.given, self.number = key, name, given, number
        self.handin, self.earlier = handin, earlier

    def named(self, name: str) -> "Student":
        return Student(self.key, name, self.given, self.number, self.handin, self.earlier)

    def with_handins(self, handin: HandIn, earlier: "HandIn | None") -> "Student":
        return Student(self.key, self.name, self.given, self.number, handin, earlier)

    def handins(self) -> "list[HandIn]":
        return [each for each in (self.handin, self.earlier) if each]

    def ids(self) -> "list[str]":
        return [each.id for each in self.handins() if each.id]

    def row(self) -> "list[str]":
        own = [self.key, self.name, self.given, self.number] + self.handin.row()
        return own + self.earlier.row() if self.earlier else own


class Roll:
    """`unused` has the path and the cause of each file that is nobody's hand-in."""

    def __init__(self, students: "list[Student]", unused: "list[list[str]]") -> None:
        self.students, self.unused = students, unused

    def record(self) -> str:
        students = [each.row() for each in self.students]
        return json.dumps({"version": _ROLL.version, "students": students, "unused": self.unused})


def read_roll(record: object) -> "Generator[None, None, Roll]":
    document = _ROLL.read_record(record)
    rows, unused, students = document.get("students"), document.get("unused"), []
    if not (isinstance(rows, list) and isinstance(unused, list) and len(rows) <= MAX_STUDENTS):
        raise _damaged()
    for row in rows:
        yield
        if len(_texts(row)) not in (8, 12) or not _is_id(row[0]):
            raise _damaged()
        handins = [_handin(row[first : first + 4]) for first in range(4, len(row), 4)]
        students.append(Student(row[0], row[1], row[2], row[3], *handins))
    if len({each.key for each in students}) < len(students):
        raise _damaged()
    return Roll(students, [_texts(each, 2) for each in unused[:MAX_UNUSED]])


def records_of(head: str, students: "list[Student]") -> "list[str]":
    """The names of their code and their marks."""
    ids = [each for student in students for each in student.ids()]
    return [name(head, each) for each in ids for name in (code_name, marks_name)]


def write_code(entry: str, files: "dict[str, str]") -> str:
    """The files are in Base64. It is stored as bytes, which stay out of the page's Python."""
    return json.dumps({"version": _CODE.version, "entry": entry, "files": files})


def read_code(text: "str | bytes") -> "tuple[str, dict[str, str]]":
    document = _CODE.read(text)
    entry, files = document.get("entry"), document.get("files")
    if not (isinstance(files, dict) and isinstance(entry, str) and entry in files):
        raise _damaged()
    _texts(list(files.values()))
    return entry, files


def write_marks(by_game: "dict[str, Any]") -> str:
    return json.dumps({"version": _MARKS.version, "games": by_game}, separators=(",", ":"))


def read_marks(record: object) -> "dict[str, Any]":
    """The data of `Marks`, by the game's key."""
    by_game = _MARKS.read_record(record).get("games")
    if not isinstance(by_game, dict):
        raise _damaged()
    return by_game


def check_record(name: str, records: "Records") -> "Generator[None, None, list[str]]":
    """Of a backup. Gives the names of those that belong to it, and raises BadDocument."""
    kind, record = name.split("/")[2:3], records.get(name)
    if not kind:
        read_head(record)
        return [roll_name(name)]
    if kind == ["roll"]:
        roll = yield from read_roll(record)
        names = records_of(name.rpartition("/")[0], roll.students)
        return [each for each in names if each in records]
    if kind == ["marks"]:
        read_marks(record)
    elif isinstance(record, bytes):
        read_code(record)
    else:
        raise _damaged()
    return []


def _handin(row: "list[str]") -> HandIn:
    if bool(row[0]) == bool(row[3]) or (row[0] and not _is_id(row[0])):
        raise _damaged()
    return HandIn(*row)


def _is_id(text: str) -> bool:
    return len(text) == ID_DIGITS and not text.strip("0123456789abcdef")


def _texts(row: "Any", length: int = 0) -> "list[str]":
    if not isinstance(row, list) or set(map(type, row)) - {str} or length not in (0, len(row)):
        raise _damaged()
    return row


def _damaged() -> BadDocument:
    return BadDocument(_("it is damaged"))
