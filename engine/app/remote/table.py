"""The remote game on the board: the player's own moves, and the reports that arrive by link."""

from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.remote import words
from engine.app.remote.known import KnownGames
from engine.app.remote.preferences import Preferences
from engine.app.session import Session
from engine.app.settings import Settings
from engine.app.speech import describe_move, sentence
from engine.app.table import Table, View
from engine.chance import Chance
from engine.remote import Refused
from engine.remote.report import Report, Round
from engine.remote.series import Series, key_for, series_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects


class RemoteTable(Table):
    def __init__(self, session: Session, chance: Chance, last_key: str = "") -> None:
        """`last_key` names the game that this tab showed before it was reloaded."""
        self.session = session
        self.chance = chance
        self.known = KnownGames(session.saves, session.scores)
        self.preferences = Preferences(session.saves)
        self.is_live = False
        self.is_calling = False  # a connection is being set up, and will carry any move made now
        # The games of the present call, if there is one. Its friend must be shown no others.
        self.call_keys: "set[str]" = set()
        # A link that was refused, which the player may still choose to believe.
        self.doubted: "Report | None" = None
        last = self.known.get(last_key)
        self._series = last if last and last.current.game is session.settings.game else self._pick()

    @property
    def series(self) -> Series:
        """The saves come first, because another tab may have taken this game further."""
        self._series = self.known.get(self._series.key) or self._series
        return self._series

    @property
    def is_chosen(self) -> bool:
        return self.session.settings.opponent == "remote"

    @property
    def owes_link(self) -> bool:
        """Whether the last thing done was this player's, with no live connection to carry it."""
        series, current = self.series, self.series.current
        if self.is_live or self.is_calling:
            return False
        if current.resigned:
            return series.side in current.resigned
        return current.turn != series.side

    def report(self) -> Report:
        return self.series.report(self.preferences.get("name"))

    def view(self) -> View:
        series, current = self.series, self.series.current
        view = View(_match(current), words.status(series), locked=not series.my_turn)
        view.side = series.side
        view.tone = current.result or current.turn
        view.badge = "Live" if self.is_live else "Not connected" if self.is_calling else "By link"
        return view

    def place(self, cell: int) -> "Effects":
        series = self.latest()
        current = series.current
        if current.result:
            return [("notice", "The game is over. Choose Rematch to play again.")]
        if not series.my_turn:
            how = " Send them the link, and open the one they send back." if self.owes_link else ""
            return [("notice", sentence(words.status(series)) + how)]
        objection = current.game.objection(current.position, cell)
        if objection:
            return [("notice", sentence(objection))]
        return self.show(series.played(cell)) + [("say", self.news(moved=True))]

    def new_game(self) -> "Effects":
        """The game that was on the board is not lost: it waits among the known ones."""
        series = self.latest()
        if self.is_live and series.current.result:
            return self.rematch()
        effects = self.start()
        if series.current.moves and not series.current.result:
            return effects + [("notice", "New game. The other one is kept under Your games.")]
        return effects + [("say", "New game. " + self.news())]

    def start(self, side: str = "X") -> "Effects":
        self._series = self._fresh(side)
        if side == "O":
            self.known.keep(self._series)  # its link is about to be sent
        self.doubted = None
        return [("remote.changed",)]

    def resign(self) -> "Effects":
        series = self.latest()
        if series.current.result:
            return []
        return self.show(series.resigned()) + [("say", self.news())]

    def rematch(self) -> "Effects":
        series = self.latest()
        if not series.current.result:
            return []
        if series.can_rematch:
            effects = self.show(series.rematch())
        else:
            effects = self.start("O" if series.side == "X" else "X")
        return effects + [("say", f"Rematch. You play {self.series.side}. " + self.news())]

    def resume(self, key: str) -> "Effects":
        series = self.known.get(key)
        if series is None:
            return []
        return self.show(series) + [("say", f"{words.title(series)}. {self.news()}")]

    def forget(self, key: str) -> "Effects":
        self.known.forget(key)
        effects = self.start() if key == self._series.key else []
        return effects + [("say", "Game forgotten.")]

    def follow_settings(self) -> "Effects":
        if self.is_chosen and self.series.current.game is not self.session.settings.game:
            self._series, self.doubted = self._pick(), None
        return [("remote.changed",)]

    def open(self, report: Report, what: str = "link") -> "Effects":
        """Takes in a report that came by hand. If it is refused, it is left in `doubted`."""
        self.session.saves.refresh()
        known = self.known.get(key_for(report))
        if known is None:
            own = self.known.get(f"{report.series_id}-{report.seat}")
            if own is None:
                return self.believe(report)
            return self._doubt(own, report, f"This is your own {what}. Send it to your friend.")
        try:
            series = known.heard(report)
        except Refused as cause:
            return self._doubt(
                known, report, f"That {what} was refused: {cause}. Your game is kept."
            )
        # An invite is often a move behind: that is the move which a dropped connection lost.
        if what == "link" and known.is_ahead_of(report):
            older = "That link is older than the game here, so this is the latest position. "
            return self.show(known) + [("notice", older + self.news())]
        ending = ""
        if report.number > series.number:
            self.known.keep(series)
            ending = f"Last game: {sentence(words.status(series))} This is the rematch. "
            series = series.rematch().heard(report)
        effects = self.show(series)
        return effects + [("notice" if ending else "say", ending + self.news(moved=True))]

    def believe(self, report: Report) -> "Effects":
        """Takes the sender's word for the whole game. One that is already over is not scored."""
        series, known = series_from(report), self.known.get(key_for(report))
        if known:
            series = series.but(earlier=known.earlier)
        self.known.keep(series, count=False)
        return self.show(series) + [("say", f"You play {series.side}. {self.news(moved=True)}")]

    def show(self, series: Series) -> "Effects":
        """Saves a series and puts it on the board, whatever was being played."""
        self.known.keep(series)
        self._series, self.doubted = series, None
        game, settings = series.current.game, self.session.settings
        if self.is_chosen and game is settings.game:
            return [("remote.changed",)]
        values = dict(settings.pairs())
        values.update({"opponent": "remote", "game": game.name, "line": str(game.line)})
        values["misere"] = "1" if game.misere else ""
        return self.session.set_aside(Settings(values)) + [("remote.changed",)]

    def latest(self) -> Series:
        self.session.saves.refresh()
        return self.series

    def news(self, moved: bool = False) -> str:
        """The state of play, to be spoken."""
        current = self.series.current
        text = sentence(words.status(self.series))
        if moved and current.moves and not current.resigned:
            text = describe_move(_match(current), saved_pieces(self.session.saves)) + " " + text
        return text + (" The link for your friend is ready to send." if self.owes_link else "")

    def _doubt(self, known: Series, report: Report, notice: str) -> "Effects":
        effects = self.show(known)
        self.doubted = report
        return effects + [("notice", notice)]

    def _pick(self) -> Series:
        for series in self.known.all():
            is_open = (
                series.current.game is self.session.settings.game and not series.current.result
            )
            if is_open and (not self.call_keys or series.key in self.call_keys):
                return series
        return self._fresh("X")

    def _fresh(self, side: str) -> Series:
        series_id = f"{self.chance.below(1 << 16):04x}{self.chance.below(1 << 16):04x}"
        series = Series(series_id, "XO".index(side), Round(self.session.settings.game))
        if self.call_keys:
            self.call_keys.add(series.key)
            return series.but(friend=self._series.friend)
        return series


def _match(played: Round) -> Match:
    return Match(played.game, played.moves, played.position)
