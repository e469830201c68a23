"""What an audit needs of a player that is not built in."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from engine.rules.match import Match

T = TypeVar("T")


class Subject(Protocol):
    """Whatever runs the player's code raises Forfeit if that goes wrong."""

    @property
    def learns(self) -> bool:
        """Whether it has `learn`. This is asked only after `load`."""

    def load(self, seed: int) -> None:
        """Starts it afresh, as far as that can be done, and seeds `random`."""

    def move(self, match: Match) -> int: ...

    def learn(self, match: Match, side: str) -> None: ...

    def guarded(self, work: Callable[[], T]) -> T:
        """Does work that may run the player's code, under the limits of a move."""

    def names(self) -> dict[str, object]:
        """Its global names, with those of its own other modules."""

    def sources(self) -> dict[str, str] | None:
        """The text of each of its modules, by `__name__`. None if it cannot be seen into."""
