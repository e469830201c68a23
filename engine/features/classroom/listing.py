"""One of a student's files, to be read."""

from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.client import Code
    from engine.bots.forfeit import Forfeit
    from engine.features.classroom import panels

_MOST_BYTES, _MOST_LINES = 60_000, 1500  # more would hold up the page
_MOST_MISREAD = 8000
_UTF8_MARK = b"\xef\xbb\xbf"


def _blamed_line(code: "Code", path: str, forfeit: "Forfeit | None") -> int:
    """A forfeit's own line is the entry's. Its detail ends with any in another file."""
    if not forfeit or path == code.entry:
        return forfeit.line if forfeit else 0
    name, _colon, digits = forfeit.detail.rstrip(")").rpartition("(")[2].rpartition(":")
    is_here = (
        ("/" + path).endswith("/" + name) and 0 < len(digits) < 7 and not digits.strip("0123456789")
    )
    return int(digits) if is_here else 0


def listing_of(code: "Code", path: str, forfeit: "Forfeit | None") -> "panels.Listing":
    data, note = code.files[path], ""
    data = data[len(_UTF8_MARK) :] if data.startswith(_UTF8_MARK) else data
    lines = _with_plain_ends(data[:_MOST_BYTES]).split(b"\n")
    if b"\0" in data[:_MOST_BYTES]:
        lines, note = [], _("This file is not text.")
    elif len(data) > _MOST_BYTES or len(lines) > _MOST_LINES:
        lines, note = lines[:-1][:_MOST_LINES] or lines, _("Only the start of this file is shown.")
    elif not lines[-1]:
        lines.pop()
    line = _blamed_line(code, path, forfeit)
    line = line if line <= len(lines) else 0
    return {
        "files": [{"value": each, "label": each} for each in _paths(code)],
        "path": path,
        "numbers": "\n".join([str(n + 1) for n in range(len(lines))]),
        "text": "\n".join([_text_of(each) for each in lines]),
        "line": line,
        "blame": _("Line {n} is to blame", n=line) if line else "",
        "note": note,
    }


def _paths(code: "Code") -> "list[str]":
    return [code.entry] + sorted([path for path in code.files if path != code.entry])


def _with_plain_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _text_of(line: bytes) -> str:
    """The page knows only UTF-8. In any other encoding, the code itself can still be read."""
    try:
        return line.decode()
    except UnicodeError:
        return "".join([chr(byte) if byte < 128 else "\ufffd" for byte in line[:_MOST_MISREAD]])
