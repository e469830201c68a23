"""The workers of a headless tab. They run the real services, on clocks that do not vary."""

import io
import json
from collections.abc import Generator
from unittest.mock import patch

from engine import qr
from engine.app.events import Answer
from engine.app.workers import WorkerError, WorkerProgress
from engine.bots import source_service
from engine.documents import NewerVersion
from engine.evolution import experiment_service
from engine.evolution import service as evolution
from engine.features.backup import service as backup
from engine.features.classroom import service as feedback
from engine.handins import service as handins
from engine.search import service as search
from engine.work import finish
from tests.support.headless import SECONDS_A_JOB
from tests.support.searching import ticking

SERVICES = {"search": search, "evolution": evolution, "backup": backup, "qr": qr}
SERVICES |= {"experiment": experiment_service, "source": source_service, "handins": handins}
SERVICES |= {"feedback": feedback}


def perform(operation, request):
    service, name = operation.split(".")
    if name == "ready":
        return {}
    if service == "backup":
        request = {"file": io.BytesIO(request["file"])}  # a file arrives as a stream
    if service == "handins":
        files = {name: value for name, value in request.items() if name != "paths"}
        request = request | {name: io.BytesIO(_data_of(file)) for name, file in files.items()}
    clock = ticking(request["seconds"] / 80) if service == "search" else lambda: 0.0
    clock = ticking(0.2) if service == "experiment" else clock
    reply = SERVICES[service].OPERATIONS[name](request, clock)
    return finish(reply) if isinstance(reply, Generator) else reply


def _data_of(file):
    """A picked file is its bytes, or its name and its bytes."""
    return file[-1] if isinstance(file, tuple) and file else file


def through_json(message):
    plain = {k: value for k, value in message.items() if not isinstance(_data_of(value), bytes)}
    return {**message, **json.loads(json.dumps(plain))}


class Thread:
    def __init__(self, tab, worker):
        self.tab, self.worker = tab, worker
        self.operations, self.pending, self.held = [], [], evolution._Held()

    def ask(self, request):
        self.pending.append(request)
        self.tab.later(lambda: self._answer(request))

    def forget(self, request):
        self.pending = [other for other in self.pending if other is not request]

    def die(self):
        pending, self.pending, self.held = self.pending, [], evolution._Held()
        self.tab.send(WorkerProgress(self.worker, 0))
        for request in pending:
            self.tab.send(Answer(request, None, WorkerError("it crashed")))

    def _answer(self, request):
        if request not in self.pending:
            return
        self.tab.browser.now += SECONDS_A_JOB
        if not self.worker.started and self.tab.stillborn:
            self.tab.stillborn -= 1
            self.die()
            return
        self.forget(request)
        self.operations.append(request.operation.split(".")[1])
        if not self.worker.started:
            self.tab.send(WorkerProgress(self.worker, 1))
        try:
            with patch.object(evolution, "_held", self.held):
                reply = perform(request.operation, through_json(request.arguments))
        except ValueError as error:
            refusal = error if isinstance(error, NewerVersion) else ValueError(str(error))
            self.tab.send(Answer(request, None, refusal))
        else:
            self.tab.send(Answer(request, through_json(reply)))
