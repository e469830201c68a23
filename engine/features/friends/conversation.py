"""What two connected browsers say to each other, and what that does to the game."""

from engine.features.friends import words
from engine.features.friends.effects import Send
from engine.remote import Refused
from engine.remote.channel import Channel
from engine.remote.report import Report
from engine.remote.series import key_for
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.friends.mode import RemoteGame


class Conversation:
    def __init__(self, game: "RemoteGame") -> None:
        self.channel = Channel()
        self._game = game
        self._heard: "Report | None" = None
        self._told: object = None
        self._refusal = ""

    @property
    def offer(self) -> "Report | None":
        """The friend's rematch, or other game. It takes the board only if the player agrees."""
        last, series = self._heard, self._game.series
        elsewhere = last and (key_for(last) != series.key or last.number > series.number)
        return last if elsewhere else None

    def follow(self) -> None:
        """The friend hears of every change, whichever tab made it."""
        if self._game.report().data() != self._told:
            self.speak()

    def speak(self) -> None:
        report = self._game.report()
        self._told = report.data()
        self._game.app.emit(Send(self.channel.write(report)))

    def hear(self, text: object) -> None:
        try:
            self._take(self.channel.read(text))
        except Refused as cause:
            notice = _(
                "A message from your friend was refused: {cause}. Your game is kept.", cause=cause
            )
            if notice != self._refusal:
                self._game.app.notify(notice)
            self._refusal = notice
        else:
            self.channel.take()
            self._refusal = ""

    def _take(self, report: Report) -> None:
        game, last, before = self._game, self._heard, self._game.series
        if key_for(report) == before.key:
            after = before.heard(report)
            if after.current is not before.current:
                game.keep(after)  # and believing a doubted link now would take this move back
                game.app.say(game.news(moved=True))
            elif (after.friend, after.previous) != (before.friend, before.previous):
                game.known.keep(after)
        self._heard = report
        moved_on = not last or (key_for(last), last.number) != (key_for(report), report.number)
        if moved_on and self.offer:
            game.app.say(words.offer(game.series, report))
