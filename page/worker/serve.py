"""Answers the page's requests, one at a time, pausing wherever an operation yields."""

import asyncio
import importlib
import io
import json
import time
import traceback
from collections.abc import Generator
from typing import Any

import js
import pyodide_js
from pyodide.ffi import JsException, to_js

from engine import text
from engine.documents import NewerVersion
from engine.text import _
from page.language import BrowserLanguage

SERVICES = {
    "search": "engine.search.service",
    "evolution": "engine.evolution.service",
    "experiment": "engine.evolution.experiment_service",
    "backup": "engine.features.backup.service",
    "qr": "engine.qr",
    "source": "engine.bots.source_service",
    "feedback": "engine.features.classroom.service",
    "handins": "engine.handins.service",
}
HEARTBEAT_SECONDS = 2.0

_tasks: dict[int, asyncio.Task[None]] = {}
_turn = asyncio.Lock()


def speak(chosen: Any) -> None:
    text.language = BrowserLanguage(js, chosen)


def receive(message: Any) -> None:
    request_id = message.id
    if message.operation == "cancel":
        if request_id in _tasks:
            _tasks[request_id].cancel()
        return
    arguments = json.loads(message.json)
    for name, buffer in message.buffers.object_entries():
        arguments[name] = buffer.to_bytes()
    for name, file in message.files.object_entries():
        arguments[name] = _Stream(file)
    task = asyncio.create_task(_answer(request_id, message.operation, arguments))
    _tasks[request_id] = task
    task.add_done_callback(lambda task: _tasks.pop(request_id))


class _Stream(io.RawIOBase):
    """A browser's File, which may be too large to hold at once."""

    def __init__(self, file: Any) -> None:
        self._file, self._position = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max((0, self._position, self._file.size)[whence] + offset, 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        part = self._file.slice(self._position, self._position + len(buffer))
        try:
            data = js.FileReaderSync.new().readAsArrayBuffer(part).to_bytes()
        except JsException:
            raise OSError(_("the browser could not read it")) from None
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


async def _answer(request_id: int, operation: str, arguments: dict[str, Any]) -> None:
    async with _turn:
        try:
            service, name = operation.split(".")
            operations = importlib.import_module(SERVICES[service]).OPERATIONS
            reply = (_ready if name == "ready" else operations[name])(arguments, time.perf_counter)
            if isinstance(reply, Generator):
                reply = await _run_in_slices(request_id, reply)
            _post(request_id, "done", reply)
        except NewerVersion:
            _post(request_id, "newer", {})
        except (ValueError, OSError) as error:
            _post(request_id, "failed", {"cause": str(error)})
        except Exception as error:
            js.console.error(traceback.format_exc())
            cause = _("an internal error ({name})", name=type(error).__name__)
            _post(request_id, "failed", {"cause": cause})


def _ready(request: dict[str, Any], clock: object) -> dict[str, Any]:
    """Every service answers this once it is imported, with the interpreter's memory in bytes."""
    return {"memory": pyodide_js._module.HEAPU8.length}


async def _run_in_slices(request_id: int, work: Generator[Any, None, Any]) -> Any:
    last_heard = time.perf_counter()
    try:
        while True:
            next(work)
            if time.perf_counter() - last_heard > HEARTBEAT_SECONDS:
                _post(request_id, "alive", {})
                last_heard = time.perf_counter()
            await asyncio.sleep(0)  # the only moment at which a cancellation can arrive
    except StopIteration as finished:
        return finished.value
    finally:
        work.close()


def _post(request_id: int, kind: str, body: dict[str, Any]) -> None:
    buffers = js.Object.new()
    plain = {}
    for name, value in body.items():
        if isinstance(value, bytes):
            setattr(buffers, name, to_js(value).buffer)
        else:
            plain[name] = value
    message = js.Object.new()
    message.id, message.kind, message.buffers = request_id, kind, buffers
    message.json = json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
    js.postMessage(message, js.Object.values(buffers))
