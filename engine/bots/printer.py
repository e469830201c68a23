"""Where a bot's printing goes."""

import io
from typing import Any

from engine.bots.forfeit import MAX_OUTPUT


class Flood(BaseException):
    """It is no Exception, so that a bot does not catch it by chance."""


class Printer(io.BufferedIOBase):
    name = "<stdout>"

    def __init__(self) -> None:
        self.text, self.room = "", MAX_OUTPUT

    def stream(self) -> io.TextIOWrapper:
        """A real one, since bots reconfigure theirs and write to its buffer."""
        return io.TextIOWrapper(self, "utf-8", "replace", newline="\n", write_through=True)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = bytes(data).decode(errors="replace")
        self.room -= len(text)
        self.text += text[: MAX_OUTPUT - len(self.text)]
        if self.room < 0:
            raise Flood
        return len(bytes(data))

    def close(self) -> None:
        """A stream that is thrown away would close it."""
