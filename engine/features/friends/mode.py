"""The remote game on the board: the player's own moves, and the reports that arrive by link."""

from engine.app.effects import Confirm
from engine.app.mode import Mode
from engine.app.speech import describe_move
from engine.features.friends import words
from engine.features.friends.call import Call
from engine.features.friends.known import KnownGames
from engine.features.friends.preferences import Preferences
from engine.remote import Refused
from engine.remote.links import Play, fragment
from engine.remote.report import Report, Round
from engine.remote.series import Series, key_for, series_from
from engine.text import N_, _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.app.view import View

_SHOWN_KEY = "tictactoe.remote-game"  # this tab's, for a reload; other tabs may show others


class RemoteGame(Mode):
    """There is one for the life of the page, so that a call outlasts a change of game."""

    no_help = N_("The coach stays out of remote games. You can review the game when it is over.")
    has_result_card = True

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.home.settings)
        self.known, self.preferences = KnownGames(app.saves, app.scores), Preferences(app.saves)
        self.call = Call(self)
        # A link that was refused, which the player may still choose to believe.
        self.doubted: "Report | None" = None
        try:
            last = self.known.get(app.device.tab_store.get(_SHOWN_KEY) or "")
        except OSError:
            last = None
        self._take(last if last and last.current.game is self.settings.game else self._pick())

    @property
    def is_home(self) -> bool:
        return self.app.home is self

    @property
    def at_stake(self) -> bool:
        return bool(self.match.moves) and not self.is_over

    @property
    def is_over(self) -> bool:
        return bool(self.result)

    @property
    def result(self) -> "str | None":
        return self.series.current.result

    @property
    def owes_link(self) -> bool:
        """Whether the last thing done was this player's, with no live connection to carry it."""
        current = self.series.current
        if self.call.state == "connected" or self.call.is_being_set_up:
            return False
        return self.side in current.resigned if current.resigned else current.turn != self.side

    def under(self, settings: "Settings") -> "RemoteGame":
        self.settings = settings
        self.refresh()
        if self.match.game is not settings.game:
            self._take(self._pick())
        return self

    def refresh(self) -> bool:
        """Another tab can only have made the player's move, so no action is ever out of date."""
        self.series: Series = self.known.get(self.series.key) or self.series
        self.match, self.side = self.series.current.match, self.series.side
        return False

    def report(self) -> Report:
        return self.series.report(self.preferences.get("name"))

    def status(self) -> str:
        return words.status(self.series)

    def again(self) -> str:
        return _("Rematch")

    def play_again(self) -> None:
        self.rematch()

    def badge(self) -> str:
        if self.call.state == "connected":
            return _("Live")
        return _("Not connected") if self.call.is_being_set_up else _("By link")

    def fill(self, view: "View") -> None:
        view.tone = self.series.current.result or self.match.turn
        view.locked, view.outcome = not self.series.my_turn, self.outcome

    def link(self) -> "tuple[str, str]":
        label = _("Send this link to your friend") if self.owes_link else _("Your friend's link")
        return label, fragment(Play(self.report()))

    def shared(self) -> None:
        self.known.keep(self.series)

    def on_place(self, cell: int) -> None:
        objection = self.match.game.objection(self.match.position, cell)
        if self.series.current.result:
            self.app.notify(_("The game is over. Choose Rematch to play again."))
        elif not self.series.my_turn:
            how = _("Send them the link, and open the one they send back.")
            self.app.notify(sentence(self.status()), how * self.owes_link)
        elif objection:
            self.app.notify(sentence(objection))
        else:
            self.keep(self.series.played(cell))
            self.app.say(self.news(moved=True))

    def on_new_game(self) -> None:
        """The game that was on the board is not lost: it waits among the known ones."""
        was_under_way = self.at_stake
        if self.call.state == "connected" and self.series.current.result:
            self.rematch()
            return
        self._take(self._fresh("X"))
        if was_under_way:
            self.app.notify(_("New game. The other one is kept under Your games."))
        else:
            self.app.say(_("New game."), self.news())

    def on_friend_starts(self) -> None:
        self.keep(self._fresh("O"))
        self.app.say(_("Your friend starts."))

    async def on_resign(self) -> None:
        asked = (self.series.key, self.series.number)
        agreed = await Confirm(_("Resign this game?"), _("It counts as a loss."), _("Resign"))
        series = self.series
        if agreed and (series.key, series.number) == asked and not series.current.result:
            self.keep(series.resigned())
            self.app.say(self.news())

    def on_resume(self, key: str) -> None:
        series = self.known.get(key)
        if series:
            self._show(series)
            self.app.say(sentence(words.title(series)), self.news())

    async def on_forget(self, key: str) -> None:
        text = _("It leaves this list. A link from your friend would bring it back.")
        if await Confirm(_("Forget this game?"), text, _("Forget")):
            self.known.forget(key)
            if key == self.series.key:
                self._take(self._fresh("X"))
            self.app.say(_("Game forgotten."))

    def rematch(self) -> None:
        series = self.series
        if series.can_rematch or self.side == "X":
            self.keep(series.rematch() if series.can_rematch else self._fresh("O"))
        else:
            self._take(self._fresh("X"))
        self.app.say(_("Rematch."), self._own_piece(), self.news())

    def open(self, report: Report, by_link: bool) -> None:
        """Takes in a report that came by hand. If it is refused, it is left in `doubted`."""
        app, known = self.app, self.known.get(key_for(report))
        if known is None:
            own = self.known.get(f"{report.series_id}-{report.seat}")
            if own:
                self._doubt(own, report, _("This is your own link. Send it to your friend."))
            else:
                self.believe(report)
            return
        try:
            series = known.heard(report)
        except Refused as cause:
            text = _("That link was refused: {cause}. Your game is kept.", cause=cause)
            self._doubt(known, report, text)
            return
        # An invite is often a move behind: that is the move which a dropped connection lost.
        if by_link and known.is_ahead_of(report):
            self._show(known)
            older = _("That link is older than the game here, so this is the latest position.")
            app.notify(older, self.news())
        elif report.number > series.number:
            self.known.keep(series)
            self._show(series.rematch().heard(report))
            ending = _("Last game: {result}", result=sentence(words.status(series)))
            app.notify(ending, _("This is the rematch."), self.news(moved=True))
        else:
            self._show(series)
            app.say(self.news(moved=True))

    def believe(self, report: Report) -> None:
        """Takes the sender's word for the whole game. One that is already over is not scored."""
        series, known = series_from(report), self.known.get(key_for(report))
        if known:
            series = series.but(earlier=known.earlier)
        self.known.keep(series, count=False)
        self._show(series)
        self.app.say(self._own_piece(), self.news(moved=True))

    def keep(self, series: Series) -> None:
        """Saves it, and makes it the remote game."""
        self.known.keep(series)
        self._take(series)

    def news(self, moved: bool = False) -> str:
        """The state of play, to be spoken."""
        has_moved = moved and self.match.moves and not self.series.current.resigned
        return paragraph(
            describe_move(self.match, self.app.pieces()) if has_moved else "",
            sentence(self.status()),
            _("The link for your friend is ready to send.") * self.owes_link,
        )

    def _show(self, series: Series) -> None:
        """Puts it on the board, and sets aside whatever was being played."""
        self.keep(series)
        self.app.use(self.app.home.settings.changed(opponent="remote").with_game(self.match.game))
        self.app.show(self)

    def _own_piece(self) -> str:
        return _("You play {piece}.", piece=self.pieces()[self.side])

    def _take(self, series: Series) -> None:
        self.series, self.doubted = series, None
        self.refresh()
        try:
            self.app.device.tab_store.set(_SHOWN_KEY, series.key)
        except OSError:
            pass  # a reload then opens the latest game instead

    def _doubt(self, known: Series, report: Report, notice: str) -> None:
        self._show(known)
        self.doubted = report
        self.app.notify(notice)

    def _pick(self) -> Series:
        keys = self.call.series_keys
        for series in self.known.all():
            is_open = series.current.game is self.settings.game and not series.current.result
            if is_open and (not keys or series.key in keys):
                return series
        return self._fresh("X")

    def _fresh(self, side: str) -> Series:
        series_id = "".join([f"{self.app.chance.below(1 << 16):04x}" for _half in range(2)])
        series = Series(series_id, "XO".index(side), Round(self.settings.game))
        if self.call.series_keys:
            self.call.series_keys.add(series.key)
            return series.but(friend=self.series.friend)
        return series
