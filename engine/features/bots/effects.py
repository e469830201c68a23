"""What the bots ask of the page."""

from engine.app.tasks import Effect, Request


class LoadEditor(Request):
    """Raises OSError."""


class StartSandbox(Request):
    """Is answered once it is ready for a bot. Raises WorkerError."""

    def __init__(self, number: int, package: str) -> None:
        self.number, self.package = number, package


class AskSandbox(Request):
    """Gives `reply` and its text; or else `silent` or `crashed`, and the sandbox is gone."""

    def __init__(self, number: int, text: str, patience: float) -> None:
        self.number, self.text, self.patience = number, text, patience


class StopSandbox(Effect):
    def __init__(self, number: int) -> None:
        self.number = number


class Deflate(Request):
    """Gives the size of the text in zlib's format, and those bytes unless there are too many.

    Raises OSError.
    """

    def __init__(self, text: str, max_bytes: int) -> None:
        self.text, self.max_bytes = text, max_bytes


class Inflate(Request):
    """Gives up to that many bytes of what is in zlib's format, or none if it is damaged."""

    def __init__(self, data: bytes, max_bytes: int) -> None:
        self.data, self.max_bytes = data, max_bytes
