"""Opens a bot's .py file."""

from engine.app.effects import ReadFile, ReadText
from engine.bots.coding import declaring_utf8
from engine.bots.forfeit import MAX_SOURCE
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.workers import Worker

_MAX_BYTES = 4 * MAX_SOURCE


async def read_source(
    file: object, worker: "Worker", waits: "Callable[[str], None]"
) -> "tuple[str, str]":
    """Its name and its code. If the worker is needed, `waits` is first given the name.

    Raises ValueError or WorkerError.
    """
    name, text = await ReadText(file, _MAX_BYTES)
    source = (text or "").replace("\r\n", "\n").replace("\r", "\n")
    if text is None or declaring_utf8(source) != source:
        waits(name)
        source = (await worker.ask.source.read({"file": await ReadFile(file, _MAX_BYTES)}))["text"]
    if "\0" in source:
        raise ValueError(_("it is not text"))
    if len(source) > MAX_SOURCE:
        raise ValueError(_("it is longer than {n} characters", n=MAX_SOURCE))
    return name, source
