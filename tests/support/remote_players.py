"""Headless players of remote games, with a wire between them that a test controls."""

from engine.app.remote.call import Call
from engine.app.remote.inbox import Inbox
from engine.app.remote.table import RemoteTable
from engine.app.saves import Saves, Store
from engine.app.session import Session
from engine.app.settings import Settings
from engine.chance import Chance
from engine.remote.letters import Play, fragment, read_letter
from engine.rules.notation import format_moves, parse_cell

DESCRIPTION = "\r\n".join(
    [
        "v=0",
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
        "a=candidate:1 1 udp 2113937151 0f8fad5b-d9cb-469f-a165-70867728950e.local 50123 typ host",
        "a=ice-ufrag:k3/Z",
        "a=ice-pwd:Qm9ndXM+cGFzc3dvcmQ/MTIz",
        "a=fingerprint:sha-256 " + ":".join(["0A", "F3", "00", "7C"] * 8),
        "",
    ]
)


class Player:
    """One tab. Two that share a `store` are tabs of one browser."""

    def __init__(self, seed, store=None, **settings):
        self.store = store or Store()
        self.session = Session(
            Settings(dict({"opponent": "remote"}, **settings)), Saves(self.store)
        )
        self.table = RemoteTable(self.session, Chance(seed))
        self.call = Call(self.table)
        self.inbox = Inbox(self.table, self.call)
        self.notices, self.spoken, self.outbox, self.asked = [], [], [], []

    def do(self, effects):
        """Performs effects as the page does."""
        for effect in effects:
            if effect[0] == "settings":
                self.do(self.table.follow_settings())
            elif effect[0] == "remote.changed":
                self.do(self.call.table_changed())
            else:
                lists = {"notice": self.notices, "say": self.spoken, "remote.send": self.outbox}
                if effect[0] in lists:
                    lists[effect[0]].append(effect[1])
                else:
                    self.asked.append(effect)
        return self

    @property
    def round(self):
        return self.table.latest().current

    @property
    def moves(self):
        return format_moves(self.round.game, self.round.moves, " ")

    @property
    def score(self):
        score = self.session.scores.all_time(self.session.settings.slot)
        return score["won"], score["drawn"], score["lost"]

    def play(self, name):
        return self.do(self.table.place(parse_cell(self.round.game, name)))

    def choose(self, name, value):
        return self.do(self.session.change(self.session.settings.changed(name, value)))

    def link(self):
        return fragment(Play(self.table.report()))

    def open(self, text):
        return self.do(self.inbox.deliver(read_letter(text)))

    def agree(self):
        return self.do(self.inbox.agree())

    def hear(self, text):
        return self.do(self.call.received(text))

    def wait(self, ticks):
        for _ in range(ticks):
            self.do(self.call.tick())


def play_by_link(first, second, moves):
    for name in moves.split():
        second.open(first.play(name).link())
        first, second = second, first


def letter_of(player, effects):
    return player.do(effects).do(player.call.gathered(DESCRIPTION)).call.letter.code()


def connect(host, guest):
    guest.open(letter_of(host, host.call.invite()))
    host.open(letter_of(guest, guest.call.join()))
    for player in (host, guest):
        player.outbox.clear()
        player.do(player.call.opened())
    deliver(host, guest)


def deliver(one, other):
    while one.outbox or other.outbox:
        for sender, receiver in ((one, other), (other, one)):
            if sender.outbox:
                receiver.hear(sender.outbox.pop(0))


def play_live(first, second, moves):
    for name in moves.split():
        deliver(first.play(name), second)
        first, second = second, first
