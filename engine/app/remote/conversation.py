"""What two connected browsers say to each other, and what that does to the table."""

from engine.app.descriptions import game_title
from engine.app.remote import words
from engine.app.remote.table import RemoteTable
from engine.remote import Refused
from engine.remote.channel import Channel
from engine.remote.report import Report
from engine.remote.series import key_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects


class Conversation:
    def __init__(self, table: RemoteTable) -> None:
        self.channel = Channel()
        self._table = table
        self._last: "Report | None" = None
        self._refusal = ""

    @property
    def offer(self) -> "Report | None":
        """The friend's rematch, or other game. It takes the board only if the player agrees."""
        last, series = self._last, self._table.series
        elsewhere = last and (key_for(last) != series.key or last.number > series.number)
        return last if elsewhere else None

    @property
    def offer_text(self) -> str:
        offer, series = self.offer, self._table.series
        if offer is None:
            return ""
        if key_for(offer) == series.key:
            return f"{words.friend(series)} wants a rematch."
        return f"{words.friend(series)} is at another game: {game_title(offer.current.game)}."

    def accept_offer(self) -> "Effects":
        offer = self.offer
        if offer is None:
            return []
        self._table.call_keys.add(key_for(offer))
        return self._table.open(offer, "game")

    def speak(self) -> "Effects":
        return [("remote.send", self.channel.write(self._table.report()))]

    def hear(self, text: object) -> "Effects":
        try:
            effects = self._take(self.channel.read(text))
        except Refused as cause:
            notice = f"A message from your friend was refused: {cause}. Your game is kept."
            is_new, self._refusal = notice != self._refusal, notice
            return [("notice", notice)] if is_new else []
        self.channel.take()
        self._refusal = ""
        return effects

    def _take(self, report: Report) -> "Effects":
        table, last = self._table, self._last
        before = table.latest()
        effects: "Effects" = []
        if key_for(report) == before.key:
            after = before.heard(report)
            if after.current is not before.current:
                table.known.keep(after)
                table.doubted = None  # believing it now would take this move back
                effects.append(("say", table.news(moved=True)))
            elif (after.friend, after.previous) != (before.friend, before.previous):
                table.known.keep(after)
        self._last = report
        moved_on = not last or (key_for(last), last.number) != (key_for(report), report.number)
        return effects + ([("say", self.offer_text)] if moved_on and self.offer else [])
