"""The name=value pairs of a page address. MicroPython has no urllib."""

MAX_ADDRESS_LENGTH = 8000
_HEX = b"0123456789abcdefABCDEF"


def parse_pairs(text: str) -> "dict[str, str]":
    """The pairs of a query or fragment, names in lower case. The first of a repeated name wins."""
    pairs: "dict[str, str]" = {}
    for part in text[:MAX_ADDRESS_LENGTH].lstrip("?#").split("&"):
        name, _, value = part.partition("=")
        if name:
            pairs.setdefault(_unquote(name).lower(), _unquote(value))
    return pairs


def _unquote(text: str) -> str:
    try:
        pieces = text.replace("+", " ").encode().split(b"%")
        for index in range(1, len(pieces)):
            digits, rest = pieces[index][:2], pieces[index][2:]
            is_escape = len(digits) == 2 and not digits.strip(_HEX)
            start = bytes([int(digits.decode(), 16)]) if is_escape else b"%" + digits
            pieces[index] = start + rest
        return b"".join(pieces).decode()
    except UnicodeError:
        return text
