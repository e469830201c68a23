"""One student's hand-in: which file is the bot, and what comes with it."""

import contextlib
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.bots.forfeit import MAX_SOURCE
from engine.bots.strays import find_strays
from engine.handins.bots import (
    PROJECT_NAMES,
    bots_among,
    defines_move,
    looks_like_a_bot,
    no_code,
    why_not_python,
)
from engine.handins.header import Signature, signatures_in
from engine.handins.labels import is_common, is_for_a_helper, unnumbered, words_of
from engine.handins.own_files import own_files
from engine.handins.tree import File, Folder
from engine.text import _
from engine.work import finish

MAX_STUDENT_BYTES = 1_000_000  # the page holds a whole class
_DOCUMENTS = {".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".gdoc", ".ppt", ".pptx", ".ipynb"}
_DOCUMENTS |= {".png", ".jpg", ".jpeg", ".heic", ".gif", ".mp4", ".mov", ".webm", ".rar", ".7z"}
_DOCUMENTS |= {".html", ".java", ".js"}
_SET_ASIDE = {"old", "backup", "copy", "draft", "starter", "template", "example", "sample", "test"}


class Unused(NamedTuple):
    path: str
    name: str  # of a student who has nothing else to be marked on; otherwise ""
    cause: str
    id: str = ""  # that student's, on the platform


@dataclass
class HandIn:
    """With an entry it can be marked. Without one it has the cause."""

    name: str
    named_by: str  # header, moodle, canvas, classroom, folder or file
    source: str  # the entry's path, or else that of what cannot be used
    id: str = ""  # the student's, on the platform
    entry: str = ""
    files: dict[str, File] = field(default_factory=dict)
    has_bot: bool = False  # as far as can be told without running it
    cause: str = ""
    signatures: list[Signature] = field(default_factory=list)
    digest: bytes = b""  # of its files

    def read(self) -> dict[str, bytes]:
        """For `Code`. Raises OSError."""
        return {path: _runnable(file) for path, file in self.files.items()}


def _runnable(file: File) -> bytes:
    """As the editor would open it, if a word processor has left what Python refuses in it."""
    data = file.contents()
    if file.suffix == ".py" and len(data) <= 4 * MAX_SOURCE:
        with contextlib.suppress(UnicodeError):  # which is reported when it is run
            strays = finish(find_strays(data.decode()))
            if strays.refused():
                return finish(strays.mended(0, len(data))).encode()
    return data


def from_folder(handin: HandIn, folder: Folder) -> Iterator[HandIn | Unused]:
    """Fills it in from a folder that is all one student's, and says what was passed over.

    Raises OSError, or ValueError if the folder holds too much.
    """
    files = folder.files()
    scripts = [file for file in files if file.suffix == ".py"]
    refused = [each for each in [folder, *folder.walk()] if isinstance(each, Folder) and each.fault]
    if not scripts:
        yield _from_refused(handin, refused[0]) if refused else from_other(handin, files)
        return
    found = list(bots_among(scripts, folder)) or scripts
    entry = max(found, key=lambda file: _rank(file, folder))
    yield from (Unused(each.path, "", each.fault) for each in refused)
    others = [file for file in found if file is not entry and looks_like_a_bot(file)]
    others += [file for file in files if file.suffix == ".zip" or why_not_python(file)]
    yield from (passed_over(file.path, entry.path) for file in others)
    for file in set(files) - set(others):
        if file.suffix == ".py":
            yield from [stray(file.path)] if entry.parent not in file.parents else []
        elif not is_data(file) or entry.parent not in file.parents:
            yield Unused(file.path, "", why_unusable(file))
    yield from from_entry(handin, entry, has_own_folder=True)


def passed_over(path: str, instead: str) -> Unused:
    return Unused(path, "", _("the same student's {path} is used instead", path=instead))


def stray(path: str) -> Unused:
    return Unused(path, "", _("it has no move function, and no bot imports it"))


def _rank(file: File, folder: Folder) -> tuple[object, ...]:
    """Of a student's several bots, the one that was most likely meant is the highest."""
    parts = file.parts_from(folder)
    words = words_of(" ".join(parts))
    is_signed = any(each.is_own for each in signatures_in(file.contents()))
    name = unnumbered(file.stem).lower() + ".py"
    return (
        looks_like_a_bot(file) or name == PROJECT_NAMES[0],
        words.isdisjoint(_SET_ASIDE) and not is_for_a_helper(file.stem),
        is_signed,
        "final" in words,
        -len(parts),
        name in PROJECT_NAMES,
        defines_move(file),
        [int(number) for number in re.findall(r"\d{1,9}", "/".join(parts))],
    )


def from_entry(handin: HandIn, entry: File, has_own_folder: bool) -> Iterator[HandIn | Unused]:
    """Raises OSError."""
    handin.source, handin.signatures = entry.path, signatures_in(entry.contents())
    handin.has_bot = looks_like_a_bot(entry)
    try:
        handin.files = _files_that_fit(entry, has_own_folder)
    except ValueError as error:
        handin.cause = str(error)
        yield handin
        return
    handin.entry = entry.name
    digest = hashlib.sha256()
    for path, data in handin.read().items():
        digest.update(repr(("" if path == entry.name else path, data)).encode())
    handin.digest = digest.digest()
    left_out = set(filter(is_data, entry.parent.files() if has_own_folder else ()))
    left_out -= set(handin.files.values())
    if left_out:
        yield Unused(max(left_out, key=lambda file: (file.size, file.path)).path, "", _too_large())
    yield handin


def _files_that_fit(entry: File, has_own_folder: bool) -> dict[str, File]:
    try:
        return own_files(entry, has_own_folder, is_data, MAX_STUDENT_BYTES)
    except ValueError:
        return own_files(entry, False, lambda file: False, MAX_STUDENT_BYTES)


def _from_refused(handin: HandIn, folder: Folder) -> HandIn:
    handin.source, handin.cause = folder.path, folder.fault
    return handin


def from_other(handin: HandIn, files: list[File]) -> HandIn:
    """For a student who has handed in no Python."""
    handin.cause = no_code()
    if files:
        file = max(
            files, key=lambda f: (bool(why_not_python(f)), is_document(f), not is_common(f.stem))
        )
        handin.source, handin.cause = file.path, why_unusable(file)
        handin.digest = hashlib.sha256(file.contents()).digest()
        if file.suffix == ".txt":
            handin.signatures = signatures_in(file.contents())
    return handin


def _too_large() -> str:
    return _("a student's files can be {n} MB in all", n=MAX_STUDENT_BYTES / 10**6)


def why_unusable(file: File) -> str:
    if file.size >= MAX_STUDENT_BYTES and not is_document(file):
        return _too_large()
    return why_not_python(file) or _("it is not a .py file")


def is_document(node: object) -> bool:
    return isinstance(node, File) and node.suffix in _DOCUMENTS


def is_data(file: File) -> bool:
    """Whether a bot might read it. The rest could be large, or a classmate's hand-in."""
    return not (is_document(file) or file.suffix == ".zip" or why_not_python(file))
