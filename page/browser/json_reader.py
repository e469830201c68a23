"""JSON from outside goes through the browser's strict reader, and then MicroPython's lax one."""

import json

from engine.documents import BadDocument, JsonReader
from engine.text import _
from page.browser.dom import attempt, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BrowserJsonReader(JsonReader):
    def loads(self, data: "bytes | str") -> "Any":
        return json.loads(_call(window.JSON, "stringify", _call(window.JSON, "parse", data)))

    def members(self, text: str) -> "list[tuple[str, str]]":
        """In the browser's own heap, since MicroPython's would not hold a large document."""
        if not text.lstrip().startswith("{"):
            raise BadDocument(_("it is damaged"))
        value = _call(window.JSON, "parse", text)
        # As an attribute it would be a Python method, and numbers would cross it as 32 bits.
        stringify = window.Reflect.get(window.JSON, "stringify")
        texts = _call(window.Object.values(value), "map", stringify)
        return list(zip(window.Object.keys(value), texts))


def _call(owner: "Any", method: str, argument: object) -> "Any":
    try:
        return attempt(owner, method, argument)
    except OSError:
        raise BadDocument(_("it is not valid JSON")) from None
