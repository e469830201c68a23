"""The saved runs, one for each algorithm, and the opponent that the player has picked out.

A run is written whole in one transaction, and only over the save that it grew from. So a killed
tab leaves the last save intact, and no tab overwrites another's work, a reset or a restore.
When storage fails, the run lives on here in memory and `problem` says so.
"""

from engine.app.evolving import records
from engine.app.evolving.contender import Contender
from engine.app.evolving.records import CHOSEN, NewerVersion, Progress, record_names
from engine.documents import BadDocument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from engine.app.evolving.flow import Flow, Step
    from engine.app.evolving.records import Records

    class Database(Protocol):
        """Each step is one transaction, and may raise OSError."""

        def read(self, names: list[str]) -> Step:
            """Gives those of the records that exist."""

        def write(self, changes: Records, guard: tuple[str, str | None] | None = None) -> Step:
            """None deletes a record. Gives False, and writes nothing, unless the record that
            `guard` names still holds its text (None: no text)."""


class Saved:
    """One algorithm's run. Before its first save there is nothing in it."""

    def __init__(self) -> None:
        self.stamp: "str | None" = None  # the text of the progress record in the database
        self.progress: "Progress | None" = None
        self.champion: "Contender | None" = None
        self.champion_text: object = None
        self.population: "Any" = None
        self.fault = ""  # why it cannot be trained
        self.is_newer = False

    @property
    def needs_mending(self) -> bool:
        """Its progress or champion is damaged, and can be rebuilt from its population."""
        is_whole = self.progress and self.champion
        return self.population is not None and not (is_whole or self.fault)


class Shelf:
    def __init__(self, database: "Database") -> None:
        self.runs: "dict[str, Saved]" = {}  # the same object for as long as a run is unchanged
        self.chosen: "Contender | None" = None
        self.problem = ""
        self._database = database
        self._chosen_text: object = None
        self._chosen_is_newer = False

    def load(self, algorithm: str) -> "Flow[None]":
        names = record_names(algorithm)
        try:
            found = yield self._database.read(names + [CHOSEN])
        except OSError as error:
            self._report(error)
            self.runs.setdefault(algorithm, Saved())
            return
        known = self.runs.get(algorithm)
        progress, champion, population = [found.get(name) for name in names]
        if not known or known.stamp != (progress if isinstance(progress, str) else None):
            self.runs[algorithm] = _unpack(progress, champion, population, known or Saved())
        if found.get(CHOSEN) != self._chosen_text:
            self._chosen_text = found.get(CHOSEN)
            try:
                self.chosen = records.read_contender(self._chosen_text)
            except BadDocument as error:
                self.chosen, self._chosen_is_newer = None, isinstance(error, NewerVersion)

    def store(
        self, base: Saved, progress: Progress, champion: Contender, population: "Any"
    ) -> "Flow[Saved | None]":
        """Saves a run that grew from `base`. None means that `base` has been replaced since."""
        algorithm = progress.settings["algorithm"]
        if self.runs[algorithm] is not base:
            return None
        saved = Saved()
        saved.progress, saved.champion, saved.population = progress, champion, population
        saved.stamp = records.write_progress(progress)
        same = champion is base.champion
        saved.champion_text = base.champion_text if same else records.write_contender(champion)
        names = record_names(algorithm)
        changes = dict(zip(names, (saved.stamp, saved.champion_text, population)))
        try:
            if not (yield self._database.write(changes, (names[0], base.stamp))):
                return None
            self.problem = ""
        except OSError as error:
            self._report(error)
            saved.stamp = base.stamp
        self.runs[algorithm] = saved
        return saved

    def erase(self, algorithm: str) -> "Flow[None]":
        erased, emptied = self.runs[algorithm], Saved()
        self.runs[algorithm] = emptied  # at once, so that a save under way is refused
        try:
            yield self._database.write(dict.fromkeys(record_names(algorithm)))
        except OSError as error:
            self._report(error)
            emptied.stamp = erased.stamp
        self.runs[algorithm] = emptied  # and again, over any that was already being written

    def choose(self, contender: "Contender | None") -> "Flow[None]":
        """Picks an opponent other than the latest champion, or with None goes back to that."""
        if contender is self.chosen:
            return
        self.chosen = contender
        if self._chosen_is_newer:
            return
        text = records.write_contender(contender) if contender else None
        try:
            yield self._database.write({CHOSEN: text})
            self.chosen, self._chosen_text = contender, text
        except OSError as error:
            self._report(error)

    def _report(self, error: OSError) -> None:
        self.problem = f"Training is not being saved: {error}. It will last until this tab closes."


def _unpack(progress: object, champion: object, population: "Any", known: Saved) -> Saved:
    """Keeps whatever is sound. A sound population is enough for a worker to rebuild the rest."""
    saved = Saved()
    saved.stamp = progress if isinstance(progress, str) else None
    saved.population = None if isinstance(population, str) else population
    try:
        saved.progress = records.read_progress(progress)
    except BadDocument as error:
        saved.is_newer = isinstance(error, NewerVersion)
    try:
        same = known.champion and champion == known.champion_text
        saved.champion = known.champion if same else records.read_contender(champion)
        saved.champion_text = champion
    except BadDocument as error:
        saved.is_newer = saved.is_newer or isinstance(error, NewerVersion)
    if saved.is_newer:
        saved.fault = str(NewerVersion())
    elif saved.population is None and (saved.progress or saved.champion):
        saved.fault = "it is missing"
    return saved
