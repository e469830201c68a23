"""Who played a reviewed game, and why it was forfeited: in words, and in the review's address."""

import json
from binascii import hexlify, unhexlify

from engine.bots.forfeit import Forfeit, read_forfeit
from engine.documents import parse
from engine.names import clean_name
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.rules.match import Match

_MAX_NAME, _MAX_BYTES = 90, 4000


def introduction(names: "dict[str, str]", mover: str, forfeit: "Forfeit | None") -> str:
    if not names:
        return ""
    players = sentence(_("{x} (X) against {o} (O)", x=names["X"], o=names["O"]))
    if not forfeit:
        return players
    cause = _("{name} forfeited: {cause}", name=names[mover], cause=forfeit.cause())
    return paragraph(players, _("{clause}.", clause=cause))


def players_fragment(names: "dict[str, str]", forfeit: "Forfeit | None") -> str:
    """To follow the moves, where no host sees it. In hexadecimal, no repair of a link alters it."""
    if not (names or forfeit):
        return ""
    fault = [forfeit.kind, forfeit.detail, forfeit.line, ""] if forfeit else None
    text = json.dumps([names.get("X", ""), names.get("O", ""), fault])
    return "&players=" + hexlify(text.encode()).decode()


def read_players(address: "Address", match: "Match") -> "tuple[dict[str, str], Forfeit | None]":
    """A review goes on without them if they cannot be read."""
    try:
        text = unhexlify(address.fragment.get("players", "")).decode()
        x, o, fault = parse(text, _MAX_BYTES)
    except (ValueError, TypeError):
        return {}, None
    given = [(side, name) for side, name in (("X", x), ("O", o)) if isinstance(name, str)]
    names = {side: clean_name(name, _MAX_NAME) for side, name in given}
    forfeit = read_forfeit(fault) if fault and not match.result else None
    return {side: name for side, name in names.items() if name}, forfeit
