"""How to reach a browser: the few fields of a session description that differ between two.

The peer's text never reaches the browser. Its fields travel as numbers, and the description is
written afresh from them, so it can only ever describe one data channel.
"""

from engine.remote import Refused
from engine.remote.codes import Bits
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    Candidate = tuple[int, int, int, int]  # route, form of address, address, port

ROUTES = ("host", "srflx", "relay")  # direct, as a STUN server saw it, through a TURN server
MAX_CANDIDATES = 8
_IPV4, _IPV6, _LOCAL_NAME = range(3)
_ADDRESS_WIDTHS = (32, 128, 128)
_ROUTE_PREFERENCES = (126, 100, 0)
_ICE_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_UNUSABLE = N_("its connection details are not usable")


class Endpoint:
    def __init__(
        self, user: str, password: str, fingerprint: int, candidates: "list[Candidate]"
    ) -> None:
        if not (
            4 <= len(user) <= 64
            and 22 <= len(password) <= 64
            and not (user + password).strip(_ICE_LETTERS)
            and 0 < len(candidates) <= MAX_CANDIDATES
            and all(
                route < len(ROUTES) and 0 < port < 65536 for route, _form, _at, port in candidates
            )
        ):
            raise Refused(_(_UNUSABLE))
        self.user = user
        self.password = password
        self.fingerprint = fingerprint  # SHA-256 of the browser's certificate
        self.candidates = candidates

    def has_route(self, route: str) -> bool:
        return any(ROUTES[candidate[0]] == route for candidate in self.candidates)

    def candidate_lines(self, attempt: int = 0) -> "list[str]":
        """Each attempt gets new labels: Chromium ignores a candidate that it has seen before."""
        lines = []
        for index, (route, form, address, port) in enumerate(self.candidates):
            priority = _ROUTE_PREFERENCES[route] << 24 | (65535 - index) << 8 | 255
            place = f"{_address_text(form, address)} {port} typ {ROUTES[route]}"
            origin = " raddr 0.0.0.0 rport 0" if route else ""
            label = attempt * MAX_CANDIDATES + index + 1
            lines.append(f"candidate:{label} 1 udp {priority} {place}{origin}")
        return lines

    def description(self, is_host: bool) -> str:
        """The host is always the one to open the encrypted handshake.

        Left to choose, the guest would, and would give up while its reply was still in a chat.
        """
        digest = ":".join(_hex_groups(self.fingerprint, [2] * 32)).upper()
        lines = [
            "v=0",
            "o=- 1 1 IN IP4 127.0.0.1",
            "s=-",
            "t=0 0",
            "a=group:BUNDLE 0",
            "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
            "c=IN IP4 0.0.0.0",
            "a=mid:0",
            "a=ice-ufrag:" + self.user,
            "a=ice-pwd:" + self.password,
            "a=ice-options:trickle",
            "a=fingerprint:sha-256 " + digest,
            "a=setup:" + ("active" if is_host else "passive"),
            "a=sctp-port:5000",
        ]
        return "".join(line + "\r\n" for line in lines + ["a=" + c for c in self.candidate_lines()])

    def pack(self, bits: Bits) -> None:
        for text in (self.user, self.password):
            bits.put_list([_ICE_LETTERS.index(letter) for letter in text], 6)
        bits.put(self.fingerprint, 256)
        bits.put(len(self.candidates), 4)
        for route, form, address, port in self.candidates:
            bits.put(route, 2)
            bits.put(form, 2)
            bits.put(address, _ADDRESS_WIDTHS[form])
            bits.put(port, 16)


def unpack_endpoint(bits: Bits) -> Endpoint:
    user, password = ["".join(_ICE_LETTERS[n] for n in bits.take_list(6)) for _n in range(2)]
    fingerprint = bits.take(256)
    candidates = []
    for _n in range(bits.take(4)):
        route, form = bits.take(2), bits.take(2)
        if form >= len(_ADDRESS_WIDTHS):
            raise Refused(_(_UNUSABLE))
        candidates.append((route, form, bits.take(_ADDRESS_WIDTHS[form]), bits.take(16)))
    return Endpoint(user, password, fingerprint, candidates)


def read_description(text: str) -> Endpoint:
    """The endpoint in this browser's own session description. Raises Refused."""
    fields = {}
    by_route: "list[list[Candidate]]" = [[] for _n in ROUTES]
    for line in text.split("\n"):
        name, _colon, value = line.strip().partition(":")
        candidate = _candidate(value.lower().split()) if name == "a=candidate" else None
        if candidate and candidate not in by_route[candidate[0]]:
            by_route[candidate[0]].append(candidate)
        elif name == "a=fingerprint" and value.lower().startswith("sha-256 "):
            fields["digest"] = value[8:].replace(":", "")
        else:
            fields[name] = value
    # Each route takes turns, so that many network cards cannot crowd out the relay.
    ranked = [each[n] for n in range(MAX_CANDIDATES) for each in by_route if n < len(each)]
    if not ranked:
        raise Refused(_("this browser found no network that it may use"))
    if len(fields.get("digest", "")) != 64:
        raise Refused(_(_UNUSABLE))
    user, password = fields.get("a=ice-ufrag", ""), fields.get("a=ice-pwd", "")
    return Endpoint(user, password, int(fields["digest"], 16), ranked[:MAX_CANDIDATES])


def _candidate(words: "list[str]") -> "Candidate | None":
    """None for one that is no use: by TCP, which two browsers never join by, or by host name."""
    if len(words) < 8 or words[1:3] != ["1", "udp"] or words[7] not in ROUTES:
        return None
    try:
        form, address = _read_address(words[4])
        return ROUTES.index(words[7]), form, address, int(words[5])
    except ValueError:
        return None


def _read_address(text: str) -> "tuple[int, int]":
    if text.endswith(".local") and len(text) == 42:  # a random name that hides the real address
        return _LOCAL_NAME, int(text[:-6].replace("-", ""), 16)
    if ":" in text:
        front, _gap, back = text.partition("::")
        head, tail = [[int(n, 16) for n in part.split(":") if n] for part in (front, back)]
        form, width, parts = _IPV6, 16, head + [0] * (8 - len(head) - len(tail)) + tail
    else:
        form, width, parts = _IPV4, 8, [int(n) for n in text.split(".")]
    bits = Bits()
    for part in parts:
        bits.put(part, width)
    if bits.count != _ADDRESS_WIDTHS[form]:
        raise ValueError(text)
    return form, bits.value


def _address_text(form: int, address: int) -> str:
    if form == _LOCAL_NAME:
        return "-".join(_hex_groups(address, [8, 4, 4, 4, 12])) + ".local"
    if form == _IPV6:
        return ":".join(_hex_groups(address, [4] * 8))
    return ".".join(str(address >> shift & 255) for shift in (24, 16, 8, 0))


def _hex_groups(number: int, lengths: "list[int]") -> "list[str]":
    bits = Bits(number, 4 * sum(lengths))
    return ["".join("0123456789abcdef"[bits.take(4)] for _n in range(n)) for n in lengths]
