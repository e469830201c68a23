"""A browser with no page: each tab is the real App, and this performs its effects.

Whatever takes time in a real browser waits in one queue, so a test can stop between any two events.
It keeps to what MicroPython accepts, apart from the workers, which run the real services.
"""

import binascii
import json
from datetime import date

from engine.app.app import App
from engine.app.events import Action, Answer, Open, Place, Signal, Touch
from engine.app.saves.items import STORAGE_KEY
from engine.chance import Chance
from engine.documents import BadDocument, check_size
from engine.features.play import opponents
from engine.rules import cell_name, format_moves, game_from_key, parse_cell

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
# A test finds these in `effects`, and nothing else comes of them.
ONLY_NOTED = ("Focus", "ScrollTo", "AddCandidates", "Disconnect", "Sound", "Celebrate")
ONLY_NOTED += ("StartOffline", "SaveMore", "CheckForUpdate", "WatchDrops")
SECONDS_A_JOB = 0.2  # of a worker, or of the database
SECONDS_A_READING = 0.002


class Store:
    def __init__(self, changed=lambda: None):
        self.texts, self.changed = {}, changed
        self.refuses = ()  # "read" and "write"
        self.quota = None  # in characters
        self.traffic = 0  # characters read and written

    def get(self, key):
        self._check("read")
        self.traffic += len(self.texts.get(key, ""))
        return self.texts.get(key)

    def set(self, key, text):
        self._check("read" if text is None else "write")  # a browser always lets a key be removed
        if text is None:
            self.texts.pop(key, None)
        elif self.quota and len("".join(dict(self.texts, **{key: text}).values())) > self.quota:
            raise OSError
        else:
            self.texts[key] = text
            self.traffic += len(text)
        self.changed()

    def keys(self):
        self._check("read")
        return list(self.texts)

    def _check(self, kind):
        if kind in self.refuses:
            raise OSError


class Browser:
    """`saved` is the text of saves of version 1, or their sections."""

    def __init__(self, saved=None, seed=0):
        self.store = Store(self._saves_changed)
        if saved is not None:
            is_text = isinstance(saved, str)
            self.store.texts[STORAGE_KEY] = saved if is_text else json.dumps(dict(saved, version=1))
        self.records = {}
        self.refuses = ()  # of the database: "read" and "write"
        self.missing = set()  # features that cannot be downloaded
        self.now, self.date, self.seed = 0.0, date(2027, 3, 1), 1000 * seed
        self.tabs, self.queue, self.lock_queue = [], [], []
        self.acting = None
        self.would_keep_saves, self.keeps_saves = True, False
        self.installation = ""

    def open(self, address=""):
        return self.new_tab().open(address)

    def new_tab(self):
        return Tab(self)

    def run(self, until=lambda: False, events=5000):
        """Returns once `until` holds, nothing is left to do, or that many events have passed."""
        for _ in range(events):
            due = [entry for entry in self.queue if entry[0] <= self.now]
            if until() or not due:
                return
            self.happen(due[0])

    def wait(self, seconds):
        end = self.now + seconds
        self.run()
        while any(entry[0] <= end for entry in self.queue):
            self.now = max(self.now, min(entry[0] for entry in self.queue))
            self.run()
        self.now = max(self.now, end)

    def happen(self, entry):
        self.queue = [other for other in self.queue if other is not entry]
        self.now = max(self.now, entry[0])
        entry[3]()

    def pass_lock(self):
        firsts = {request.name: (tab, request) for tab, request in reversed(self.lock_queue)}
        for tab, request in firsts.values():
            if not request.is_done:
                tab.later(lambda t=tab, r=request: r.is_done or t.send(Answer(r, True)))

    def _saves_changed(self):
        for tab in self.tabs:
            if tab is not self.acting and not any(e[1:3] == (tab, "saves") for e in self.queue):
                tab.later(tab.catch_up, about="saves")


