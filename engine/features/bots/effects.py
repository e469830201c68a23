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
