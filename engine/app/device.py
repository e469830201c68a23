"""What the app needs from the browser at once, rather than by an effect. For type checks only."""

from datetime import date
from typing import Protocol


class Store(Protocol):
    """Texts by key. Every method may raise OSError."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str | None) -> None:
        """None removes the key."""

    def keys(self) -> list[str]: ...


class Device(Protocol):
    store: Store  # shared by every tab
    tab_store: Store  # this tab's own, which outlasts a reload
    seed: int
    page_url: str  # with no query or fragment
    can_share: bool
    can_work_offline: bool  # it has service workers
    cores: int
    gigabytes: float
    language: str  # the code of the one in use
    wanted_language: str  # the same, unless that could not be downloaded
    address_language: str  # that the page's address asked for, if it did
    browser_language: str  # the first of the browser's that the game has

    def clock(self) -> float:
        """In seconds, from any start."""

    def today(self) -> date:
        """By the device's own calendar."""

    def minutes(self) -> int:
        """Since 1970 began."""

    def local_time(self, minutes: int) -> tuple[int, int, int, int, int]:
        """The year, month, day, hour and minute of such a time, by the device's own clock."""

    def date_words(self, minutes: int) -> str: ...

    def time_ago(self, count: int, unit: str) -> str:
        """In words. The unit is `minute`, `hour` or `day`."""

    def secret(self, digits: int) -> str:
        """Hexadecimal, and unlike anything from the seed, not to be guessed."""

    def prefers_reduced_motion(self) -> bool: ...

    def is_hidden(self) -> bool:
        """Whether the tab is in the background, where its timers are slowed."""

    def saves_data(self) -> bool:
        """Whether the connection asks pages to."""

    def installation(self) -> str:
        """`installed`; `offered`, if the browser would install the game at a press; or empty."""

    def pairs(self, query: str) -> list[tuple[str, str]]:
        """The decoded names and values of a query or a fragment."""

    def host(self, text: str) -> str:
        """A host with or without a port, in its usual form. Empty if the text is anything else."""

    def is_emoji(self, text: str) -> bool:
        """Whether a text with no variation selectors is one emoji, or one symbol such as ●."""
