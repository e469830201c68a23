"""A Python file's coding line."""

import re

_CODING = re.compile("^[:=][ \t]*([A-Za-z0-9_.-]+)")
_LONGEST_CODING = 60  # MicroPython's `re` runs out of stack on a long match


def declaring_utf8(source: str) -> str:
    """For code that will be written as UTF-8, which any other coding line would have misread."""
    end, coding = _coding(source)
    if not coding or coding.lower() in ("utf-8", "utf8"):
        return source
    return source[: end - len(coding)] + "utf-8" + source[end:]


def coding_lines(source: str) -> int:
    """How many lines come up to and with its coding line, or 0 if it has none."""
    end, coding = _coding(source)
    return source[:end].count("\n") + 1 if coding else 0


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
