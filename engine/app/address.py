"""A page address, or a link that was pasted."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.device import Device

MAX_LENGTH = 8000


def _with_equals(part: str) -> str:
    """Some mail and chat apps escape the equals sign, and some do it twice."""
    for escaped in ("%253D", "%253d", "%3D", "%3d"):
        part = part.replace(escaped, "=")
    return part


class Address:
    """Names are in lower case, and the first of a repeated name wins."""

    def __init__(self, text: str, device: "Device") -> None:
        self.text = text[:MAX_LENGTH]
        before, _, fragment = self.text.partition("#")
        self.query, self.fragment = (
            {name.lower(): value for name, value in reversed(device.pairs(_with_equals(part)))}
            for part in (before.partition("?")[2], fragment)
        )

    def number(self, name: str, usual: int) -> int:
        """A count in the query."""
        text = self.query.get(name, "")
        return int(text) if 0 < len(text) < 9 and not text.strip("0123456789") else usual
