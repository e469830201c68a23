"""A link that holds an assignment: `#assignment=` and a code in base 32.

In every version a code is a digit of version, three of length, that many of body, and a checksum of
all those. So whatever follows it is ignored, and damage is not mistaken for a newer version.
"""

from engine.app.address import MAX_LENGTH
from engine.app.saves.fields import Fields
from engine.base32 import CHECK_DIGITS, bare, checksum, digits_of, number_of
from engine.bots.checks import checks_of
from engine.documents import BadDocument, NewerVersion
from engine.features.bots.assignment import Assignment, is_game, is_id
from engine.features.bots.effects import Deflate, Inflate
from engine.text import N_, _

NAME, SIGN = "assignment", "task"  # in the fragment, and in the query
VERSION = 1
_HEAD = 4
# The rest of an address is left for a language, and for what a platform adds.
MAX_BYTES = (MAX_LENGTH - 400) // 8 * 5
_MAX_EXPANDED = 250_000  # bytes, which holds the longest fields in any script
_FIELDS = ("id", "game", "checks", "solutions", "title", "instructions", "starter")
_SEPARATOR = "\x1e"
_CUT, _DAMAGED = N_("it is cut short, so copy all of it"), N_("it is damaged, so ask for it again")


async def packed(assignment: Assignment) -> "tuple[int, bytes]":
    """How many bytes it takes, and those bytes if they fit a link. Raises OSError."""
    fields = assignment.document()
    fields["solutions"] = "1" if assignment.shows_solutions else "0"
    text = _SEPARATOR.join([_plain(fields[name]) for name in _FIELDS])
    size, data = await Deflate(text, MAX_BYTES)
    return size, data


def write_link(data: bytes) -> str:
    """The address, to follow the page's URL. If the fragment is lost, the query tells."""
    data += bytes(-len(data) % 5)
    groups = [int.from_bytes(data[at : at + 5], "big") for at in range(0, len(data), 5)]
    body = "".join([digits_of(group, 8) for group in groups])
    code = digits_of(VERSION, 1) + digits_of(len(body), _HEAD - 1) + body
    return f"?screen=lab&view=bots&{SIGN}=1#{NAME}={code}{checksum(code)}"


async def read_link(code: str) -> Assignment:
    """From what follows `#assignment=`. Raises BadDocument."""
    body = _body(bare(code))
    groups = [_number(body[at : at + 8]) for at in range(0, len(body), 8)]
    data = await Inflate(b"".join([each.to_bytes(5, "big") for each in groups]), _MAX_EXPANDED + 1)
    if len(data) > _MAX_EXPANDED:
        raise BadDocument(_("it holds more than an assignment can"))
    try:
        texts = [_plain(text) for text in data.decode().split(_SEPARATOR)]
    except UnicodeError:
        texts = []
    fields = dict(zip(_FIELDS, texts))
    if len(texts) != len(_FIELDS) or not is_id(fields["id"]):
        raise BadDocument(_(_DAMAGED))
    if not is_game(fields["game"]):
        raise NewerVersion()
    assignment = Assignment(Fields(dict(fields, solutions=fields["solutions"] == "1")))
    if not set(fields["checks"].split()) <= set(checks_of(assignment.game)):
        raise NewerVersion()
    if assignment.objection():
        raise BadDocument(assignment.objection())
    return assignment


def _plain(text: str) -> str:
    """With the editor's line breaks, and nothing that would end a field or a text early."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace(_SEPARATOR, "").replace("\0", "").replace("\ufeff", "")


def _body(code: str) -> str:
    end = _HEAD + _number(code[1:_HEAD])
    if len(code) < end + CHECK_DIGITS:
        raise BadDocument(_(_CUT))
    if code[end : end + CHECK_DIGITS] != checksum(code[:end]):
        raise BadDocument(_(_DAMAGED))
    if _number(code[0]) > VERSION:
        raise NewerVersion()
    if _number(code[0]) != VERSION:
        raise BadDocument(_(_DAMAGED))
    return code[_HEAD:end]


def _number(digits: str) -> int:
    try:
        return number_of(digits)
    except ValueError:
        raise BadDocument(_(_DAMAGED)) from None
