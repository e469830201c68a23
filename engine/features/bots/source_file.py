"""A bot's .py file: reading it as Python would, and writing it so that Python reads it rightly."""

import re

from engine.app.effects import ReadText
from engine.bots.forfeit import MAX_SOURCE
from engine.text import _

_MAX_BYTES = 4 * MAX_SOURCE
_ANY_BYTES = "windows-1252"  # in a browser it has a character for every byte
_BYTE_ORDER_MARKS = {"ï»¿": "utf-8", "ÿþ": "utf-16le", "þÿ": "utf-16be"}
_CODING = re.compile("^[:=][ \t]*([A-Za-z0-9_.-]+)")
_LONGEST_CODING = 60  # MicroPython's `re` runs out of stack on a long match

# The browser's name for each encoding that it reads as Python does, by Python's names for it
# without their punctuation.
_ENCODINGS = {"utf8": "utf-8", "u8": "utf-8", "cp65001": "utf-8", "cp866": "ibm866"}
_ENCODINGS.update({"koi8r": "koi8-r", "macroman": "macintosh", "cp874": "windows-874"})
_ENCODINGS.update({"gbk": "gbk", "cp936": "gbk", "gb2312": "gbk", "eucjp": "euc-jp"})
_ENCODINGS.update({"cp932": "shift_jis", "shiftjis": "shift_jis", "sjis": "shift_jis"})
_ENCODINGS.update({"cp949": "euc-kr", "euckr": "euc-kr", "latin9": "iso-8859-15"})
_ENCODINGS.update({"latin1": _ANY_BYTES, "iso88591": _ANY_BYTES, "latin2": "iso-8859-2"})
_ENCODINGS.update({"ascii": _ANY_BYTES, "usascii": _ANY_BYTES})
_ENCODINGS.update({f"cp{n}": f"windows-{n}" for n in range(1250, 1259)})
_ENCODINGS.update({f"windows{n}": f"windows-{n}" for n in range(1250, 1259)})
_ENCODINGS.update({f"iso8859{n}": f"iso-8859-{n}" for n in (2, 3, 4, 5, 6, 7, 8, 10, 13, 15, 16)})

# What a browser gives for bytes that Python reads as something else, or not at all.
_CONTROLS = "".join([chr(code) for code in range(0x80, 0xA0)])
_BEYOND_LATIN_1 = "€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_BEYOND_ASCII = _BEYOND_LATIN_1 + "".join([chr(code) for code in range(0xA0, 0x100)])
_MISREAD = {"latin1": _BEYOND_LATIN_1, "iso88591": _BEYOND_LATIN_1, "gb2312": "·—"}
_MISREAD.update(dict.fromkeys(("ascii", "usascii"), _BEYOND_ASCII))
_MISREAD.update(dict.fromkeys(("shiftjis", "sjis", "eucjp"), "～∥－￠￡￢"))


async def read_source(file: object) -> "tuple[str, str]":
    """The name and the code of a file that the player picked. Raises ValueError."""
    name, raw = await ReadText(file, _MAX_BYTES, _ANY_BYTES)
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS.items() if raw.startswith(mark)]
    if "\0" in raw and not marked:
        raise ValueError(_("it is not text"))
    coding = marked[0] if marked else _coding(_with_plain_newlines(raw))[1] or "UTF-8"
    key = _key(coding)
    encoding = marked[0] if marked else _ENCODINGS.get(key)
    if not encoding:
        raise ValueError(
            _(
                "the page cannot read {coding}, so save it as UTF-8 with no coding line",
                coding=coding,
            )
        )
    _name, text = await ReadText(file, _MAX_BYTES, encoding)
    misread = "" if encoding.startswith("utf") else _CONTROLS + _MISREAD.get(key, "")
    if text is None or any(character in text for character in misread):
        raise ValueError(
            _(
                "some of it is not {coding}, so save it as UTF-8 with no coding line",
                coding=coding,
            )
        )
    source = declaring_utf8(_with_plain_newlines(text))
    if "\0" in source:
        raise ValueError(_("it is not text"))
    if len(source) > MAX_SOURCE:
        raise ValueError(_("it is longer than {n} characters", n=MAX_SOURCE))
    return name, source


def declaring_utf8(source: str) -> str:
    """For code that will be written as UTF-8, which any other coding line would have misread."""
    end, coding = _coding(source)
    if not coding or coding.lower() in ("utf-8", "utf8"):
        return source
    return source[: end - len(coding)] + "utf-8" + source[end:]


def _coding(source: str) -> "tuple[int, str]":
    """The encoding that a comment in the first two lines names, after where that name ends."""
    start = 0
    for line in source.split("\n", 2)[:2]:
        if line.lstrip(" \t\f")[:1] not in ("#", ""):
            break
        before, *others = line.split("coding")
        end = start + len(before)
        for after in others:
            end += len("coding")
            found = _CODING.match(after[:_LONGEST_CODING])
            if found:
                return end + len(found.group(0)), found.group(1)
            end += len(after)
        start += len(line) + 1
    return 0, ""


def _key(coding: str) -> str:
    name = coding.lower().replace("_", "-")
    for family in ("utf-8", "latin-1", "iso-8859-1"):
        if name.startswith(family + "-"):  # as in Emacs's utf-8-unix
            name = family
    return name.replace("-", "")


def _with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
