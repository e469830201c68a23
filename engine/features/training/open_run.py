"""The run that the coordinator holds: a saved run, and the generations bred since."""

from engine.features.training.pool import Pool
from engine.features.training.run_store import RunStore, SavedRun
from engine.players import run_name
from engine.players.audited import AuditedChampion
from engine.players.records import RunSummary
from engine.players.training_settings import RESTARTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.messages import (
        OpenedRun,
        PlayersGames,
        RunStatus,
        TrainingSettings,
    )


class OpenRun:
    def __init__(self, pool: Pool, base: SavedRun, opened: "OpenedRun") -> None:
        self.base = base
        self.status: "RunStatus" = opened
        self.settings = opened["settings"]
        self.name = run_name(self.settings["game"], self.settings["algorithm"])
        self.unsaved = base.needs_repair
        self.is_breeding = False
        self._pool = pool

    def suits(self, settings: "TrainingSettings") -> bool:
        """One that was opened before its first save may predate a change in another tab."""
        is_saved = self.base.population is not None
        return is_saved or all(self.settings[name] == settings[name] for name in RESTARTING)

    async def breed(
        self, settings: "TrainingSettings", workers: int, games: "PlayersGames"
    ) -> bool:
        """Breeds a generation, with those `settings` that need no restart. Says whether it is
        still mending the player's latest trick."""
        pool, self.is_breeding = self._pool, True
        changes = {
            name: value
            for name, value in settings.items()
            if value != self.settings[name] and name not in RESTARTING
        }
        if changes:
            self.settings = (await pool.ask.configure({"settings": changes}))["settings"]
        if workers == 1:
            bred = await pool.ask.step(games)
        else:
            split = await pool.ask.split({"parts": workers})
            results = await pool.evaluate([split[f"task{n}"] for n in range(split["parts"])])
            parts = {f"result{n}": result for n, result in enumerate(results)}
            bred = await pool.ask.merge(dict(games, **parts))
        self.status, self.unsaved, self.is_breeding = bred, True, False
        return bred["is_mending"]

    async def save(self, store: RunStore) -> bool:
        """False if the saved run was replaced meanwhile, which makes this one worthless."""
        reply = await self._pool.ask.save({})
        champion = self.base.champion
        if not champion or champion.generation != reply["champion"]["generation"]:
            champion = AuditedChampion(await self._pool.ask.champion({"generation": None}))
        summary = RunSummary(reply, self.settings)
        saved = await store.save(self.base, summary, champion, reply["snapshot"])
        self.base, self.unsaved = saved or self.base, False
        return saved is not None
