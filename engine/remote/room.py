"""How one link leads two people, and only two, to the same room.

The host makes up a secret, and the link holds its hash: the key to a lobby. There the first guest
to knock is told the secret, which is the key to the room where the two of them play. Nobody else
with the link can follow them, or pass for the host.
"""

import json
from hashlib import sha256

from engine.documents import BadDocument, Format
from engine.remote import Refused
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeGuard

    from engine.documents import Document

KEY_DIGITS = 40  # hexadecimal: a room's name, and then its password
NAME_DIGITS = 16
_MESSAGE = Format("lobby", 200)


def key_of(secret: str) -> str:
    return sha256(secret.encode()).digest().hex()[:KEY_DIGITS]


def name_of(key: str) -> str:
    return key[:NAME_DIGITS]


def password_of(key: str) -> str:
    return key[NAME_DIGITS:]


def pair_of(token: str) -> str:
    """What links between a host and the guest with that token carry. It cannot be knocked with."""
    return name_of(key_of(token))


def is_hex(value: object, digits: int = KEY_DIGITS) -> "TypeGuard[str]":
    return isinstance(value, str) and len(value) == digits and not value.strip("0123456789abcdef")


def write_knock(token: str, own_invite: str) -> str:
    """The `token` tells this guest from the next. `own_invite` names a room of theirs, if any."""
    return json.dumps({"version": _MESSAGE.version, "token": token, "invite": own_invite})


def read_knock(text: object) -> "tuple[str, str]":
    """Raises Refused."""
    message = _read(text)
    token, own_invite = message.get("token"), message.get("invite")
    if not is_hex(token):
        raise Refused(_("it is malformed"))
    return token, own_invite if is_hex(own_invite, NAME_DIGITS) else ""


def write_answer(secret: str, has_crossed: bool) -> str:
    """With no `secret`, the seat is taken. Two invites cross if each has joined the other's."""
    return json.dumps({"version": _MESSAGE.version, "secret": secret, "crossed": has_crossed})


def read_answer(text: object, key: str) -> "tuple[str, bool]":
    """Raises Refused."""
    message = _read(text)
    secret = message.get("secret")
    if secret != "" and not (is_hex(secret) and key_of(secret) == key):
        raise Refused(_("it is malformed"))
    return secret or "", message.get("crossed") is True


def _read(text: object) -> "Document":
    try:
        return _MESSAGE.read(text[: _MESSAGE.max_bytes + 1] if isinstance(text, str) else "")
    except BadDocument as error:
        raise Refused(str(error)) from None