class Tab:
    """It is also its App's device."""

    page_url, can_share, cores, gigabytes = "https://example.org/a/", True, 2, 2
    share_outcome = "sent"
    language = wanted_language = browser_language = "en"
    address_language = ""
    can_work_offline = is_metered = is_in_background = False

    def __init__(self, browser):
        self.browser, self.store, self.tab_store = browser, browser.store, Store()
        self.reduces_motion = True
        self.history, self.entry = [], -1
        self.readings = 0
        self.stillborn = 0  # how many of the next workers fail to start

    def open(self, address=""):
        """Loads the page afresh."""
        self._add_entry(address)
        return self.reload()

    def reload(self):
        browser = self.browser
        self.close()
        browser.tabs.append(self)
        browser.seed = self.seed = browser.seed + 1
        self._secrets = Chance(self.seed)
        self.effects, self.spoken, self.outbox, self.threads = [], [], [], {}
        self.sandboxes = {}
        self.question, self._events, self.app = None, [], App(self)
        self.send(Open(self.address))
        while "matchup" not in self.view.panels:
            browser.happen(self._waiting()[0])
        return self

    def go(self, address):
        """Changes the address of the page that is open."""
        self._add_entry(address)
        return self.send(Open(self.address))

    def back(self, steps=1):
        self.entry -= steps
        assert 0 <= self.entry < len(self.history)
        return self.send(Open(self.address))

    def forward(self):
        return self.back(-1)

    def _add_entry(self, address):
        self.history = self.history[: self.entry + 1] + [address.replace(self.page_url, "")]
        self.entry += 1

    def close(self):
        browser = self.browser
        browser.tabs = [tab for tab in browser.tabs if tab is not self]
        browser.queue = [entry for entry in browser.queue if entry[1] is not self]
        self._ReleaseLock(None)

    def send(self, event):
        self._events.append(event)
        if len(self._events) == 1:
            events = self._events
            while events:
                self.browser.acting = self
                for effect in self.app.handle(events[0]):
                    self.effects.append(effect)
                    if type(effect).__name__ not in ONLY_NOTED:
                        getattr(self, "_" + type(effect).__name__)(effect)
                self.view = self.app.view()
                events.pop(0)
        return self

    def later(self, happen, seconds=0, about=None):
        self.browser.queue.append((self.browser.now + seconds, self, about, happen))

    def catch_up(self):
        return self.send(Signal("saves_changed"))

    # What a player does.

    def press(self, name, *values):
        return self.send(Action(name, *values))

    def choose(self, name, value):
        return self.press("matchup.choose", name, value)

    def choose_game(self, key, action="screen.choose_game", *values):
        """Through the sheet of tiles that the action opens. No key is all games."""
        tiles = [tile["value"] for tile in self.press(action, *values)["chooser"]["tiles"]["games"]]
        self.press("chooser.change", "chosen-game", key if key in tiles else key.split("-")[0])
        if self["chooser"]["tiles"]["has_options"]:
            game = game_from_key(key)
            self.press("chooser.change", "chosen-line", str(game.line))
            self.press("chooser.change", "chosen-misere", "1" if game.misere else "")
        return self.press("chooser.done")

    def visit(self, screen):
        return self.press("visit", screen)

    def new_game(self):
        return self.press("screen.new_game")

    def answer(self, agrees=True):
        question, self.question = self.question, None
        return self.send(Answer(question, agrees))

    def place(self, square):
        is_name = isinstance(square, str)
        return self.send(Place(parse_cell(self.match.game, square) if is_name else square))

    def touch(self, square, after=1.0):
        """A finger's tap, that many seconds after whatever came before."""
        cell = parse_cell(self.match.game, square)
        self.browser.now += after
        self.send(Signal("large_board.land", cell, self.clock()))
        return self.send(Signal("large_board.lift", self.clock())).send(Touch(cell))

    def await_reply(self):
        match = self.match
        while self.app.board.machine_to_move and self.match is match:
            self.browser.happen(sorted(self._waiting(), key=lambda entry: entry[0])[0])
        return self

    def play(self, moves):
        """Both sides' moves. The computer's are put in the place of its own choice."""
        for name in moves.split():
            if self.app.board.machine_to_move:
                cell, own_choice = parse_cell(self.match.game, name), opponents.instant_move
                opponents.instant_move = lambda *_, cell=cell: cell
                try:
                    self.await_reply()
                finally:
                    opponents.instant_move = own_choice
            else:
                self.place(name)
        return self

    def play_out(self, choose=min):
        while not self.await_reply().match.result:
            self.place(choose(self.match.legal_moves()))
        return self.match.result

    def searches(self):
        """Lets the workers answer whatever is wanted, and says how many requests that was."""
        before = sum(len(thread.operations) for thread in self.threads.values())
        self.browser.run()
        return sum(len(thread.operations) for thread in self.threads.values()) - before

    # What a player sees.

    def __getitem__(self, panel):
        return self.view.panels[panel]

    @property
    def address(self):
        return self.history[self.entry]

    @property
    def screen(self):
        return self["navigation"]["screen"]

    @property
    def sheet(self):
        return self.send(Signal("matchup.open"))["sheet"]

    @property
    def match(self):
        return self.view.match

    @property
    def moves(self):
        return format_moves(self.match.game, self.match.moves, " ")

    @property
    def notice(self):
        return self["play"]["notice"]

    @property
    def streak(self):
        return self["scores"]["streak"]

    def tally(self, kind="all_time"):
        return tuple(column[kind] for column in self["scores"]["tallies"])

    def marked(self, attribute):
        return {
            cell_name(self.match.game, cell): note.attributes[attribute]
            for cell, note in self.view.notes.items()
            if attribute in note.attributes
        }

    def asked(self, *kinds):
        return [effect for effect in self.effects if type(effect).__name__ in kinds]

    # The device.

    def clock(self):
        self.readings += 1  # work that watches the clock would otherwise never end
        return self.browser.now + self.readings * SECONDS_A_READING

    def today(self):
        return self.browser.date

    def minutes(self):
        return 30_000_000 + int(self.browser.now // 60)

    def local_time(self, minutes):
        day = date.fromordinal(719_163 + minutes // 1440)
        return day.year, day.month, day.day, minutes // 60 % 24, minutes % 60

    def date_words(self, minutes):
        return "{2}/{1}/{0}".format(*self.local_time(minutes))

    def time_ago(self, count, unit):
        return f"{count} {unit[0]} ago"

    def secret(self, digits):
        return "".join([f"{self._secrets.below(16):x}" for _ in range(digits)])

    def prefers_reduced_motion(self):
        return self.reduces_motion

    def is_hidden(self):
        return self.is_in_background

    def saves_data(self):
        return self.is_metered

    def installation(self):
        return self.browser.installation

    def pairs(self, query):
        from urllib.parse import parse_qsl

        return parse_qsl(query, keep_blank_values=True)

    def host(self, text):
        import re

        found = re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]+))?", text.lower())
        return found[0] if found and 0 < int(found[2] or 1) < 65536 else ""

    def is_emoji(self, text):
        """Without flags and keycaps, which are tested on the page's own adapter."""
        import re

        picture = "[\u2300-\u2bff\U0001f300-\U0001faff][\U0001f3fb-\U0001f3ff]?"
        return bool(re.fullmatch(f"{picture}(\u200d{picture})*", text))

    # The effects.

    def _waiting(self):
        return [entry for entry in self.browser.queue if entry[1] is self]

    def _Cancel(self, effect):
        self.browser.queue = [e for e in self.browser.queue if e[2] is not effect.request]
        for thread in self.threads.values():
            thread.forget(effect.request)

    def _Say(self, effect):
        self.spoken.append(effect.text)

    def _SetAddress(self, effect):
        if effect.is_new_entry:
            self._add_entry(effect.address)
        self.history[self.entry] = effect.address

    def _Reload(self, effect):
        self.later(self.reload)

    def _Sleep(self, request):
        self.later(lambda: self.send(Answer(request)), request.seconds, request)

    def _Compute(self, request):
        def step():
            try:
                next(request.work)
            except StopIteration as end:
                self.send(Answer(request, end.value))
            else:
                self._Compute(request)

        self.later(step, 0, request)

    def _Confirm(self, request):
        self.question = request

    def _Copy(self, request):
        self.send(Answer(request, True))

    def _Share(self, request):
        self.send(Answer(request, self.share_outcome))

    def _KeepStorage(self, request):
        browser = self.browser
        browser.keeps_saves = browser.keeps_saves or (request.asks and browser.would_keep_saves)
        self.send(Answer(request, browser.keeps_saves))

    def _Install(self, request):
        self.browser.installation = "installed"
        self.send(Answer(request))

    def _LoadFeature(self, request):
        is_missing = request.name in self.browser.missing
        self.send(Answer(request, None, OSError("there is no connection") if is_missing else None))

    _LoadLanguage = _LoadFeature

    def _Mentions(self, request):
        text = request.file.replace(b"\0", b"")
        self._read(request, request.file, any(word.encode() in text for word in request.words))

    def _ReadFile(self, request):
        data = request.file[1] if isinstance(request.file, tuple) else request.file  # with its name
        self._read(request, data, data)

    def _ReadText(self, request):
        name, data = request.file
        is_utf8 = data.decode(errors="replace").encode() == data
        self._read(request, data, (name, data.decode("utf-8-sig") if is_utf8 else None))

    def _read(self, request, data, answer):
        try:
            check_size(len(data), request.max_bytes)
        except BadDocument as error:
            self.send(Answer(request, None, error))
        else:
            self.send(Answer(request, answer))

    def _LoadEditor(self, request):
        is_missing = "editor" in self.browser.missing
        self.send(Answer(request, None, OSError("there is no connection") if is_missing else None))

    def _Deflate(self, request):
        import zlib

        data = zlib.compress(request.text.encode())
        self.send(Answer(request, (len(data), data if len(data) <= request.max_bytes else b"")))

    def _Inflate(self, request):
        import zlib

        try:
            data = zlib.decompressobj().decompress(request.data, request.max_bytes)
        except zlib.error:
            data = b""
        self.send(Answer(request, data))

    def _StartSandbox(self, request):
        from tests.support.sandbox import Sandbox

        self.sandboxes[request.number] = Sandbox(self, request)

    def _AskSandbox(self, request):
        self.sandboxes[request.number].ask(request)

    def _StopSandbox(self, effect):
        self.sandboxes.pop(effect.number, None)

    def _ToBase64(self, request):
        self.send(Answer(request, binascii.b2a_base64(request.buffer).decode().strip()))

    def _ToBuffers(self, request):
        self.send(Answer(request, [text.encode() for text in request.texts]))

    def _FromBuffer(self, request):
        is_buffer = isinstance(request.buffer, bytes)
        self.send(Answer(request, request.buffer.decode() if is_buffer else ""))

    def _Download(self, effect):
        effect.text = "".join([part for part in effect.parts if isinstance(part, str)])

    def _ReadRecords(self, request):
        records = self.browser.records
        self._transact(
            request,
            "read",
            lambda: {n: records[n] for n in request.names if n in records},
        )

    def _WriteRecords(self, request):
        def commit():
            records, guard = self.browser.records, request.guard
            if guard and records.get(guard[0]) != guard[1]:
                return False
            for name, value in request.changes.items():
                records.pop(name, None)
                records.update({} if value is None else {name: value})
            for tab in self.browser.tabs:
                if tab is not self:
                    tab.later(lambda tab=tab: tab.send(Signal("training.records_changed")))
            return True

        self._transact(request, "write", commit)

    def _transact(self, request, kind, work):
        def settle():
            self.browser.now += SECONDS_A_JOB
            if kind in self.browser.refuses:
                self.send(Answer(request, None, OSError("storage is out of order")))
            else:
                self.send(Answer(request, work()))

        self.later(settle)

    def _TakeLock(self, request):
        is_held = any(other.name == request.name for _, other in self.browser.lock_queue)
        if is_held and not request.waits:
            self.later(lambda: self.send(Answer(request, False)))
        else:
            self.browser.lock_queue.append((self, request))
            self.browser.pass_lock()

    def _ReleaseLock(self, effect):
        """With no effect, every lock."""
        self.browser.lock_queue = [
            (tab, request)
            for tab, request in self.browser.lock_queue
            if tab is not self or (effect and effect.name != request.name)
        ]
        self.browser.pass_lock()

    def _StartWorker(self, effect):
        from tests.support.threads import Thread

        if effect.worker not in self.threads:
            self.threads[effect.worker] = Thread(self, effect.worker)

    def _AskWorker(self, request):
        self._StartWorker(request)
        self.threads[request.worker].ask(request)

    def _StopWorker(self, effect):
        if effect.worker in self.threads:
            self.threads[effect.worker].die()

    def _Gather(self, request):
        self.send(Answer(request, DESCRIPTION))

    def _Accept(self, request):
        self.send(Answer(request))

    def _Send(self, effect):
        self.outbox.append(effect.text)

    def _OpenRooms(self, request):
        """tests/support/relay.py has tabs that reach a relay."""
        self.send(Answer(request, None, OSError("there is no connection")))

    def _ReachesRelay(self, request):
        self.send(Answer(request, False))

    def _CloseRooms(self, effect):
        pass

    _SendTo = _CloseRooms

    def _Broadcast(self, effect):
        for tab in self.browser.tabs:
            if tab is not self:
                tab.later(lambda tab=tab: tab.send(Signal("friends.broadcast", effect.text)))


def with_streak(streak, slot="classic/medium", **sections):
    """A browser in which that many games running have been won."""
    score = {"won": streak, "streak": streak, "best": streak}
    return Browser(dict(sections, scores={slot: score}))
