"""The run that the coordinator holds: a saved run, and the generations bred since."""

from engine.features.training.pool import Pool
from engine.features.training.run_store import RunStore, SavedRun
from engine.players.audited import AuditedChampion
from engine.players.records import RunSummary
from engine.players.training_settings import RESTARTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.messages import OpenedRun, RunSnapshot, RunStatus, TrainingSettings


class OpenRun:
    def __init__(self, pool: Pool, base: SavedRun, opened: "OpenedRun") -> None:
        self.base = base
        self.status: "RunStatus" = opened
        self.settings = opened["settings"]
        self.algorithm = opened["algorithm"]
        self.unsaved = base.needs_mending
        self._pool = pool

    async def breed(self, settings: "TrainingSettings", workers: int) -> None:
        """One generation, under the harmless ones of `settings`."""
        pool = self._pool
        changes = {
            name: value
            for name, value in settings.items()
            if value != self.settings[name] and name not in RESTARTING
        }
        if changes:
            self.settings = (await pool.ask("configure", {"settings": changes}))["settings"]
        if workers == 1:
            self.status = await pool.ask("step", {})
        else:
            split = await pool.ask("split", {"parts": workers})
            results = await pool.evaluate([split[f"task{n}"] for n in range(split["parts"])])
            self.status = await pool.ask("merge", {f"result{n}": r for n, r in enumerate(results)})
        self.unsaved = True

    async def save(self, store: RunStore) -> bool:
        """False if the saved run was replaced meanwhile, which makes this one worthless."""
        reply: "RunSnapshot" = await self._pool.ask("save", {})
        champion = self.base.champion
        if not champion or champion.generation != reply["champion"]["generation"]:
            champion = AuditedChampion(await self._pool.ask("champion", {}))
        summary = RunSummary(reply, self.settings)
        saved = await store.save(self.base, summary, champion, reply["snapshot"])
        self.base, self.unsaved = saved or self.base, False
        return saved is not None
