"""The database records of the evolving opponent. docs/formats.md describes them."""

import json

from engine.documents import BadDocument, Format, is_number, is_whole
from engine.names import clean_name
from engine.players import ALGORITHM_TITLES, ALGORITHMS, CLASSIC, LEARNT_GAMES, run_name
from engine.players.audited import AuditedChampion
from engine.players.champion import MAX_BYTES, MAX_GENERATION
from engine.players.experiments import MAX_EXPERIMENTS, MAX_NAME, experiment_names, read_experiment
from engine.players.training_settings import checked
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.documents import Document
    from engine.messages import RunCourse

    Records = dict[str, Any]  # by name: text, or a population's bytes in a buffer

CHOSEN = "chosen"
IMPORTS = [f"imported/{slot}" for slot in range(12)]
_RUN = Format("run", 10_000)
_CHAMPION = Format("champion", MAX_BYTES)
_KINDS = ("run", "champion", "population")


class RunSummary:
    """How far a run has come, from a worker's status. Raises BadDocument."""

    def __init__(self, status: "Mapping[str, object]", settings: object) -> None:
        generation, seconds = status.get("generation"), status.get("seconds")
        proven = status.get("unbeatable_at")
        if not (
            is_whole(generation, 0, MAX_GENERATION)
            and is_number(seconds, 0, 1e12)
            and (proven is None or is_whole(proven, 0, generation))
        ):
            raise BadDocument(_("its progress is damaged"))
        try:
            self.settings = checked(settings)
        except ValueError as error:
            raise BadDocument(_("its settings cannot be used: {cause}", cause=error)) from None
        self.generation: int = generation
        self.seconds: float = seconds
        self.unbeatable_at: "int | None" = proven
        # Optional: older saves lack it, and a worker can tell it again from the population.
        course: "Any" = status.get("course")
        self.course: "RunCourse | None" = course if _is_course(course, generation) else None

    @property
    def run(self) -> str:
        return run_name(self.settings["game"], self.settings["algorithm"])


def _is_course(course: "Any", last: int) -> bool:
    def is_point(point: "Any") -> bool:
        is_pair = isinstance(point, (list, tuple)) and len(point) == 2
        return is_pair and is_whole(point[0], 0, last) and is_whole(point[1], 0, MAX_GENERATION)

    if not isinstance(course, dict):
        return False
    points, marks, kept = [course.get(name) for name in ("points", "marks", "champions")]
    return (
        isinstance(points, list)
        and isinstance(marks, dict)
        and isinstance(kept, list)
        and all(is_point(point) for point in points + list(marks.values()))
        and all(is_whole(generation, 0, last) for generation in kept)
        and [point[0] for point in points[:1]] == kept[:1] == [0]
    )


def run_title(game: str, algorithm: str) -> str:
    title = ALGORITHM_TITLES[algorithm]
    return title if game == CLASSIC else _("Reverse {algorithm}", algorithm=title)


def champion_title(audited: AuditedChampion) -> str:
    source = audited.experiment or run_title(audited.game.key, audited.champion.algorithm)
    return _("{source}, generation {n}", source=source, n=audited.generation)


RUNS = [(game, algorithm) for game in LEARNT_GAMES for algorithm in ALGORITHMS]


def record_names(run: str) -> "list[str]":
    """The names of the run's summary, its champion and its population, in that order."""
    return [kind + "/" + run for kind in _KINDS]


def record_groups() -> "dict[str, list[str]]":
    """For the name of every record there can be, the names of all in its run or experiment."""
    groups = [[name] for name in [CHOSEN] + IMPORTS]
    groups += [record_names(run_name(*run)) for run in RUNS]
    groups += [experiment_names(slot) for slot in range(MAX_EXPERIMENTS)]
    return {name: group for group in groups for name in group}


def write_summary(summary: RunSummary) -> str:
    return json.dumps(dict(summary.__dict__, version=_RUN.version))


def read_summary(record: object) -> RunSummary:
    document = _RUN.read_record(record)
    return RunSummary(document, document.get("settings"))


def write_audited(champion: AuditedChampion) -> str:
    document = dict(champion.report, version=_CHAMPION.version, imported=champion.imported)
    if champion.experiment:
        document["experiment"] = champion.experiment
    return json.dumps(document, separators=(",", ":"))


def read_audited(record: object) -> AuditedChampion:
    document = _CHAMPION.read_record(record)
    data = document.get("data")
    if isinstance(data, dict) and isinstance(data.get("nodes"), list):
        data["nodes"] = [_unpack(node) if isinstance(node, str) else node for node in data["nodes"]]
    name = document.get("experiment")
    experiment = clean_name(name, MAX_NAME) if isinstance(name, str) else ""
    return AuditedChampion(document, document.get("imported") is True, experiment)


def check_records(records: "Records") -> None:
    """Checks a backup's records, short of what takes NumPy: its populations and results.

    Raises BadDocument with the record and the cause.
    """
    group_of = record_groups()
    for name in sorted(records):
        try:
            if name not in group_of:
                raise BadDocument(_("this version of the game has no such record"))
            needed = _check_record(name, records[name], group_of[name])
            if not all(part in records for part in needed):
                raise BadDocument(_("the rest of its run is missing"))
        except BadDocument as error:
            raise bad_record(name, error) from None


def _check_record(name: str, record: object, group: "list[str]") -> "list[str]":
    """Gives those of its group that must come with it."""
    kind, _slash, run = name.partition("/")
    if kind == "experiment":
        return group if read_experiment(record).curve else []
    if kind in ("population", "results"):
        if isinstance(record, str):
            raise BadDocument(_("it is not a saved population"))
    elif kind != "run":
        read_audited(record)
    elif read_summary(record).run != run:
        raise BadDocument(_("it belongs to another algorithm"))
    return group


def bad_record(name: str, cause: object) -> BadDocument:
    return BadDocument(
        _('the record "{name}" cannot be used: {cause}', name=name[:40], cause=cause)
    )


def _unpack(node: str) -> "Document":
    """The first release saved each node as one text."""
    try:
        name, bias, sources, weights = node.split("|")
        return {
            "id": int(name),
            "bias": float(bias),
            "from": list(map(int, sources.split())),
            "weights": list(map(float, weights.split())),
        }
    except ValueError:
        raise BadDocument(_("its network is damaged")) from None
