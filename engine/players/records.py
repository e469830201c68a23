"""The database records of the evolving opponent. docs/formats.md describes them."""

import json

from engine.documents import BadDocument, Format, is_number, is_whole
from engine.players import ALGORITHMS
from engine.players.audited import AuditedChampion
from engine.players.champion import MAX_BYTES, MAX_GENERATION
from engine.players.training_settings import checked
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.documents import Document

    Records = dict[str, Any]  # by name: text, or a population's bytes in a buffer

CHOSEN = "chosen"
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


def record_names(algorithm: str) -> "list[str]":
    """The names of the run's summary, its champion and its population, in that order."""
    return [kind + "/" + algorithm for kind in _KINDS]


def write_summary(summary: RunSummary) -> str:
    return json.dumps(dict(summary.__dict__, version=_RUN.version))


def read_summary(record: object) -> RunSummary:
    document = _read(_RUN, record)
    return RunSummary(document, document.get("settings"))


def write_audited(champion: AuditedChampion) -> str:
    document = dict(champion.report, version=_CHAMPION.version, imported=champion.imported)
    return json.dumps(document, separators=(",", ":"))


def read_audited(record: object) -> AuditedChampion:
    document = _read(_CHAMPION, record)
    data = document.get("data")
    if isinstance(data, dict) and isinstance(data.get("nodes"), list):
        data["nodes"] = [_unpack(node) if isinstance(node, str) else node for node in data["nodes"]]
    return AuditedChampion(document, document.get("imported") is True)


def check_records(records: "Records") -> "list[str]":
    """Checks a backup's records, and returns the names of its populations, which take NumPy to
    check. Raises BadDocument with the record and the cause."""
    known = [CHOSEN] + [name for algorithm in ALGORITHMS for name in record_names(algorithm)]
    populations = []
    for name in sorted(records):
        kind, _slash, algorithm = name.partition("/")
        try:
            if name not in known:
                raise BadDocument(_("this version of the game has no such record"))
            if kind == "population":
                if isinstance(records[name], str):
                    raise BadDocument(_("it is not a saved population"))
                populations.append(name)
            elif kind != "run":
                read_audited(records[name])
            elif read_summary(records[name]).settings["algorithm"] != algorithm:
                raise BadDocument(_("it belongs to another algorithm"))
            if algorithm and not all(part in records for part in record_names(algorithm)):
                raise BadDocument(_("the rest of its run is missing"))
        except BadDocument as error:
            raise bad_record(name, error) from None
    return populations


def bad_record(name: str, cause: object) -> BadDocument:
    return BadDocument(
        _('the record "{name}" cannot be used: {cause}', name=name[:40], cause=cause)
    )


def _read(kind: Format, record: object) -> "Document":
    return kind.read(record) if isinstance(record, str) else kind.migrated(None)


def _unpack(node: str) -> "Document":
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
