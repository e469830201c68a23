"""The database records of the evolving opponent. docs/lab.md describes them."""

import json

from engine.app.evolving.contender import Contender
from engine.documents import BadDocument, is_number, is_whole, parse
from engine.players import ALGORITHMS
from engine.players.champion import MAX_BYTES, MAX_GENERATION
from engine.players.training_settings import checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.evolving.flow import Message

    Records = dict[str, Any]  # by name: text, or a population's bytes in a buffer

VERSION = 1
CHOSEN = "chosen"
TITLES = dict(zip(ALGORITHMS, ("NEAT", "HyperNEAT", "ES-HyperNEAT", "DES-HyperNEAT")))
_KINDS = ("run", "champion", "population")
_MAX_RUN_BYTES = 10_000


class NewerVersion(BadDocument):
    def __init__(self) -> None:
        super().__init__("it comes from a newer version of the game")


class Progress:
    """How far a run has come, from a worker's status. Raises BadDocument."""

    def __init__(self, status: "Message", settings: "Any") -> None:
        generation, seconds = status.get("generation"), status.get("seconds")
        proven = status.get("unbeatable_at")
        if not (
            is_whole(generation, 0, MAX_GENERATION)
            and is_number(seconds, 0, 1e12)
            and (proven is None or is_whole(proven, 0, generation))
        ):
            raise BadDocument("its progress is damaged")
        try:
            self.settings = checked(settings)
        except ValueError as error:
            raise BadDocument(f"its settings cannot be used: {error}") from None
        self.generation: int = generation
        self.seconds: float = seconds
        self.unbeatable_at: "int | None" = proven


def record_names(algorithm: str) -> "list[str]":
    """The names of the run's progress, its champion and its population, in that order."""
    return [kind + "/" + algorithm for kind in _KINDS]


def write_progress(progress: Progress) -> str:
    return json.dumps(
        {
            "version": VERSION,
            "generation": progress.generation,
            "seconds": progress.seconds,
            "unbeatable_at": progress.unbeatable_at,
            "settings": progress.settings,
        }
    )


def read_progress(text: object) -> Progress:
    document = _document(text, _MAX_RUN_BYTES)
    return Progress(document, document.get("settings"))


def write_contender(contender: Contender) -> str:
    document: "Message" = {"version": VERSION, "imported": contender.imported}
    document.update(contender.description)
    data = document["data"] = dict(document["data"])
    data["nodes"] = [_pack_node(node) for node in data["nodes"]]
    return json.dumps(document, separators=(",", ":"))


def read_contender(text: object) -> Contender:
    document = _document(text, MAX_BYTES)
    data = document.get("data")
    if isinstance(data, dict) and isinstance(data.get("nodes"), list):
        data["nodes"] = [_unpack_node(node) for node in data["nodes"]]
    return Contender(document, document.get("imported") is True)


def check_records(records: "Records") -> "list[str]":
    """Checks a backup's records, and returns the names of its populations, which only a worker
    can check. Raises BadDocument with the record and the cause."""
    known = [CHOSEN] + [name for algorithm in ALGORITHMS for name in record_names(algorithm)]
    populations = []
    for name in sorted(records):
        kind, _, algorithm = name.partition("/")
        try:
            if name not in known:
                raise BadDocument("this version of the game has no such record")
            if kind == "population":
                if isinstance(records[name], str):
                    raise BadDocument("it is not a saved population")
                populations.append(name)
            elif kind != "run":
                read_contender(records[name])
            elif read_progress(records[name]).settings["algorithm"] != algorithm:
                raise BadDocument("it belongs to another algorithm")
            if algorithm and not all(part in records for part in record_names(algorithm)):
                raise BadDocument("the rest of its run is missing")
        except BadDocument as error:
            raise BadDocument(f'the record "{name[:40]}" cannot be used: {error}') from None
    return populations


def describe_records(records: "Records") -> "list[str]":
    """A phrase for each saved run, such as "NEAT at generation 40". Never raises."""
    phrases = []
    for algorithm in ALGORITHMS:
        name = record_names(algorithm)[0]
        if name in records:
            try:
                progress = read_progress(records[name])
                state = f"at generation {progress.generation}"
                state += "" if progress.unbeatable_at is None else ", unbeatable"
            except BadDocument:
                state = "in a form that cannot be read"
            phrases.append(TITLES[algorithm] + " " + state)
    return phrases


def _pack_node(node: "Message") -> str:
    """On the page, the strict JSON reader takes a long task over a network's separate numbers."""
    parts = ([node["id"]], [node["bias"]], node["from"], node["weights"])
    return "|".join([" ".join(map(str, part)) for part in parts])


def _unpack_node(node: object) -> object:
    if not isinstance(node, str):
        return node  # as in a champion file
    try:
        name, bias, sources, weights = node.split("|")
        return {
            "id": int(name),
            "bias": float(bias),
            "from": list(map(int, sources.split())),
            "weights": list(map(float, weights.split())),
        }
    except ValueError:
        raise BadDocument("its network is damaged") from None


def _document(text: object, max_bytes: int) -> "Message":
    document = parse(text, max_bytes) if isinstance(text, str) else None
    if not isinstance(document, dict):
        raise BadDocument("it is damaged")
    if is_whole(document.get("version"), VERSION + 1, 10**6):
        raise NewerVersion
    if not is_whole(document.get("version"), VERSION, VERSION):
        raise BadDocument("its version is missing or unknown")
    return document
