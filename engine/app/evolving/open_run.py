"""The run that the coordinator holds: a saved run, and the generations bred since."""

from engine.app.evolving.contender import Contender
from engine.app.evolving.pool import Pool
from engine.app.evolving.records import Progress
from engine.app.evolving.shelf import Saved, Shelf
from engine.players.training_settings import RESTARTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Flow, Message


class OpenRun:
    def __init__(self, pool: Pool, base: Saved, opened: "Message") -> None:
        self.base = base
        self.status = opened
        self.settings: "Message" = opened["settings"]
        self.algorithm: str = opened["algorithm"]
        self.unsaved = base.needs_mending
        self._pool = pool

    def breed(self, settings: "Message", workers: int) -> "Flow[None]":
        """One generation, under the harmless ones of `settings`."""
        pool = self._pool
        changes = {
            name: value
            for name, value in settings.items()
            if value != self.settings[name] and name not in RESTARTING
        }
        if changes:
            self.settings = (yield pool.call("configure", {"settings": changes}))["settings"]
        if workers == 1:
            self.status = yield pool.call("step", {})
        else:
            split = yield pool.call("split", {"parts": workers})
            parts = range(split["parts"])
            replies = yield pool.spread("evaluate", [{"task": split[f"task{n}"]} for n in parts])
            results = {f"result{n}": replies[n]["result"] for n in parts}
            self.status = yield pool.call("merge", results)
        self.unsaved = True

    def save(self, shelf: Shelf) -> "Flow[bool]":
        """False if the saved run was replaced meanwhile, which makes this one worthless."""
        reply = yield self._pool.call("save", {})
        champion = self.base.champion
        if not champion or champion.generation != reply["champion"]["generation"]:
            champion = Contender((yield self._pool.call("champion", {})))
        progress = Progress(reply, self.settings)
        saved = yield from shelf.store(self.base, progress, champion, reply["snapshot"])
        self.base, self.unsaved = saved or self.base, False
        return saved is not None
