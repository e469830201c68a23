"""What the app asks of the page. Those of workers and the database are in their own modules."""

from engine.app.tasks import Effect, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator


class Say(Effect):
    """To a screen reader."""

    def __init__(self, text: str) -> None:
        self.text = text


class SetAddress(Effect):
    """With `is_new_entry`, Back returns to the address before."""

    def __init__(self, address: str, is_new_entry: bool = False) -> None:
        self.address = address
        self.is_new_entry = is_new_entry


class Reload(Effect):
    pass


class Focus(Effect):
    """On a control by its id, or on a square. With `within`, only if the focus is in there."""

    def __init__(self, target: "str | int", within: str = "") -> None:
        self.target = target
        self.within = within


class ScrollTo(Effect):
    """Brings a part of the page into view, by its id; or else the top."""

    def __init__(self, target: str = "") -> None:
        self.target = target


class Sound(Effect):
    """Soft notes, one after another, in hertz; and a vibration's pattern, in milliseconds."""

    def __init__(self, notes: "tuple[int, ...]", vibration: "tuple[int, ...]") -> None:
        self.notes = notes
        self.vibration = vibration


class Celebrate(Effect):
    def __init__(self, holder: str = "confetti") -> None:
        self.holder = holder  # the id of the element that it bursts from


class Download(Effect):
    """The file is its parts in a row, each a text or something that `ToBase64` gave."""

    def __init__(self, name: str, parts: "list[object]", kind: str = "application/json") -> None:
        self.name = name
        self.kind = kind
        self.parts = parts


class Share(Request):
    """Through the device's share sheet. Gives `sent`, `cancelled`, or `refused` by the browser."""

    def __init__(self, text: str) -> None:
        self.text = text


class Sleep(Request):
    """Even for no time, it lets the page draw."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Compute(Request):
    """Gives what a generator returns. The page is free at each yield, and paints nothing for it."""

    def __init__(self, work: "Generator[None, None, object]") -> None:
        self.work = work


class Confirm(Request):
    """Gives whether the player pressed the `button`."""

    def __init__(self, title: str, text: str, button: str) -> None:
        self.title = title
        self.text = text
        self.button = button


class Copy(Request):
    """Gives whether the text reached the clipboard."""

    def __init__(self, text: str) -> None:
        self.text = text


class LoadFeature(Request):
    """Fetches its code and markup, or else the module of that name. Raises OSError."""

    def __init__(self, name: str) -> None:
        self.name = name


class LoadLanguage(LoadFeature):
    """Fetches all of the one with that code, so that a reload will find it."""


class ReadFile(Request):
    """Gives the bytes of a file that the player picked. Raises BadDocument."""

    def __init__(self, file: object, max_bytes: int) -> None:
        self.file = file
        self.max_bytes = max_bytes


class ReadText(ReadFile):
    """Gives its name and its text instead, or None for the text if it is not UTF-8."""


class Mentions(ReadFile):
    """Gives whether the file's first megabytes hold one of these words, in UTF-8 or UTF-16."""

    def __init__(self, file: object, max_bytes: int, words: "tuple[str, ...]") -> None:
        super().__init__(file, max_bytes)
        self.words = words
