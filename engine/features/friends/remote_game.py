"""The remote game on the board, and the player's own moves in it."""

from engine.app.board.ending import HasEnding
from engine.app.board.links import HasLink
from engine.app.board.opening import describe_opening
from engine.app.board.speech import describe_move
from engine.app.effects import Confirm
from engine.features.friends import card, words
from engine.features.friends.connection import Connection
from engine.features.friends.connection_settings import ConnectionSettings
from engine.features.friends.inbox import Inbox
from engine.features.friends.known import KnownGames
from engine.features.friends.room_invite import RoomInvite
from engine.features.friends.rooms import Rooms
from engine.features.friends.seat import Seat
from engine.remote.links import Join, Play, fragment
from engine.remote.report import Report, Round, opened_round
from engine.remote.series import Series
from engine.rules.game import other_side
from engine.text import N_, _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.app.view import View

_SHOWN_KEY = "tictactoe.remote-game"  # this tab's, for a reload; other tabs may show others


class RemoteGame(HasEnding, HasLink):
    """There is one for the life of the page, so that a connection outlasts a change of game."""

    why_no_help = N_(
        "The coach stays out of remote games. You can review the game when it is over."
    )

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.home.settings)
        self.known, self.rooms = KnownGames(app), Rooms(app.saves)
        self.people, self.connection_settings = self.known.people, ConnectionSettings(app)
        self.inbox, self.seat = Inbox(self), Seat(self)
        self.invite = RoomInvite(self)
        self.connection = Connection(self)
        self.set_aside_for = ""  # the key of a new game that took the place of an open one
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
        return self.match.has_moved() and not self.is_over

    @property
    def is_locked(self) -> bool:
        return not self.series.my_turn

    @property
    def result(self) -> "str | None":
        return self.series.current.result

    @property
    def is_on_show(self) -> bool:
        return self.is_home and self.app.navigation.top == "play"

    @property
    def is_live(self) -> bool:
        return self.connection.is_live

    @property
    def owes_link(self) -> bool:
        """Whether the player has news for the friend, and no connection to carry it."""
        return self.series.has_news and self.connection.needs_links

    @property
    def last_friend(self) -> "Series | None":
        """The latest game with somebody who can be told from anyone else."""
        for series in self.known.latest_first():
            room = self.rooms.find(series.room)
            if series.friend_id or (room and room.has_met):
                return series
        return None

    @property
    def _is_as_chosen(self) -> bool:
        return bool(self.match.set_up) == self.settings.has_opening

    def under(self, settings: "Settings") -> "RemoteGame":
        is_changed = settings.has_opening != self.settings.has_opening
        self.settings = settings
        self.refresh()
        series = self.series
        if self.match.game is not settings.game:
            self._take(self._pick())
        elif series.is_blank and not self._is_as_chosen and (is_changed or not series.is_shared):
            has_friend = self.connection.is_in_use or self.invite.awaits_guest or series.friend_id
            self._take(self._fresh(series.my_turn, series if has_friend else None))
        return self

    def refresh(self) -> bool:
        """Never true: another tab can only make the player's move, and a second is refused."""
        self.series: Series = self.known.get(self.series.key) or self.series
        self.match, self.side = self.series.current.match, self.series.side
        self.rival = self.series.friend
        return False

    def report(self, series: "Series | None" = None) -> Report:
        return (series or self.series).report(
            self.connection_settings.get("name"), self.people.own_id
        )

    def status(self) -> str:
        return words.status(self.series)

    def again(self) -> str:
        return _("Rematch")

    def play_again(self) -> None:
        self.rematch()

    def badge(self) -> str:
        return self.connection.badge()

    def follow_friend(self) -> None:
        """After each event, whether or not the game is on show."""
        if self.is_home:
            self.people.ensure_own_id()
            self.refresh()
        self.connection.follow()
        self.seat.follow()

    def fill(self, view: "View") -> None:
        view.tone = self.result or self.match.turn
        if self.is_on_show:
            view.panels["remote"] = card.game_panel(self, view.pieces)
            view.panels["room"] = card.room_panel(self)

    def reset_tallies(self) -> None:
        self.known.reset_tallies()

    def link(self) -> "tuple[str, str]":
        room = None if self.invite.is_redirected else self.invite.room
        if room and self.invite.awaits_guest:
            return _("Send this invite to one friend"), fragment(Join(self.report(), room.key))
        link = Play(self.report(), room.pair if room else "")
        return words.link_label(self.series), fragment(link)

    def unsent(self) -> str:
        current = self.series.current
        if not self.owes_link:
            return ""
        if current.resigned:
            return _("Send your resignation")
        return _("Send your move") if current.match.has_moved() else _("Send the game")

    def link_shown(self) -> None:
        self.invite.undo_redirect()
        self.known.keep(self.series)

    def link_sent(self) -> None:
        self.invite.undo_redirect()
        self.amend(is_sent=True, is_shared=True)

    def on_place(self, cell: int) -> None:
        objection = self.match.game.objection(self.match.position, cell)
        if self.series.current.result:
            self.tell(_("The game is over. Choose Rematch to play again."))
        elif not self.series.my_turn:
            how = _("Send them the link, and open the one they send back.")
            self.tell(sentence(self.status()), how if self.owes_link else "")
        elif objection:
            self.tell(sentence(objection))
        else:
            self.keep(self.series.played(cell))
            self.app.say(self.news(moved=True))

    def on_new_game(self) -> None:
        """For the friend who is connected, or else for nobody yet. The other game is kept."""
        if self.is_live and self.series.current.result:
            self.rematch()
        else:
            self.app.start(self._begin_new_game())

    def on_same_friend(self) -> None:
        last = self.last_friend
        if last:
            self.keep(self._fresh(True, last))
            self.app.say(words.for_whom(self.series), self.news())
            self.app.go_to_board()

    def on_friend_starts(self) -> None:
        self.keep(self._fresh(False, self.series if self.series.is_shared else None))
        self.app.say(_("Your friend starts."))

    async def on_resign(self) -> None:
        asked = (self.series.key, self.series.number)
        agreed = await Confirm(_("Resign this game?"), _("It counts as a loss."), _("Resign"))
        series = self.series
        if agreed and (series.key, series.number) == asked and not series.current.result:
            self.keep(series.resigned())
            self.app.say(self.news())

    def rematch(self) -> None:
        series = self.series
        if series.can_rematch and self._is_as_chosen:
            self.keep(series.rematch())
        else:
            self.keep(self._fresh(self.match.first(0).turn != self.side, series))
        self.app.say(_("Rematch."), self.own_piece(), self.news())

    def start_afresh(self) -> None:
        """With nobody in particular."""
        self._take(self._fresh(True, None))

    def forget(self, key: str) -> None:
        self.known.forget(key)
        if key == self.series.key:
            self.start_afresh()

    def keep(self, series: Series) -> None:
        """Saves it, and makes it the remote game."""
        self.known.keep(series)
        self._take(series)

    def amend(self, **changes: object) -> None:
        """Saves details of the game. Unlike `keep`, it leaves a conflict unanswered."""
        self.known.keep(self.series.but(**changes))
        self.refresh()

    def tell(self, *sentences: str, is_about_turn: bool = True) -> None:
        """A notice about this game, which goes once the game has moved on."""

        def subject() -> object:
            turn = (self.series.progress, self.owes_link) if is_about_turn else None
            return self.series.key, self.series.number, turn

        told = subject()
        self.app.notify(*sentences, holds=lambda: subject() == told)

    def news(self, moved: bool = False) -> str:
        """The state of play, to be spoken."""
        has_moved = moved and self.match.has_moved() and not self.series.current.resigned
        return paragraph(
            describe_move(self.match, self.app.board.pieces()) if has_moved else "",
            "" if self.match.has_moved() else describe_opening(self.match, self.pieces()),
            sentence(self.status()),
            sentence(self.unsent()) if self.owes_link else "",
        )

    def show(self, series: Series) -> None:
        """Puts it on the board, and sets aside whatever was being played."""
        self.turn_to(series)
        self.app.show(self)

    def turn_to(self, series: Series) -> None:
        """The settings follow it, unless the player has changed them for its next game."""
        settings, match = self.app.home.settings, series.current.match
        if match.game.favours_x and not (self.is_home and series.key == self.series.key):
            settings = settings.changed(opening="balanced" if match.set_up else "")
        self.keep(series)
        self.app.use(settings.changed(opponent="remote").with_game(match.game))

    def own_piece(self) -> str:
        return _("You play {piece}.", piece=self.pieces()[self.side])

    async def _begin_new_game(self) -> None:
        if not await self.connection.cancel_set_up():
            return
        is_kept = self.at_stake or self.invite.awaits_guest
        has_friend = self.connection.has_peer
        self._take(self._fresh(True, self.series if has_friend else None))
        news = words.for_whom(self.series) if has_friend else ""
        if is_kept and has_friend:
            self.app.acknowledge(_("New game."), words.set_aside(), news)
        elif is_kept:  # a phone has no room for a notice as well as Invite and Your games
            self.set_aside_for = self.series.key
            self.app.say(_("New game."), words.set_aside())
        else:
            self.app.say(_("New game."), news, self.news())

    def _take(self, series: Series) -> None:
        self.series = series
        self.inbox.drop_conflict()
        self.refresh()
        try:
            self.app.device.tab_store.set(_SHOWN_KEY, series.key)
        except OSError:
            pass  # a reload then opens the latest game instead

    def _pick(self) -> Series:
        """A game of the chosen kind, with the friend who is here or invited if there is one.

        The latest counts even if it is over, since its room may bring a rematch.
        """
        games = self.known.latest_first()
        has_friend = self.connection.is_in_use or self.invite.awaits_guest
        for series in games:
            may_go_on = series is games[0] and series.room and not has_friend
            is_open = not series.current.result or series.has_news or may_go_on
            is_theirs = self.connection.has_game(series) or not has_friend
            if series.current.game is self.settings.game and is_open and is_theirs:
                return series
        return self._fresh(True, self.series if has_friend else None)

    def _fresh(self, moves_first: bool, earlier: "Series | None") -> Series:
        """For the friend of an `earlier` game, or else for whoever answers first."""
        series_id, game = self.app.device.secret(8), self.settings.game
        first = opened_round(game, series_id, 0) if self.settings.has_opening else Round(game)
        side = first.turn if moves_first else other_side(first.turn)
        series = Series(series_id, "XO".index(side), first)
        if not earlier:
            return series
        self.connection.add_game(series.key)
        return series.but(
            friend=earlier.friend, friend_id=earlier.friend_id, room=earlier.room, is_shared=True
        )
