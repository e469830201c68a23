"""Numbers as letters and digits, which chat apps leave alone: Douglas Crockford's base 32."""

from binascii import crc32

DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
CHECK_DIGITS = 4


def digits_of(number: int, length: int) -> str:
    return "".join(DIGITS[number >> 5 * place & 31] for place in range(length - 1, -1, -1))


def number_of(digits: str) -> int:
    """Raises ValueError."""
    number = 0
    for digit in digits:
        number = number << 5 | DIGITS.index(digit)
    return number


def checksum(text: str) -> str:
    return digits_of(crc32(text.encode()), CHECK_DIGITS)


def bare(text: str) -> str:
    """Without whatever wrapping or quoting it has added."""
    text = text.lower()
    for escaped_space in ("%20", "%0a", "%0d"):
        text = text.replace(escaped_space, "")
    return "".join(letter for letter in text if "0" <= letter <= "9" or "a" <= letter <= "z")
