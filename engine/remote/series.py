"""The games between two people as one of them knows them, and what a report may change."""

from engine.remote import Refused
from engine.remote.codes import RECIPIENT_DIGITS
from engine.remote.report import MAX_ROUND, Report, Round, opened_round, side_of
from engine.rules.game import DRAW, other_side
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Tally = tuple[int, ...]  # won, drawn, lost

_DIVERGED = N_("it does not continue the game here")


class Series:
    """Immutable. `earlier` tallies the rounds before the current one.

    `room` names where it is played live. It `is_shared` once anyone else may have it, and
    `is_sent` once the last thing that this player did is on its way. `friend_id` is that of the
    browser that last spoke for the other seat, or that it is kept for. `label` is the player's
    name for it.
    """

    def __init__(
        self,
        series_id: str,
        seat: int,
        current: Round,
        number: int = 0,
        previous: "Round | None" = None,
        friend: str = "",
        earlier: "Tally" = (0, 0, 0),
        room: str = "",
        is_shared: bool = False,
        is_sent: bool = False,
        friend_id: str = "",
        label: str = "",
    ) -> None:
        self.series_id = series_id
        self.seat = seat
        self.current = current
        self.number = number
        self.previous = previous
        self.friend = friend
        self.earlier = earlier
        self.room = room
        self.is_shared = is_shared
        self.is_sent = is_sent
        self.friend_id = friend_id
        self.label = label

    @property
    def key(self) -> str:
        """With the seat, so that one browser can hold both ends of a game."""
        return f"{self.series_id}-{self.seat}"

    @property
    def side(self) -> str:
        return side_of(self.seat, self.number)

    @property
    def my_turn(self) -> bool:
        return not self.current.result and self.current.turn == self.side

    @property
    def is_blank(self) -> bool:
        return not (self.current.match.has_moved() or self.current.result)

    @property
    def awaits_first_answer(self) -> bool:
        """Whether the friend has yet to do anything in it."""
        has_moved = self.current.match.has_moved(other_side(self.side))
        return not (self.number or self.current.result or has_moved)

    @property
    def has_news(self) -> bool:
        """Whether the last thing done was this player's, and is still to be sent."""
        current = self.current
        is_mine = self.side in current.resigned if current.resigned else current.turn != self.side
        return is_mine and not self.is_sent

    @property
    def awaits_me(self) -> bool:
        return self.has_news or (
            self.my_turn and bool(self.current.match.has_moved() or self.number)
        )

    @property
    def progress(self) -> "tuple[int, int, int]":
        return self.number, len(self.current.moves), len(self.current.resigned)

    @property
    def current_tally(self) -> "Tally":
        results = (self.side, DRAW, other_side(self.side))
        return tuple(int(self.current.result == result) for result in results)

    @property
    def tally(self) -> "Tally":
        return tuple(n + m for n, m in zip(self.earlier, self.current_tally))

    @property
    def can_rematch(self) -> bool:
        """A report carries one earlier round, so a series stays within one of the friend."""
        return bool(self.current.result) and not self.previous and self.number < MAX_ROUND

    def but(self, **changes: "Any") -> "Series":
        values = dict(self.__dict__)
        values.update(changes)
        return Series(**values)

    def played(self, cell: int) -> "Series":
        return self.but(current=self.current.but(self.current.moves + (cell,)), is_sent=False)

    def resigned(self) -> "Series":
        return self.but(current=self.current.but(self.current.moves, self.side), is_sent=False)

    def rematch(self) -> "Series":
        """An opening is played twice, so that each player has both of its sides."""
        ended, number = self.current, self.number + 1
        needs_opening = ended.opening and number % 2 == 0
        return self.but(
            number=number,
            current=opened_round(ended.game, self.series_id, number)
            if needs_opening
            else ended.but(ended.opening),
            previous=ended,
            earlier=self.tally,
            is_sent=False,
        )

    def report(self, name: str = "", sender: str = "") -> Report:
        previous = self.previous.told_by(other_side(self.side)) if self.previous else None
        current = self.current.told_by(self.side)
        ids = (sender, self.friend_id[:RECIPIENT_DIGITS])
        return Report(self.series_id, self.seat, self.number, current, previous, name, *ids)

    def updated_by(self, report: Report) -> "Series":
        """This series with the friend's news of its current round. Raises Refused.

        A report from the next round only ends this one. To follow it there, take the `rematch`
        and update that. The caller has checked that the sender is the friend.
        """
        if key_for(report) != self.key or report.current.game is not self.current.game:
            raise Refused(_(_DIVERGED))
        # An unsigned report may be anybody's, so it does not rename a friend who signs.
        name = self.friend if self.friend_id and not report.sender else report.name
        is_latest = (report.number, len(report.current.moves)) >= self.progress[:2]
        friend_id = report.sender if is_latest or not self.friend_id else ""
        named = self.but(friend=name, friend_id=friend_id or self.friend_id)
        if report.number < self.number:
            return named
        if report.number == self.number:
            current = self._continued_by(report)
            return named.but(current=current, previous=None, is_shared=True)
        if report.number == self.number + 1 and report.previous:
            ended = _continued(self.current, report.previous, self.side)
            if ended.result:
                named.but(current=ended).rematch()._continued_by(report)
                return named.but(current=ended, previous=None)
        raise Refused(_(_DIVERGED))

    def is_ahead_of(self, report: Report) -> bool:
        """Whether a report that `updated_by` accepts is out of date, and has no news either."""
        if report.number != self.number:
            return report.number < self.number
        known, told = self.current, report.current
        if self._continued_by(report) is not known:
            return False
        predates_resigning = report.side in known.resigned and not told.resigned
        return len(told.moves) < len(known.moves) or predates_resigning

    def _continued_by(self, report: Report) -> Round:
        """Two releases may draw different openings. The one in which somebody has done something
        stands, or else that of seat 0."""
        known, told = self.current, report.current
        is_drawn = self.number > 0 and self.number % 2 == 0 and known.opening and told.opening
        if is_drawn and known.opening != told.opening:
            is_told_blank = not (told.match.has_moved() or told.resigned)
            if is_told_blank and not (self.is_blank and self.seat == 1):
                return known
            if self.is_blank:
                known = told.but(told.opening)
        return _continued(known, told, self.side)


