"""zlib's format. MicroPython reads it well, but the browser writes it far smaller and sooner."""

import io

import deflate
from pyscript.ffi import to_js

from page.browser.dom import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.features.bots.effects import Deflate, Inflate
    from page.shell import Shell


def compress(request: "Deflate", shell: "Shell") -> None:
    def done(buffer: "Any") -> None:
        size = buffer.byteLength
        numbers = (
            window.Uint8Array.new(buffer).join().split(",") if size <= request.max_bytes else []
        )
        shell.answer(request, (size, bytes([int(each) for each in numbers])))

    def failed(error: "Any") -> None:
        shell.answer(request, None, OSError(error.name))

    stream = window.Blob.new(to_js([request.text])).stream()
    compressed = stream.pipeThrough(window.CompressionStream.new("deflate"))
    window.Response.new(compressed).arrayBuffer().then(done, failed)


def expand(request: "Inflate", shell: "Shell") -> None:
    try:
        data = deflate.DeflateIO(io.BytesIO(request.data), deflate.ZLIB).read(request.max_bytes)
    except (OSError, EOFError):
        data = b""
    shell.answer(request, data)
