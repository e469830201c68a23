"""Files to and from the player's device."""

from pyscript.ffi import to_js

from engine.documents import BadDocument, check_size
from engine.spreadsheet import BYTE_ORDER_MARK
from engine.text import _
from page.browser.dom import attempt, create, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.effects import Download, Mentions, ReadFile, ReadText
    from engine.app.saves.database import ToBase64
    from page.shell import Shell

_DOWNLOAD_GRACE_MS = 60_000
_GLANCE_BYTES = 16_000_000  # more than the small saves take in UTF-16
_BYTES = "application/octet-stream"


def download(effect: "Download", shell: "Shell") -> None:
    parts = to_js(effect.parts)
    if effect.kind == "text/csv":
        # As bytes, since text loses a leading mark on its way out of MicroPython.
        parts.unshift(window.Uint8Array.of(*BYTE_ORDER_MARK.encode()))
    blob = window.Blob.new(parts, options(type=effect.kind))
    url = window.URL.createObjectURL(blob)
    create("a", {"href": url, "download": effect.name}).click()
    window.setTimeout(lambda: window.URL.revokeObjectURL(url), _DOWNLOAD_GRACE_MS)


def read_file(request: "ReadFile", shell: "Shell") -> None:
    file: "Any" = request.file
    if _fits(request, shell):
        shell.answer_with(request, file.arrayBuffer(), _unreadable())


def read_text(request: "ReadText", shell: "Shell") -> None:
    file: "Any" = request.file

    def loaded(buffer: object) -> None:
        decoder = window.TextDecoder.new("utf-8", options(fatal=True))
        try:
            text = attempt(decoder, "decode", buffer)
        except OSError:
            text = None
        shell.answer(request, (file.name, text))

    if _fits(request, shell):
        file.arrayBuffer().then(loaded, lambda reason: shell.answer(request, None, _unreadable()))


def mentions(request: "Mentions", shell: "Shell") -> None:
    file: "Any" = request.file
    # UTF-16 has zeros between the letters.
    pattern = window.RegExp.new("|".join(["\\0?".join(word) for word in request.words]))
    if _fits(request, shell):
        # The browser calls the test itself, so the text is never copied into Python.
        test = window.Reflect.get(window.attempt(pattern, "test.bind", pattern), "value")
        shell.answer_with(request, file.slice(0, _GLANCE_BYTES).text().then(test), _unreadable())


def to_base64(request: "ToBase64", shell: "Shell") -> None:
    reader = window.FileReader.new()

    def loaded(event: object) -> None:
        reader.onloadend = None
        # Read as an attribute, the text would be copied into Python. The outcome's other value is
        # an empty text.
        outcome = window.attempt(window.Reflect, "get", reader, "result")
        part = window.Blob.new(window.Object.values(outcome)).slice(len(f"data:{_BYTES};base64,"))
        shell.answer(request, part)

    reader.onloadend = loaded
    reader.readAsDataURL(window.Blob.new(to_js([request.buffer]), options(type=_BYTES)))


def _fits(request: "ReadFile", shell: "Shell") -> bool:
    """If the file does not, the request has been answered."""
    file: "Any" = request.file
    try:
        check_size(file.size, request.max_bytes)
    except BadDocument as error:
        shell.answer(request, None, error)
        return False
    return True


def _unreadable() -> BadDocument:
    return BadDocument(_("the browser could not read it"))
