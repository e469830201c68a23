"""Who is who. Each browser signs what it sends with a random id, which tells friends apart."""

from engine.documents import is_whole
from engine.remote.codes import SENDER_DIGITS
from engine.remote.room import is_hex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.app import App
    from engine.remote.series import Tally

ITEM = "remote-people"
_MAX_COUNT = 10**9


def read_tally(value: "Any") -> "Tally":
    counts = value if isinstance(value, list) and len(value) == 3 else [0, 0, 0]
    return tuple(count if is_whole(count, 0, _MAX_COUNT) else 0 for count in counts)


def total(*tallies: "Tally") -> "Tally":
    return tuple(sum(counts) for counts in zip((0, 0, 0), *tallies))


class People:
    def __init__(self, app: "App") -> None:
        self._saves, self._device = app.saves, app.device

    @property
    def own_id(self) -> str:
        value = self._saves.get(ITEM).get("id")
        return value if is_hex(value, SENDER_DIGITS) else ""

    def ensure_own_id(self) -> None:
        if not self.own_id:
            self._saves.update(ITEM, {"id": self._device.secret(SENDER_DIGITS)})

    def are_same(self, one: str, other: str) -> bool:
        return bool(one and other) and self._first_id(one) == self._first_id(other)

    def merge(self, new: str, known: str) -> None:
        """The player has said that these two browsers are one friend's."""
        new, known = self._first_id(new), self._first_id(known)
        if new == known:
            return
        same = {key: known if first == new else first for key, first in self._part("same").items()}
        same[new] = known
        tallies = self._part("tallies")
        tallies[known] = list(total(self.tally(known), read_tally(tallies.pop(new, None))))
        self._saves.update(ITEM, {"same": same, "tallies": tallies})

    def tally(self, friend_id: str) -> "Tally":
        return read_tally(self._part("tallies").get(self._first_id(friend_id)))

    def add(self, friend_id: str, tally: "Tally") -> None:
        if any(tally):
            tallies = self._part("tallies")
            tallies[self._first_id(friend_id)] = list(total(self.tally(friend_id), tally))
            self._saves.update(ITEM, {"tallies": tallies})

    def reset_tallies(self) -> None:
        self._saves.update(ITEM, {"tallies": None})

    def _first_id(self, friend_id: str) -> str:
        first = self._part("same").get(friend_id)
        return first if is_hex(first, SENDER_DIGITS) else friend_id

    def _part(self, name: str) -> "dict[str, Any]":
        """A copy."""
        part = self._saves.get(ITEM).get(name)
        return dict(part) if isinstance(part, dict) else {}
