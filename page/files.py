"""Files to and from the player's device."""

import js
from jsffi import to_js

from engine.documents import BadDocument, too_large
from page.dom import create, options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.dom import Element

_DOWNLOAD_GRACE_MS = 60_000


def download_json(name: str, text: str) -> None:
    url = js.URL.createObjectURL(js.Blob.new(to_js([text]), options(type="application/json")))
    create("a", {"href": url, "download": name}).click()
    js.setTimeout(lambda: js.URL.revokeObjectURL(url), _DOWNLOAD_GRACE_MS)


async def chosen_file(field: "Element", max_bytes: int) -> "Any":
    """The contents of a file field's file as an ArrayBuffer, or None. Raises BadDocument."""
    file = field.files.item(0)
    field.value = ""  # so that choosing the same file again counts as a change
    if not file:
        return None
    if not 0 <= file.size <= max_bytes:  # a size past 32 bits arrives negative
        raise too_large(max_bytes)
    try:
        return await file.arrayBuffer()
    except Exception:
        raise BadDocument("the browser could not read it") from None


def bytes_of(buffer: "Any") -> bytes:
    """Copies a byte at a time, so it suits small files only."""
    return bytes(js.Uint8Array.new(buffer))