def key_for(report: Report) -> str:
    """The key of the series that a report is addressed to."""
    return f"{report.series_id}-{1 - report.seat}"


def series_from(report: Report) -> Series:
    """The series as its receiver starts it, on the sender's word."""
    current = report.current.told_by(report.side)
    series = Series(report.series_id, 1 - report.seat, current, report.number, None, report.name)
    return series.but(is_shared=True, is_sent=True, friend_id=report.sender)


def own_series_from(report: Report) -> Series:
    """The series as its sender had it, as far as the report tells."""
    return series_from(report).but(seat=report.seat, friend="", friend_id="")


def _continued(known: Round, told: Round, my_side: str) -> Round:
    friend = other_side(my_side)
    shared = min(len(known.moves), len(told.moves))
    if known.moves[:shared] != told.moves[:shared] or known.opening != told.opening:
        raise Refused(_(_DIVERGED))
    new_moves = told.moves[shared:]
    if len(new_moves) > 1 or (new_moves and known.turn == my_side):
        raise Refused(_("it moves out of turn, so it does not continue the game here"))
    if new_moves and friend in known.resigned:
        raise Refused(_("it moves after resigning, so it does not continue the game here"))
    if my_side in told.resigned:
        raise Refused(_("it resigns in your name"))
    if not new_moves and told.resigned in known.resigned:
        return known
    merged = known.but(known.moves + new_moves, known.resigned + told.resigned)
    return merged if new_moves or merged.resigned else known
