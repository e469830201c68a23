"""A whole number, as people type it."""

from engine.rules.records import DIGITS, plain
from engine.text import number

_MAX_LENGTH = 20
# Devanagari to Malayalam, Thai, Lao, Tibetan, Myanmar and Khmer. `plain` knows the others.
_ZEROS = list(range(0x966, 0xD67, 0x80)) + [0xE50, 0xED0, 0xF20, 0x1040, 0x17E0]
_DECIMAL_MARKS = (".", ",", "\u066b")
_GROUP_MARKS = (" ", "'", "’", "\u066c")


def whole_number(text: str) -> "int | None":
    """None if it is not one, or could be read in two ways."""
    text = _in_ascii(text[: 4 * _MAX_LENGTH]).strip()
    digits = "".join([letter for letter in text if letter in DIGITS])
    marks = {letter for letter in text if letter not in DIGITS}
    if not digits or len(marks) > 1 or len(text) > _MAX_LENGTH:
        return None
    if not marks:
        return int(digits)
    mark = marks.pop()
    parts = text.split(mark)
    is_grouped = 0 < len(parts[0]) <= 3 and all(len(part) == 3 for part in parts[1:])
    if is_grouped and mark != "\u066b":
        # 1,000 and 1.000 are each a thousand in some languages, and one in the others.
        is_usual = _in_ascii(number(1_000_000, 0))[1] == mark
        is_clear = mark in _GROUP_MARKS or (mark in _DECIMAL_MARKS and (is_usual or len(parts) > 2))
        return int(digits) if is_clear else None
    if mark in _DECIMAL_MARKS and len(parts) == 2 and parts[0] and not parts[1].strip("0"):
        return int(parts[0])
    return None


def _in_ascii(text: str) -> str:
    def usual(letter: str) -> str:
        values = [ord(letter) - zero for zero in _ZEROS if 0 <= ord(letter) - zero <= 9]
        return str(values[0]) if values else letter

    return "".join([usual(letter) for letter in plain(text)])
