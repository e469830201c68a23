"""Headless players of remote games, with a wire between them that a test controls."""

from engine.app.events import Signal
from tests.support.headless import Browser, Tab


class Player(Tab):
    """One tab. Two that share a `browser` share their saves."""

    def __init__(self, seed, browser=None, query="opponent=remote"):
        super().__init__(browser or Browser(seed=seed))
        self.notices, self._caught_up_with = [], None
        self.open("?" + query)

    def send(self, event):
        before, self._caught_up_with = len(self.spoken), None
        super().send(event)
        if not self._events and self.notice and self.spoken[before:]:
            self.notices += [text for text in self.spoken[before:] if text in self.notice]
        return self

    def catch_up(self):
        """Unless that was its last event, and neither the saves nor the time have changed since."""
        if self._caught_up_with != (self.store.texts, self.browser.now):
            super().catch_up()
            self._caught_up_with = (dict(self.store.texts), self.browser.now)
        return self

    @property
    def game(self):
        return self.app.features.loaded["friends"].game

    @property
    def codes(self):
        return self.game.connection.codes

    @property
    def round(self):
        return self.catch_up().game.series.current

    def link(self):
        return self.game.link()[1]

    def paste(self, text):
        return self.press("friends.paste", text)

    def agree(self):
        """To the friend's offer, or else to the result card's rematch."""
        is_over = "result" in self.view.panels and "question" not in self.view.panels
        return self.press("ending.again" if is_over else "friends.agree")

    def claim(self, link):
        """Opens a link that is for another browser, and says that it is this player's."""
        assert "misaddressed" in self.go(link).view.panels
        return self.press("friends.that_is_me")

    def resign(self):
        return self.press("screen.resign").answer()

    def hear(self, text):
        return self.send(Signal("friends.received", text))

    def wait(self, seconds):
        self.browser.wait(seconds)
        return self

    def code_after(self, action, *values):
        return self.press(f"friends.{action}_by_codes", *values)["live"]["code"]


def play_by_link(first, second, moves):
    for name in moves.split():
        second.go(first.place(name).link())
        first, second = second, first


def connect(host, guest, claims=False):
    if "misaddressed" in guest.go(host.code_after("invite", "this")).view.panels and claims:
        guest.press("friends.that_is_me")
    host.paste(guest.code_after("join"))
    for player in (host, guest):
        player.outbox.clear()
        player.send(Signal("friends.opened"))
    deliver(host, guest)


def deliver(one, other):
    while one.outbox or other.outbox:
        for sender, receiver in ((one, other), (other, one)):
            if sender.outbox:
                receiver.hear(sender.outbox.pop(0))


def play_live(first, second, moves):
    for name in moves.split():
        deliver(first.place(name), second)
        first, second = second, first
