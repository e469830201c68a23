"""Files to and from the player's device."""

from pyscript.ffi import to_js

from engine.documents import BadDocument, check_size
from engine.text import _
from page.browser.dom import create, long_value, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.database import ToBase64
    from engine.app.effects import Download, ReadFile
    from page.shell import Shell

_DOWNLOAD_GRACE_MS = 60_000


def download(effect: "Download", shell: "Shell") -> None:
    blob = window.Blob.new(to_js([effect.text]), options(type=effect.kind))
    url = window.URL.createObjectURL(blob)
    create("a", {"href": url, "download": effect.name}).click()
    window.setTimeout(lambda: window.URL.revokeObjectURL(url), _DOWNLOAD_GRACE_MS)


def read_file(request: "ReadFile", shell: "Shell") -> None:
    file: "Any" = request.file
    try:
        check_size(file.size, request.max_bytes)
    except BadDocument as error:
        shell.answer(request, None, error)
    else:
        shell.answer_with(
            request, file.arrayBuffer(), BadDocument(_("the browser could not read it"))
        )


def to_base64(request: "ToBase64", shell: "Shell") -> None:
    reader = window.FileReader.new()

    def loaded(event: object) -> None:
        reader.onloadend = None
        shell.answer(request, long_value(reader, "result").partition(",")[2])

    reader.onloadend = loaded
    reader.readAsDataURL(window.Blob.new(to_js([request.buffer])))
