"""Headless tabs that play the evolving opponent, and runs to compare theirs with."""

from dataclasses import replace
from unittest.mock import patch

from engine.evolution import service
from engine.evolution.snapshot import read_snapshot, write_snapshot
from engine.rules.game import other_side
from tests.support import headless, threads

SMALL = {"population": 10, "swiss_rounds": 2, "generations_per_game": 2}


def perform(operation, request):
    return threads.perform("evolution." + operation, request)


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


def harmless_move(match, network):
    return min(match.legal_moves(), key=lambda cell: _wins(match.played(cell), network))


def _wins(match, network):
    """Whether the player, who has just moved, cannot help winning."""
    side = other_side(match.turn)
    match = match if match.result else match.played(network.move(match.position))
    if match.result:
        return match.result == side
    return all(_wins(match.played(cell), network) for cell in match.legal_moves())


class Browser(headless.Browser):
    def __init__(self, **settings):
        super().__init__({"training": {**SMALL, **settings}})

    def open(self, algorithm="neat", side="X", more=""):
        tab = Tab(self).open(f"?opponent=evolving&algorithm={algorithm}&side={side}{more}")
        self.run(until=lambda: tab.trainer.saved)
        return tab

    def population(self, algorithm="neat"):
        return timeless(self.records["population/" + algorithm])


class Tab(headless.Tab):
    @property
    def training(self):
        return self.app.features.loaded["training"]

    @property
    def trainer(self):
        return self.training.trainer

    @property
    def workers(self):
        """The coordinator first."""
        return sorted(self.threads.values(), key=self._is_helper)

    def _is_helper(self, thread):
        return thread.worker is not self.trainer.pool.coordinator

    def train(self):
        return self.press("training.train")

    def move(self, cell):
        """The player's move, and then the network's."""
        return self.place(cell).await_reply()

    def await_reply(self):
        """Without letting training get any further meanwhile."""
        while self.app.board.machine_to_move:
            timers = [e for e in self._waiting() if type(e[2]).__name__ == "Sleep"]
            self.browser.happen(min(timers or self._waiting(), key=lambda entry: entry[0]))
        return self

    def win(self):
        self.catch_up().new_game()
        side = self.app.home.side
        line = self.await_reply().training.playing.losing_line[other_side(side)]
        for cell in line["XO".index(side) :: 2]:
            self.move(cell)
        return self

    def hold(self):
        """A game that the player does not win, and which so teaches no trick."""
        self.catch_up().new_game().await_reply()
        while not self.match.result:
            self.move(harmless_move(self.match, self.training.playing.champion.network))
        return self

    def set(self, **settings):
        for name, value in settings.items():
            self.press("lab.edit", name, str(value))
        return self.press("lab.apply")

    def look_at(self, view):
        self.visit("lab").press("lab.choose", "lab-view", view).browser.run()
        self.browser.wait(2)  # while it trains, the lab draws only now and then
        return self

    def switch(self, algorithm):
        return self.press("lab.switch", "algorithm", algorithm)

    def reset(self):
        return self.press("lab.reset").answer()
