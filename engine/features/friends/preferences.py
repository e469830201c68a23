"""The player's name, and which outside server, if any, a live connection may ask."""

from engine.app.saves import Saves
from engine.names import clean_name
from engine.text import N_, _

ITEM = "remote"
FIELDS = ("name", "network", "server", "username", "password")
USUAL_SERVER = "stun:stun.cloudflare.com:3478"
MAX_FIELD_LENGTH = 200
_SCHEMES = ("stun", "stuns", "turn", "turns")
_HOST_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789.-"


class BadServer(ValueError):
    """The message names the cause."""


class Preferences:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def get(self, field: str) -> str:
        value = self._saves.get(ITEM).get(field, "")
        if isinstance(value, str) and len(value) <= MAX_FIELD_LENGTH:
            return value
        self._saves.report_damage()
        return ""

    def set(self, field: str, value: str) -> None:
        value = clean_name(value) if field == "name" else value.strip()[:MAX_FIELD_LENGTH]
        self._saves.update(ITEM, {field: value or None})

    @property
    def internet(self) -> bool:
        return self.get("network") == "internet"

    def servers(self) -> "list[dict[str, str]]":
        """The browser's iceServers. Raises BadServer rather than fall back on the usual one."""
        if not self.internet:
            return []
        url = server_url(self.get("server") or USUAL_SERVER)
        if url.startswith("stun"):
            return [{"urls": url}]
        username, password = self.get("username"), self.get("password")
        if not (username and password):
            raise BadServer(_("a TURN server needs a user name and a password"))
        return [{"urls": url, "username": username, "credential": password}]

    def summary(self) -> str:
        """Who will be asked, in a sentence. Raises BadServer."""
        servers = self.servers()
        if not servers:
            return _("Uses no outside service, so both devices must be on one network.")
        scheme, _colon, place = servers[0]["urls"].partition(":")
        if scheme.startswith("turn"):
            text = N_(
                "Asks the TURN server {host}, which passes on the encrypted moves if need be."
            )
        else:
            text = N_(
                "Asks the STUN server {host} for your public address. It never sees the game."
            )
        return _(text, host=place.partition("?")[0])


def server_url(text: str) -> str:
    """A STUN or TURN address as browsers want it. A bare host is taken for a STUN server."""
    text = text.strip().lower()
    scheme, _colon, rest = text.partition(":")
    if scheme not in _SCHEMES:
        scheme, rest = "stun", text
    place, has_query, query = (rest[2:] if rest.startswith("//") else rest).partition("?")
    host, has_port, port = place.rpartition(":")
    if not has_port or place.endswith("]"):
        host, port = place, "3478"
    is_ipv6 = host[:1] + host[-1:] == "[]" and ":" in host
    if not (
        host
        and not (host[1:-1].strip("0123456789abcdef:") if is_ipv6 else host.strip(_HOST_LETTERS))
        and 0 < len(port) <= 5
        and not port.strip("0123456789")
        and 0 < int(port) < 65536
        and (not has_query or scheme[0] == "t" and query in ("transport=udp", "transport=tcp"))
    ):
        cause = _("the server must look like stun:example.org:3478 or turn:example.org:3478")
        raise BadServer(cause)
    return scheme + ":" + place + has_query + query
