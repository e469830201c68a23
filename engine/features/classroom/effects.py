"""What a class asks of the page."""

from engine.app.tasks import Effect, Request


class WatchDrops(Effect):
    """From now on, what is picked for a class or dropped on it comes as `classroom.take`."""


class ToBuffers(Request):
    """Gives each text in UTF-8, in a buffer of the browser's own."""

    def __init__(self, texts: "list[str]") -> None:
        self.texts = texts


class FromBuffer(Request):
    """Gives the text again, which is empty if that is no buffer."""

    def __init__(self, buffer: object) -> None:
        self.buffer = buffer
