"""What players pass by hand: a move, the way to a room, or an invite by codes and its reply."""

from engine.remote import OtherVersion, Refused
from engine.remote.codes import Bits, find_codes, signature_of, signed, write_code
from engine.remote.endpoint import Endpoint, unpack_endpoint
from engine.remote.report import Report, Round, known_game, side_of
from engine.remote.room import KEY_DIGITS, NAME_DIGITS
from engine.remote.series import own_series_from
from engine.rules.game import Game
from engine.text import _

TICKET_BITS = 15
_KEY_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-"
# After the game's key, so that a release with no openings refuses the link, and misreads nothing.
_WITH_OPENINGS, _OPENING_BITS = "-o", 3


class Play:
    name = "play"

    def __init__(self, report: Report, pair: str = "") -> None:
        self.report = report
        self.pair = pair  # of two who have a room, so that they can meet there later

    def code(self) -> str:
        bits = Bits()
        _pack_report(bits, self.report)
        _pack_hex(bits, self.pair)
        return _signed_code("a" if self.pair else "p", bits, self.report)


class Join:
    """It holds the game too, so that the two can play by link if they cannot connect."""

    name = "join"

    def __init__(self, report: Report, key: str) -> None:
        self.report = report
        self.key = key  # of the room's lobby

    def code(self) -> str:
        bits = Bits()
        _pack_report(bits, self.report)
        _pack_hex(bits, self.key)
        return _signed_code("j", bits, self.report)


class Invite:
    """It holds the game too, so that one invite serves for starting and for resuming."""

    name = "invite"

    def __init__(self, report: Report, ticket: int, internet: bool, endpoint: Endpoint) -> None:
        self.report = report
        self.ticket = ticket  # the reply repeats it, which tells an old reply from the right one
        self.internet = internet
        self.endpoint = endpoint

    def code(self) -> str:
        bits = Bits()
        _pack_report(bits, self.report)
        bits.put(self.ticket, TICKET_BITS)
        bits.put(int(self.internet), 1)
        self.endpoint.pack(bits)
        return _signed_code("n", bits, self.report)


class Reply:
    name = "reply"

    def __init__(self, ticket: int, endpoint: Endpoint) -> None:
        self.ticket = ticket
        self.endpoint = endpoint

    def code(self) -> str:
        bits = Bits(self.ticket, TICKET_BITS)
        self.endpoint.pack(bits)
        return write_code("r", bits)


TYPE_CHECKING = False
if TYPE_CHECKING:
    Link = Play | Join | Invite | Reply


def fragment(link: "Link") -> str:
    return f"#{link.name}={link.code()}"


def read_link(text: str) -> "Link":
    """What is in a link, a code, or a chat message around either. Raises Refused.

    A message may quote earlier ones, above or below: of one game's links, it gives the latest.
    """
    found = [(write_code(kind, bits), _unpack(kind, bits)) for kind, bits in find_codes(text)]
    code, latest = found[0]
    for other_code, link in found[1:]:
        if _follows(link, latest):
            code, latest = other_code, link
    if not isinstance(latest, Reply):
        latest.report.sender, latest.report.recipient = signature_of(code, text)
    return latest


def _signed_code(kind: str, bits: Bits, report: Report) -> str:
    return signed(write_code(kind, bits), report.sender, report.recipient)


def _follows(link: "Link", other: "Link") -> bool:
    if isinstance(link, Reply):
        return isinstance(other, Invite) and other.ticket == link.ticket
    if isinstance(other, Reply) or link.report.series_id != other.report.series_id:
        return False
    return own_series_from(link.report).progress > own_series_from(other.report).progress


def _unpack(kind: str, bits: Bits) -> "Link":
    link: "Link"
    if kind == "p":
        link = Play(_unpack_report(bits))
    elif kind == "a":
        link = Play(_unpack_report(bits), _unpack_hex(bits, NAME_DIGITS))
    elif kind == "j":
        link = Join(_unpack_report(bits), _unpack_hex(bits, KEY_DIGITS))
    elif kind == "n":
        report = _unpack_report(bits)
        link = Invite(report, bits.take(TICKET_BITS), bool(bits.take(1)), unpack_endpoint(bits))
    elif kind == "r":
        link = Reply(bits.take(TICKET_BITS), unpack_endpoint(bits))
    else:
        raise OtherVersion()
    bits.finish()
    return link


def _pack_hex(bits: Bits, digits: str) -> None:
    for digit in digits:
        bits.put(int(digit, 16), 4)


def _unpack_hex(bits: Bits, count: int) -> str:
    return "".join([f"{bits.take(4):x}" for _n in range(count)])


def _pack_report(bits: Bits, report: Report) -> None:
    _pack_hex(bits, report.series_id)
    bits.put(report.seat, 1)
    bits.put(report.number, 12)
    has_openings = any(played and played.opening for played in (report.current, report.previous))
    key = report.current.game.key + (_WITH_OPENINGS if has_openings else "")
    bits.put_list([_KEY_LETTERS.index(letter) for letter in key], 6)
    bits.put_list(list(report.name.encode()), 8)
    bits.put(int(report.previous is not None), 1)
    for played in (report.current, report.previous):
        if played:
            bits.put_list(list(played.moves), _cell_width(played.game))
            bits.put(int(bool(played.resigned)), 1)
            bits.put(len(played.opening), _OPENING_BITS if has_openings else 0)


def _unpack_report(bits: Bits) -> Report:
    series_id = _unpack_hex(bits, 8)
    seat, number = bits.take(1), bits.take(12)
    key = "".join(_KEY_LETTERS[n : n + 1] or "?" for n in bits.take_list(6))
    has_openings = key.endswith(_WITH_OPENINGS)
    game = known_game(key[: -len(_WITH_OPENINGS)] if has_openings else key)
    width = _OPENING_BITS if has_openings else 0
    try:
        name = bytes(bits.take_list(8)).decode()
    except UnicodeError:
        raise Refused(_("the name in it is not text")) from None
    has_previous = bits.take(1)
    current = _unpack_round(bits, game, side_of(seat, number), width)
    previous = _unpack_round(bits, game, side_of(seat, number + 1), width) if has_previous else None
    return Report(series_id, seat, number, current, previous, name)


def _unpack_round(bits: Bits, game: Game, sender: str, opening_width: int) -> Round:
    moves = bits.take_list(_cell_width(game))
    return Round(game, moves, sender if bits.take(1) else "", bits.take(opening_width))


def _cell_width(game: Game) -> int:
    return len(bin(game.size * game.size - 1)) - 2
