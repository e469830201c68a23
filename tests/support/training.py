"""A browser in miniature for the evolving opponent: tabs, a database, a lock and workers.

The workers run the real service. Everything happens through one queue, so that a test can stop
between any two events.
"""

import json
from collections import deque
from collections.abc import Generator
from dataclasses import replace
from unittest.mock import patch

from engine.app.evolving.flow import start
from engine.app.evolving.opponent import Opponent
from engine.app.evolving.pool import Pool
from engine.app.evolving.preferences import Preferences
from engine.app.evolving.shelf import Shelf
from engine.app.evolving.trainer import Trainer
from engine.app.saves import Saves, Store
from engine.app.session import Session
from engine.app.settings import Settings
from engine.evolution import service
from engine.evolution.snapshot import read_snapshot, write_snapshot

SMALL = {"population": 10, "swiss_rounds": 2, "generations_per_game": 2}


def perform(operation, request):
    reply = service.OPERATIONS[operation](request, lambda: 0.0)
    try:
        while isinstance(reply, Generator):
            next(reply)
    except StopIteration as finished:
        reply = finished.value
    return reply


def timeless(snapshot):
    """A saved run without its training times, or the pace at which the page asked for it."""
    run = read_snapshot(snapshot)
    records = tuple(record._replace(seconds=0) for record in run.records)
    settings = {**run.settings, "generations_per_game": 0}
    return write_snapshot(replace(run, records=records, settings=settings))


def unbroken(algorithm, generations, settings=SMALL):
    with patch.object(service, "_held", service._Held()):
        perform("open", {"settings": {**settings, "algorithm": algorithm}})
        for _ in range(generations):
            perform("step", {})
        return timeless(perform("save", {})["snapshot"])


class Browser:
    def __init__(self, **settings):
        self.events = deque()
        self.now = 0.0
        self.records = {}
        self.refuses = ()  # "read" and "write"
        self.store = Store(json.dumps({"version": 1, "training": {**SMALL, **settings}}))
        self.tabs = []
        self.lock_queue = []

    def open(self, algorithm="neat", side="X"):
        self.tabs.append(FakeTab(self, algorithm, side))
        self.run(until=lambda: self.tabs[-1].trainer.saved)
        return self.tabs[-1]

    def run(self, until=lambda: False, events=5000):
        """Returns once `until` holds, nothing is left to do, or that many events have passed."""
        while self.events and events and not until():
            tab, happen = self.events.popleft()
            self.now += 0.2
            events -= 1
            if tab in self.tabs:
                happen()

    def population(self, algorithm="neat"):
        return timeless(self.records["population/" + algorithm])

    def pass_lock(self):
        for place, tab in enumerate(self.lock_queue):
            tab.later(lambda tab=tab, place=place: tab.answer_lock(place == 0))


class FakeTab:
    """Also the tab's device, lock and database."""

    workers = 2

    def __init__(self, browser, algorithm, side):
        self.browser, self.lock = browser, self
        self.held = self.contended = False
        self.threads = []
        self.stillborn = 0  # how many of the next starts fail
        saves = Saves(browser.store)
        settings = Settings({"opponent": "evolving", "algorithm": algorithm, "side": side})
        self.session = Session(settings, saves)
        pool = Pool(lambda: FakeWorker(self), self.clock)
        self.trainer = Trainer(pool, Shelf(self), Preferences(saves), self)
        self.opponent = Opponent(self.session, self.trainer)
        self.opponent.follow()

    def later(self, happen):
        self.browser.events.append((self, happen))

    def clock(self):
        return self.browser.now

    def kill(self):
        self.browser.tabs.remove(self)
        if self in self.browser.lock_queue:
            self.browser.lock_queue.remove(self)
            self.browser.pass_lock()

    def perform(self, effects):
        for name, *arguments in effects:
            if name in ("finished", "forfeited"):
                getattr(self.opponent, name)(*arguments)
        self.opponent.follow()

    def play(self, cell=None):
        """The player's move, if one is given, and then the network's."""
        if cell is not None:
            self.perform(self.session.place(cell))
        if awaited := self.session.awaited_reply():
            self.perform(self.session.reply(awaited[1], self.opponent.move(*awaited)))

    def win(self):
        self.perform(self.session.new_game())
        for cell in self.opponent.upcoming.losing_line["O"][::2]:
            self.play(cell)

    def switch(self, algorithm):
        self.perform(self.session.set_aside(self.session.settings.changed("algorithm", algorithm)))

    def finish(self, flow):
        start(flow)
        self.browser.run()

    def request(self, changed):
        self._lock_changed = changed
        if self not in self.browser.lock_queue:
            self.browser.lock_queue.append(self)
            self.browser.pass_lock()

    def answer_lock(self, granted):
        if not self.held and self in self.browser.lock_queue:
            self.held = granted and self.browser.lock_queue[0] is self
            self.contended = not self.held
            self._lock_changed()

    def release(self):
        if self.held:
            self.held = False
            self.browser.lock_queue.remove(self)
            self.browser.pass_lock()

    def read(self, names):
        records = self.browser.records
        return self._transaction("read", lambda: {n: records[n] for n in names if n in records})

    def write(self, changes, guard=None):
        def commit():
            records = self.browser.records
            if guard and records.get(guard[0]) != guard[1]:
                return False
            for name, value in changes.items():
                records.pop(name, None)
                records.update({} if value is None else {name: value})
            for tab in self.browser.tabs:
                if tab is not self:
                    tab.later(tab.trainer.refresh)
            return True

        return self._transaction("write", commit)

    def _transaction(self, kind, work):
        def settle(done, failed):
            if kind in self.browser.refuses:
                failed(OSError("storage is out of order"))
            else:
                done(work())

        return lambda done, failed: self.later(lambda: settle(done, failed))


class FakeWorker:
    def __init__(self, tab):
        self.tab = tab
        self.operations = []
        self.stop()
        tab.threads.append(self)

    @property
    def is_busy(self):
        return bool(self.pending)

    def stop(self):
        self.started, self.pending, self.held = 0, [], service._Held()

    def die(self):
        pending = self.pending
        self.stop()
        for failed in pending:
            failed("it crashed", True)

    def request(self, operation, arguments, done, failed):
        name, pending = operation.removeprefix("evolution."), self.pending
        pending.append(failed)

        def answer():
            if pending is not self.pending:
                return
            if not self.started and self.tab.stillborn:
                self.tab.stillborn -= 1
                self.die()
                return
            self.started = 1
            self.operations.append(name)
            pending.remove(failed)
            try:
                with patch.object(service, "_held", self.held):
                    reply = {} if name == "ready" else perform(name, arguments)
            except ValueError as error:
                failed(str(error), False)
            else:
                plain = {key: value for key, value in reply.items() if not isinstance(value, bytes)}
                done({**reply, **json.loads(json.dumps(plain))})

        self.tab.later(answer)
