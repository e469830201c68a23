"""Reads a backup file, in a worker so that the page stays live however large it is."""

import binascii
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.app import saves, scores
from engine.app.sections import items_of
from engine.documents import BadDocument, check_size, check_version, parse
from engine.features.backup.file import FORMAT, SECTIONS_VERSION, describe, not_a_backup
from engine.players.records import bad_record, check_records
from engine.text import _

if TYPE_CHECKING:
    from engine.documents import Document
    from engine.players.records import Records


def read_backup(data: bytes) -> tuple[dict[str, str], "Records"]:
    """The small saves' items, and the database's records. Raises BadDocument with the cause."""
    document = parse(data, FORMAT.max_bytes)
    if not FORMAT.is_named_in(document):
        raise not_a_backup()
    document = FORMAT.migrated(document)
    check_version(document.get("saves_version"), SECTIONS_VERSION)

    sections = _map_of(document, "saves", object)
    sections.pop("version", None)
    items, damaged = items_of({name: json.dumps(value) for name, value in sections.items()})
    if damaged:
        raise _damaged(damaged[0][:40])
    # At their most compact, so that whatever a browser held can go back into it.
    items = {name: _compact(text) for name, text in items.items()}
    check_size(sum(len(name) + len(text) for name, text in items.items()), saves.MAX_BYTES)

    records = _map_of(document, "text_records", str)
    for name, text in _map_of(document, "binary_records", str).items():
        try:
            records[name] = binascii.a2b_base64(text)
        except ValueError:
            raise bad_record(name, _("it is not valid Base64")) from None
    check_records(records)
    return items, records


def _compact(text: str) -> str:
    return json.dumps(json.loads(text), ensure_ascii=False, separators=(",", ":"))


def _map_of(document: "Document", field: str, kind: type) -> dict[str, Any]:
    value = document.get(field)
    if not (isinstance(value, dict) and all(isinstance(item, kind) for item in value.values())):
        raise _damaged(field)
    return value


def _damaged(field: str) -> BadDocument:
    return BadDocument(_('its "{field}" is missing or damaged', field=field))


def read(request: dict[str, Any], clock: Callable[[], float]) -> dict[str, Any]:
    """Each record is a field of the reply, so that the binary ones travel as buffers."""
    items, records = read_backup(request["file"])
    tallies = [json.loads(text) for name, text in items.items() if name.startswith(scores.PREFIX)]
    is_damaged = any(scores.sound_counts(tally) != tally for tally in tallies)
    return records | {
        "items": items,
        "contents": describe(items, records),
        "is_damaged": is_damaged,
    }


OPERATIONS = {"read": read}
