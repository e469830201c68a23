"""The names that a file gives for its author, near its top."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from engine.names import clean_name

MAX_NAME_LENGTH = 80
_LINES = 30
_OWN = (
    r"(?:(?:student|pupil)(?:'?s)? |(?:full|your|my) )?name|student|pupil|submitted by"
    r"|nombre(?: completo| y apellidos?| del? (?:la )?(?:alumn[oa]|estudiante))?|alumn[oa]"
    r"|estudiante|vor- und nachname|schüler(?:in)?|studentin|(?:学生)?姓名|名字|学生|學生"
    r"|ال[اإ]سم(?: الكامل)?|[اإ]سم(?: الطالبة?)?|الطالبة?"
)
_AUTHOR = r"authors?|autora?|autorin|verfasser(?:in)?|(?:written |made |created )?by|作者|المؤلف"
_LABELLED = re.compile(
    rf"(?:(?P<own>{_OWN})|{_AUTHOR})\s*(?:[:：]|\s[-–]\s)(?P<name>.*)",
    re.IGNORECASE,
)
_DUNDER = re.compile(r"""__author__\s*=\s*[ru]?(["'])(.*?)\1""")
_QUOTES = re.compile(r"\"\"\"|'''")
# What follows a name on its line: an address, or the form's next blank.
_AFTER = re.compile(
    r"\s<[^<>\s]+@[^<>\s]+>|[\s,;|]+(?:date|class|period|id|fecha|datum|klasse|学号|班级)\s*[:：]",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(
    r"[\W_]*|[\[<{(]+[\w\s',/-]*[\]>})]+|x{3,}|todo\b.*|tbd|n/a|unknown|.*\.py"
    r"|(?:(?:first|last|full|student|sur) ?|name ?|[,/] ?)+|nombre(?: y)?(?: apellidos?)?"
    r"|vorname,? nachname|姓名|الاسم"
    r"|.*\b(?:your (?:\w+ )?name|name (?:goes )?here|[ts]u nombre|nombre aquí"
    r"|(?:dein|ihr)(?:en)? namen?|name hier|اسمك)\b.*"
    r"|.*[你您]的(?:姓名|名字).*|请.*(?:姓名|名字).*",
    re.IGNORECASE,
)


class Signature(NamedTuple):
    name: str
    is_own: bool  # it says "Name" or "Student", and not "Author", as a teacher's starter might


def signatures_in(data: bytes) -> list[Signature]:
    """The likeliest to be the student's first."""
    found = []
    for line in _remarks(data):
        if dunder := _DUNDER.match(line):
            found.append(Signature(_name_in(dunder[2]), False))
        elif labelled := _LABELLED.match(line.replace("@author ", "author:").lstrip("@")):
            name = _name_in(labelled["name"])
            found.append(Signature(name, bool(labelled["own"])))
    return sorted((each for each in found if each.name), key=lambda each: not each.is_own)


def tidy_name(text: str) -> str:
    return clean_name(" ".join(unicodedata.normalize("NFC", text).split()), MAX_NAME_LENGTH)


def _name_in(text: str) -> str:
    name = tidy_name(_AFTER.split(text)[0]).strip("_ ")
    name = re.sub(r"\s+[#*]+$", "", name)  # the side of a box drawn round the header
    return "" if _PLACEHOLDER.fullmatch(name) else name


def _remarks(data: bytes) -> Iterator[str]:
    """Comments and docstrings, up to the first function. The file need not be valid Python."""
    is_in_docstring = False
    for raw in data[:20_000].splitlines()[:_LINES]:
        try:
            line = raw.decode()
        except UnicodeError:  # it will not run, but its marks should still be under the right name
            line = raw.decode("cp1252", errors="replace")
        line = clean_name(" ".join(line.split()), 300)
        if not is_in_docstring and line.startswith(("def ", "class ")):
            return
        if not is_in_docstring and line.startswith(("#", "＃", "__author__")):
            yield line.lstrip("#＃*- ")
            continue
        quotes = len(_QUOTES.findall(line))
        if is_in_docstring or _QUOTES.match(line):
            yield _QUOTES.sub("", line).lstrip("#*-: ")
        is_in_docstring ^= quotes % 2 == 1
