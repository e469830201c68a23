"""Reads a class's download for the page, and hands it over a batch at a time."""

import io
from base64 import b64encode
from collections import deque
from collections.abc import Generator
from functools import partial
from typing import IO, Any

from engine.handins.archives import MAX_DEPTH, Archives
from engine.handins.download import download_of, handins_in
from engine.handins.handin import HandIn, Unused
from engine.handins.labels import is_common
from engine.handins.tree import File, folder_of, parts_of
from engine.messages import Clock, HandIns, HandInService, Nothing
from engine.text import _

BATCH_BYTES = 50_000  # and then the student in hand


class _Held:
    """What the page has yet to ask for."""

    def __init__(self) -> None:
        self.archives = Archives()
        self.waiting: deque[HandIn | Unused] = deque()


_held = _Held()


class _Borrowed(io.BufferedReader):
    """A file from the page is opened again and again, so it must outlast each reader."""

    def close(self) -> None:
        pass


def _opened(stream: Any) -> IO[bytes]:
    stream.seek(0)
    return _Borrowed(stream, 2**16)


def read(request: dict[str, Any], clock: Clock) -> Generator[None, None, HandIns]:
    _held.waiting.clear()
    _held.archives = Archives()
    entries: list[tuple[list[str], File | None]] = []
    for number, path in enumerate(request["paths"]):
        parts, stream = parts_of(path), request.get(f"file{number}")
        if len(parts) > MAX_DEPTH:
            raise ValueError(_("its folders are over {n} deep", n=MAX_DEPTH))
        if stream is None or not parts:
            entries.append((parts, None))
        else:
            size = stream.seek(0, io.SEEK_END)
            entries.append(
                (parts, File(parts[-1], "/".join(parts), size, partial(_opened, stream)))
            )
    found = []
    for each in handins_in(folder_of("", "", entries), _held.archives):
        found.append(each)
        yield
    download = download_of(found)
    _held.waiting.extend([*download.students, *download.unused])
    return more({}, clock)


def more(request: Nothing, clock: Clock) -> HandIns:
    batch: HandIns = {"students": [], "unused": [], "left": 0}
    size = 0
    while _held.waiting and size < BATCH_BYTES:
        each = _held.waiting.popleft()
        if isinstance(each, HandIn):
            try:
                files = {path: b64encode(data).decode() for path, data in each.read().items()}
            except OSError as error:
                each = Unused(each.source, each.name, str(error), each.id)
            else:
                batch["students"].append(
                    {
                        "name": each.name,
                        "id": each.id or _id_if_nameless(each),
                        "digest": each.digest.hex()[:16],
                        "source": each.source,
                        "entry": each.entry,
                        "files": files,
                    }
                )
                size += sum(len(path) + len(text) for path, text in files.items())
        if isinstance(each, Unused):
            batch["unused"].append(
                {"path": each.path, "name": each.name, "id": each.id, "cause": each.cause}
            )
            size += len("".join(each))
    batch["left"] = len(_held.waiting)
    if not _held.waiting:
        _held.archives = Archives()
    return batch


def _id_if_nameless(handin: HandIn) -> str:
    """A later file that is also called bot.py is no sign of the same student."""
    is_nameless = handin.named_by != "header" and is_common(handin.name)
    return "files " + handin.digest.hex()[:16] if is_nameless else ""


OPERATIONS = dict([HandInService.read.served_by(read), HandInService.more.served_by(more)])
