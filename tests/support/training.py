"""Headless tabs that play the evolving opponent, and runs to compare theirs with."""

from dataclasses import replace
from unittest.mock import patch

from engine.evolution import service
from engine.evolution.snapshot import read_snapshot, write_snapshot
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


class Browser(headless.Browser):
    def __init__(self, **settings):
        super().__init__({"training": {**SMALL, **settings}})

    def open(self, algorithm="neat", side="X"):
        tab = Tab(self).open(f"?opponent=evolving&algorithm={algorithm}&side={side}")
        self.run(until=lambda: tab.trainer.saved)
        return tab

    def population(self, algorithm="neat"):
        return timeless(self.records["population/" + algorithm])


class Tab(headless.Tab):
    @property
    def training(self):
        return self.app.feature("training")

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
        while self.app.mode.machine_to_move:
            timers = [e for e in self._waiting() if type(e[2]).__name__ == "Sleep"]
            self.browser.happen(min(timers or self._waiting(), key=lambda entry: entry[0]))
        return self

    def win(self):
        self.catch_up().new_game()
        for cell in self.training.upcoming.losing_line["O"][::2]:
            self.move(cell)
        return self

    def switch(self, algorithm):
        return self.press("lab.edit", "algorithm", algorithm).press("lab.switch")

    def reset(self):
        return self.press("lab.reset").answer()
