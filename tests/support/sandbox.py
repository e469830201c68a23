"""A headless tab's sandbox. It runs the real session, but here, and with no alarm."""

import random

from engine.app.events import Answer
from engine.app.workers import WorkerError
from engine.bots.session import Session
from tests.support.searching import ticking

# A bot that has this in it stands for one that cannot be interrupted.
HANGS = "# hangs"


class Sandbox:
    def __init__(self, tab, request):
        self.tab, self.requests = tab, []
        self.session, self.chance = Session(lambda seconds: None, ticking()), random.getstate()
        error = WorkerError("there is no connection") if "python" in tab.browser.missing else None
        tab.later(lambda: tab.send(Answer(request, None, error)), about=request)

    def ask(self, request):
        self.requests.append(request.text)
        self.tab.later(lambda: self.tab.send(Answer(request, self._reply(request))), about=request)

    def _reply(self, request):
        if HANGS in request.text:
            self.tab.browser.now += request.patience
            return "silent", ""
        outer = random.getstate()
        random.setstate(self.chance)
        reply = self.session.answer(request.text)
        self.chance = random.getstate()
        random.setstate(outer)
        return "reply", reply
