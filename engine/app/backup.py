"""The file that holds everything a player has saved. docs/formats.md describes it."""

import binascii
import json

from engine.app import saves
from engine.app.evolving.records import check_records, describe_records
from engine.app.scores import OUTCOMES
from engine.documents import BadDocument, is_whole, read_file, size_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Sections = dict[str, Any]
    Records = dict[str, Any]

FORMAT = "tictactoe-backup"
VERSION = 1
MAX_BYTES = 32_000_000


def write_backup(sections: "Sections", texts: "dict[str, str]", base64: "dict[str, str]") -> str:
    """`texts` and `base64` are the database's text records, and its binary ones in Base64."""
    fields = (
        ("format", FORMAT),
        ("version", VERSION),
        ("saves_version", saves.VERSION),
        ("saves", sections),
        ("text_records", texts),
        ("binary_records", base64),
    )
    return "{\n" + ",\n".join(f'"{name}": {json.dumps(value)}' for name, value in fields) + "\n}\n"


def read_backup(data: bytes) -> "tuple[Sections, Records]":
    """The small saves and the database's records. Raises BadDocument with the cause."""
    document = read_file(data, MAX_BYTES)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadDocument("it is not a file of saved data from this game")
    for field, known in (("version", VERSION), ("saves_version", saves.VERSION)):
        if is_whole(document.get(field), known + 1, 10**6):
            raise BadDocument("it comes from a newer version of the game")
        if not is_whole(document.get(field), 1, known):
            raise BadDocument(f'its "{field}" is missing or unknown')
    sections = saves.without_infinities(_map_of(document, "saves", object))
    sections.pop("version", None)
    if len(json.dumps(sections).encode()) > saves.MAX_BYTES // 2:
        limit = size_text(saves.MAX_BYTES // 2)
        raise BadDocument(f"its scores and settings are larger than the limit of {limit}")
    records = _map_of(document, "text_records", str)
    for name, text in _map_of(document, "binary_records", str).items():
        try:
            records[name] = binascii.a2b_base64(text.encode())
        except ValueError:
            raise BadDocument(f'the record "{name[:40]}" is not valid Base64') from None
    check_records(records)
    return sections, records


def describe(sections: "Sections", records: "Records") -> str:
    """What a set of saves holds, in a phrase that lets a player tell two apart."""

    def entries(name: str) -> "list[Any]":
        section = sections.get(name)
        return list(section.values()) if isinstance(section, dict) else []

    scores = [score for score in entries("scores") if isinstance(score, dict)]

    def counts(*fields: str) -> "list[int]":
        values = [score.get(field) for score in scores for field in fields]
        return [value for value in values if is_whole(value, 0, 10**9)]

    finished, best = sum(counts(*OUTCOMES)), max(counts("best") + [0])
    parts = [f"{finished} finished game" + ("" if finished == 1 else "s")]
    parts += [f"a best streak of {best}"] if best else []
    parts += [f"{len(entries('games'))} in progress"] if entries("games") else []
    parts += ["puzzle progress"] if entries("puzzles") else []
    parts += ["a rating"] if entries("rating") else []
    return "; ".join(parts + (describe_records(records) or ["no training"]))


def _map_of(document: "dict[str, Any]", field: str, kind: type) -> "dict[str, Any]":
    value = document.get(field)
    if not (isinstance(value, dict) and all(isinstance(item, kind) for item in value.values())):
        raise BadDocument(f'its "{field}" is missing or damaged')
    return value


def _read_in_worker(request: "dict[str, Any]", clock: "Callable[[], float]") -> "dict[str, Any]":
    """Each record is a field of the reply, so that the binary ones travel as buffers."""
    sections, records = read_backup(request["file"])
    records["saves"] = sections
    return records


OPERATIONS = {"read": _read_in_worker}
