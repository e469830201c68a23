"""Bits as text that survives a chat app: letters and digits only, with a length and a checksum.

A code is `ttt`, the version, a letter for its kind, two digits of length, the bits, and four
digits of checksum. So it can be found among other words, however it was wrapped or quoted.

Before it may stand the sender's id, the start of the recipient's, and a checksum of all three.
They come first so that a link which is cut short cannot lose them and still open.
"""

from engine.base32 import CHECK_DIGITS, DIGITS, bare, checksum, digits_of, number_of
from engine.remote import VERSION, OtherVersion, Refused
from engine.text import N_, _

MAX_TEXT_LENGTH = 4000
SENDER_DIGITS, RECIPIENT_DIGITS = 10, 5  # hexadecimal
_MARK = "ttt"
_HEAD, _SENDER, _RECIPIENT = 7, 8, 4
_DAMAGED = N_("it is damaged, so ask for it again")


class Bits:
    """A queue of bits: `put` adds a number at the end, and `take` removes one from the front."""

    def __init__(self, value: int = 0, count: int = 0) -> None:
        self.value = value
        self.count = count

    def put(self, number: int, width: int) -> None:
        self.value = self.value << width | number
        self.count += width

    def take(self, width: int) -> int:
        if width > self.count:
            raise Refused(_(_DAMAGED))
        self.count -= width
        number = self.value >> self.count
        self.value -= number << self.count
        return number

    def put_list(self, numbers: "list[int]", width: int) -> None:
        """At most 255 numbers."""
        self.put(len(numbers), 8)
        for number in numbers:
            self.put(number, width)

    def take_list(self, width: int) -> "list[int]":
        return [self.take(width) for _n in range(self.take(8))]

    def finish(self) -> None:
        """Checks that only the padding of the last digit is left."""
        if self.value or self.count >= 5:
            raise Refused(_(_DAMAGED))


def write_code(kind: str, bits: Bits) -> str:
    length = (bits.count + 4) // 5
    body = digits_of(bits.value << (5 * length - bits.count), length)
    text = _MARK + str(VERSION) + kind + digits_of(length, 2) + body
    return text + checksum(text)


def signed(code: str, sender: str, recipient: str) -> str:
    if not sender:
        return code
    digits = digits_of(int(sender, 16), _SENDER)
    if recipient:
        digits += digits_of(int(recipient, 16), _RECIPIENT)
    return digits + checksum(digits + code) + code


def signature_of(code: str, text: str) -> "tuple[str, str]":
    """The sender and the recipient that stand before that code in `text`, if sound ones do."""
    before = bare(text).partition(code)[0]
    for length in (_SENDER + _RECIPIENT, _SENDER):
        digits = before[-length - CHECK_DIGITS : -CHECK_DIGITS]
        is_sound = len(digits) == length and before[-CHECK_DIGITS:] == checksum(digits + code)
        if is_sound and not digits.strip(DIGITS):
            recipient = f"{_number(digits[_SENDER:]):05x}" if length > _SENDER else ""
            return f"{_number(digits[:_SENDER]):010x}", recipient
    return "", ""


def find_codes(text: str) -> "list[tuple[str, Bits]]":
    """The kind and the bits of each sound code in `text`. Raises Refused if there is none."""
    if len(text) > MAX_TEXT_LENGTH:
        raise Refused(_("it is longer than the limit of {n} characters", n=MAX_TEXT_LENGTH))
    text = bare(text)
    found, refusal = [], Refused(_("it holds no link or code of this game"))
    ours_seen = False
    start = text.find(_MARK)
    while start >= 0:
        version = text[start + 3 : start + 4]
        if version == str(VERSION):
            try:
                found.append(_read(text[start:]))
            except Refused as error:
                if not ours_seen:  # a later mark may be chance, inside this code
                    refusal, ours_seen = error, True
        elif version.isdigit() and not ours_seen:
            refusal = OtherVersion()
        start = text.find(_MARK, start + 1)
    if not found:
        raise refusal
    return found


def _read(text: str) -> "tuple[str, Bits]":
    end = _HEAD + _number(text[_HEAD - 2 : _HEAD])
    if len(text) < end + CHECK_DIGITS:
        raise Refused(_("it is cut short, so copy all of it"))
    if text[end : end + CHECK_DIGITS] != checksum(text[:end]):
        raise Refused(_(_DAMAGED))
    return text[4], Bits(_number(text[_HEAD:end]), 5 * (end - _HEAD))


def _number(digits: str) -> int:
    try:
        return number_of(digits)
    except ValueError:
        raise Refused(_(_DAMAGED)) from None
