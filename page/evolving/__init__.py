"""The evolving opponent: its moves, its training and its card. The lab is a feature of its own."""

import js

from engine.app.evolving.opponent import Opponent
from engine.app.evolving.pool import Pool
from engine.app.evolving.preferences import Preferences
from engine.app.evolving.shelf import Shelf
from engine.app.evolving.trainer import Trainer
from page.database import Database
from page.evolving.card import Card
from page.evolving.device import Device
from page.shell import Page
from page.workers import Worker

_IDLE_CHECK_MS = 5000
_WORTH_KEEPING = 10  # generations


def mount(page: Page) -> None:
    device, database = Device(), Database()
    asked_to_keep = False

    def changed() -> None:
        nonlocal asked_to_keep
        if trainer.is_training and trainer.generation >= _WORTH_KEEPING and not asked_to_keep:
            asked_to_keep = True
            device.keep_storage()
        page.paint()

    def make_worker() -> Worker:
        worker = Worker(("numpy",))
        worker.on_start_progress = lambda: js.setTimeout(page.paint, 0)
        return worker

    pool = Pool(make_worker, device.clock)
    trainer = Trainer(pool, Shelf(database), Preferences(page.saves), device)
    opponent = Opponent(page.session, trainer)
    opponent.follow()
    Card(page, opponent)
    trainer.on_change = changed
    database.on_change_elsewhere = trainer.refresh
    js.setInterval(pool.release_idle, _IDLE_CHECK_MS)

    page.movers["evolving"] = opponent.move
    page.decorators.insert(0, lambda view: opponent.follow())
    page.handle("finished", opponent.finished)
    page.handle("forfeited", opponent.forfeited)
    page.handle("evolving.share", lambda receive: receive(opponent))
