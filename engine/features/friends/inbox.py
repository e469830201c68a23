"""Takes in a report from a link, an invite or an offer, which may be of any game."""

from engine.features.friends import words
from engine.remote import Refused
from engine.remote.report import Report
from engine.remote.series import Series, key_for, own_series_from, series_from
from engine.rules.game import other_side
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.friends.remote_game import RemoteGame


def _takes_back(report: Report, series: Series) -> bool:
    rounds = {report.number: report.current, report.number - 1: report.previous}
    told, known = rounds.get(series.number), series.current
    if not (told and told.game is known.game):
        return not series.is_blank
    return bool(known.resigned) or told.moves[: len(known.moves)] != known.moves


def _has_news(report: Report, series: Series) -> bool:
    try:
        updated = series.updated_by(report)
    except Refused:
        return True
    return updated.progress != series.progress or report.number > series.number


class Inbox:
    def __init__(self, game: "RemoteGame") -> None:
        self._game, self._app, self._known, self._people = game, game.app, game.known, game.people
        # A report that does not fit the game here. The player is asked whether to use it instead.
        self.conflict: "Report | None" = None
        self._is_own_conflict = False  # it is this player's, from another device
        self._claimed: "Report | None" = None

    @property
    def would_swap_seats(self) -> bool:
        """Whether the conflict is a link of this player's, opened as if by the friend."""
        if not self.conflict or self._is_own_conflict:
            return False
        return key_for(self.conflict) != self._game.series.key

    @property
    def would_lose_moves(self) -> bool:
        """Whether accepting the conflict would take back anything that was played here."""
        if not self.conflict or self.would_swap_seats:
            return False
        return _takes_back(self.conflict, self._game.series)

    def claim(self, report: Report) -> None:
        """Lets in a report for another browser, which the player says is also theirs."""
        self._claimed = report

    def is_on_board(self, report: Report) -> bool:
        """Whether opening it led to its game, with no question left to answer."""
        return key_for(report) == self._game.series.key and not self.conflict

    def is_own(self, report: Report) -> bool:
        known = self._known
        return known.has_had(own_series_from(report).key) and not known.has_had(key_for(report))

    def is_for_another(self, report: Report) -> bool:
        """Whether it would give this browser a seat, or news of one, that is not its own."""
        if report is self._claimed or not report.sender or self.is_own(report):
            return False
        if not report.recipient:
            # The seat is free until it has moved. After that it is a friend's who sent no id.
            sent = own_series_from(report)
            is_free = not (sent.number or sent.current.match.has_moved(other_side(sent.side)))
            return not (is_free or self._known.has_had(key_for(report)))
        if self._people.own_id.startswith(report.recipient):
            return False
        known = self._known.get(key_for(report))
        return not known or _has_news(report, known)

    def open(self, report: Report, by_link: bool) -> None:
        game, known = self._game, self._known.get(key_for(report))
        if self.is_own(report):
            self._open_own(report)
        elif known is None:
            self._adopt(report)
        else:
            try:
                self._continue(known, report, by_link)
            except Refused as cause:
                if report is self._claimed and not _takes_back(report, known):
                    self._adopt(report)
                    return
                game.show(known)
                self._note_conflict(report)
                game.tell(_("That link was refused: {cause}. Your game is kept.", cause=cause))

    def note_live_conflict(self, report: Report) -> None:
        """A live friend's report that was refused: this copy of the game may be a stale one."""
        series = self._game.series
        is_new = not (self.conflict and self.conflict.data() == report.data())
        is_behind = own_series_from(report).progress < series.progress
        if key_for(report) == series.key and is_new and not is_behind:
            self._note_conflict(report)

    def drop_conflict(self) -> None:
        self.conflict = None

    def accept_conflict(self) -> None:
        if self.conflict and self._is_own_conflict:
            self._replace(own_series_from(self.conflict))
        elif self.conflict:
            self._adopt(self.conflict)

    def _continue(self, known: Series, report: Report, by_link: bool) -> None:
        app, game, series = self._app, self._game, known.updated_by(report)
        # An invite may be behind too, by a move that a dropped connection lost: that is normal.
        if by_link and known.is_ahead_of(report):
            game.show(known)
            older = _("That link is older than the game here, so this is the latest position.")
            game.tell(older, game.news())
        elif report.number > series.number:
            self._known.keep(series)
            game.show(series.rematch().updated_by(report).but(is_sent=True))
            ending = _("Last game: {result}", result=sentence(words.status(series)))
            game.tell(ending, _("This is the rematch."), game.news(moved=True))
        else:
            game.show(series)
            app.say(game.news(moved=True))

    def _open_own(self, report: Report) -> None:
        game, told = self._game, own_series_from(report)
        own = self._known.get(told.key) or told
        game.show(own)
        if report.sender not in ("", self._people.own_id):
            if own.progress < told.progress:
                self._note_conflict(report, is_own=True)
            game.tell(_("That link is from another browser that plays your side of this game."))
        elif own.progress > told.progress:
            earlier = _("That is an earlier link of yours, so this is the latest position.")
            game.tell(earlier, game.news())
        elif own.progress < told.progress:
            self._note_conflict(report, is_own=True)
            game.tell(_("That is a link of yours that is ahead of the game here."))
        else:
            game.tell(_("This is your own link, for your friend to open."))
            is_taken = (
                own.friend or own.friend_id or own.number or own.current.match.played_count > 1
            )
            if not is_taken:
                self._note_conflict(report)

    def _adopt(self, report: Report) -> None:
        """Takes the sender's word for the whole game, and for how the one before it ended."""
        series = series_from(report)
        if report.previous and report.number and self._known.has_had(series.key):
            ended = series.but(number=report.number - 1, current=report.previous)
            known = self._known.get(series.key)
            if report.previous.result and not (known and known.number > ended.number):
                self._known.keep(self._with_history(ended))
        self._replace(series)

    def _replace(self, series: Series) -> None:
        """A game that is over when this browser first hears of it is not scored."""
        game, series = self._game, self._with_history(series)
        self._known.keep(series, count=self._known.has_had(series.key))
        game.show(series)
        self._app.say(game.own_piece(), game.news(moved=True))

    def _with_history(self, series: Series) -> Series:
        known = self._known.get(series.key)
        if not known:
            return series
        earlier = known.tally if series.number > known.number else known.earlier
        return series.but(
            earlier=earlier,
            room=known.room,
            friend=series.friend or known.friend,
            friend_id=known.friend_id or series.friend_id,
            label=known.label,
        )

    def _note_conflict(self, report: Report, is_own: bool = False) -> None:
        self.conflict, self._is_own_conflict = report, is_own
