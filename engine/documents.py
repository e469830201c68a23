"""The one reader of JSON from outside: saves, files and peers.

MicroPython's own reader accepts some malformed text, leaves escaped emoji in halves, and has no
limit on nesting. This one is strict, bounded, and the same on every interpreter.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeGuard

MAX_DEPTH = 24
_MAX_NUMBER_LENGTH = 48
_SPACE = b" \t\r\n"
_NUMBER_BYTES = tuple(b"+-.0123456789eE")
_WORDS = ((b"true", True), (b"false", False), (b"null", None))
_ESCAPES = dict(zip(b'"\\/bfnrt', '"\\/\b\f\n\r\t'))
_QUOTE, _COMMA, _COLON, _OPEN_LIST, _CLOSE_LIST, _OPEN_MAP, _CLOSE_MAP = b'",:[]{}'


class BadDocument(ValueError):
    """Text or data that cannot be used. The message names the cause."""


def is_whole(value: object, low: int, high: int) -> "TypeGuard[int]":
    """Whether `value` is an int, and not a bool, from `low` to `high` inclusive."""
    return type(value) is int and low <= value <= high


def is_number(value: object, low: float, high: float) -> "TypeGuard[float]":
    """Whether `value` is an int or float in range, which NaN never is."""
    return isinstance(value, (int, float)) and type(value) is not bool and low <= value <= high


def size_text(byte_count: int) -> str:
    if byte_count >= 1_000_000:
        return f"{byte_count // 1_000_000} MB"
    return f"{byte_count // 1000} KB" if byte_count >= 1000 else f"{byte_count} bytes"


def too_large(max_bytes: int) -> BadDocument:
    return BadDocument(f"it is larger than the limit of {size_text(max_bytes)}")


def read_file(data: bytes, max_bytes: int) -> "Any":
    """The value in a JSON file, saved as UTF-8 or UTF-16, with or without a byte-order mark."""
    _check_size(data, max_bytes)
    return parse(decode(data), max_bytes)


def decode(data: bytes) -> str:
    start = data[:2]
    try:
        if start == b"\xff\xfe" or start[1:] == b"\0":
            text = _from_utf16(data, low=0)
        elif start == b"\xfe\xff" or start[:1] == b"\0":
            text = _from_utf16(data, low=1)
        else:
            text = data.decode()
    except UnicodeError:
        raise BadDocument("it is not text in UTF-8 or UTF-16") from None
    return text[1:] if text.startswith("\ufeff") else text


def parse(text: str, max_bytes: int) -> "Any":
    """The value in JSON text. Raises BadDocument with the line and the cause."""
    value, problem = salvage(text, max_bytes)
    if problem:
        raise BadDocument(problem)
    return value


def salvage(text: str, max_bytes: int) -> "tuple[Any, str]":
    """Every complete value that comes before the first fault, and that fault ('' if none)."""
    holder: "list[Any]" = []
    problem = ""
    try:
        data = text.encode()
        _check_size(data, max_bytes)
        _Reader(data).read_document(holder)
    except BadDocument as error:
        problem = str(error)
    except UnicodeError:
        problem = "it holds a broken character"
    return (holder[0] if holder else None), problem


def _check_size(data: bytes, max_bytes: int) -> None:
    if len(data) > max_bytes:
        raise too_large(max_bytes)


def _from_utf16(data: bytes, low: int) -> str:
    if len(data) % 2:
        raise UnicodeError
    return _join_units([data[i + low] | data[i + 1 - low] << 8 for i in range(0, len(data), 2)])


def _join_units(units: "list[int]") -> str:
    """Text from UTF-16 code units. Half a surrogate pair becomes the replacement character."""
    points: "list[int]" = []
    for unit in units:
        if 0xDC00 <= unit < 0xE000 and points and 0xD800 <= points[-1] < 0xDC00:
            points[-1] = 0x10000 + (points[-1] - 0xD800 << 10) + unit - 0xDC00
        else:
            points.append(unit)
    return "".join("\ufffd" if 0xD800 <= point < 0xE000 else chr(point) for point in points)


def _is_json_number(token: str) -> bool:
    mantissa, has_exponent, exponent = token.lower().partition("e")
    whole, has_point, fraction = mantissa.partition(".")
    whole = whole[1:] if whole[:1] == "-" else whole
    exponent = exponent[1:] if exponent[:1] in ("+", "-") else exponent
    return (
        whole.isdigit()
        and (whole == "0" or whole[0] != "0")
        and (not has_point or fraction.isdigit())
        and (not has_exponent or exponent.isdigit())
    )


class _Reader:
    """Reads bytes, because MicroPython takes linear time to index a string.

    A list or map joins its parent before it is filled, so a fault leaves what came before it.
    """

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def read_document(self, holder: "list[Any]") -> None:
        if not self.data.strip(_SPACE):
            raise BadDocument("it is empty")
        self._read_into(holder, None, 0)
        if self.data[self.at :].strip(_SPACE):
            raise self._fault("more text follows the end")

    def _fault(self, cause: str) -> BadDocument:
        line = self.data[: self.at].count(b"\n") + 1
        return BadDocument(f"it is not valid JSON: {cause} on line {line}")

    def _peek(self) -> int:
        while self.at < len(self.data):
            byte = self.data[self.at]
            if byte not in (32, 10, 13, 9):
                return byte
            self.at += 1
        raise self._fault("it is cut off")

    def _take(self, byte: int) -> bool:
        found = self._peek() == byte
        self.at += found
        return found

    def _expect(self, byte: int) -> None:
        if not self._take(byte):
            raise self._fault(f"expected {chr(byte)}")

    def _read_into(self, parent: "Any", key: "str | None", depth: int) -> None:
        is_map = self._take(_OPEN_MAP)
        is_list = not is_map and self._take(_OPEN_LIST)
        value: "Any" = {} if is_map else [] if is_list else self._scalar(depth)
        if key is None:
            parent.append(value)
        else:
            parent[key] = value
        if not (is_map or is_list):
            return
        if depth >= MAX_DEPTH:
            raise BadDocument(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
        closer = _CLOSE_MAP if is_map else _CLOSE_LIST
        while not self._take(closer):
            if value:
                self._expect(_COMMA)
            name = None
            if is_map:
                name = self._string()
                self._expect(_COLON)
            self._read_into(value, name, depth + 1)

    def _scalar(self, depth: int) -> "Any":
        if self._peek() == _QUOTE:
            return self._string()
        data, start = self.data, self.at
        end = start
        while end < len(data) and data[end] in _NUMBER_BYTES:
            end += 1
        token = data[start:end].decode()
        if len(token) <= _MAX_NUMBER_LENGTH and _is_json_number(token):
            if depth and end == len(data):
                raise self._fault("it is cut off")  # and perhaps in the middle of this number
            self.at = end
            return int(token) if token.lstrip("-").isdigit() else float(token)
        for word, meaning in _WORDS:
            if data.startswith(word, start):
                self.at += len(word)
                return meaning
        for word in (b"NaN", b"Infinity", b"-Infinity"):
            if data.startswith(word, start):
                raise self._fault(f"{word.decode()} stands where a finite number should")
        raise self._fault("expected a value")

    def _string(self) -> str:
        self._expect(_QUOTE)
        parts = []
        quote = -1
        while True:
            if quote < self.at:
                quote = self.data.find(b'"', self.at)
            if quote < 0:
                raise self._fault("it is cut off")
            escape = self.data.find(b"\\", self.at, quote)
            plain = self.data[self.at : quote if escape < 0 else escape]
            if plain and min(plain) < 32:
                raise self._fault("a control character is inside a string")
            parts.append(plain.decode())
            if escape < 0:
                self.at = quote + 1
                return "".join(parts)
            self.at = escape
            parts.append(self._escape())

    def _escape(self) -> str:
        letter = self.data[self.at + 1]
        if letter in _ESCAPES:
            self.at += 2
            return _ESCAPES[letter]
        units = []
        while self.data.startswith(b"\\u", self.at):
            digits = self.data[self.at + 2 : self.at + 6]
            if len(digits) != 4 or digits.strip(b"0123456789abcdefABCDEF"):
                break
            units.append(int(digits.decode(), 16))
            self.at += 6
        if not units:
            raise self._fault("a string has a bad escape")
        return _join_units(units)
