"""Reads a backup file, in a worker so that the page stays live however large it is."""

import binascii
import codecs
import itertools
import json
import re
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Any

from engine.app.manifest import IMPORTING
from engine.app.saves import archive, scores
from engine.app.saves.fields import Fields
from engine.app.saves.items import MAX_BYTES as MAX_ITEM_BYTES
from engine.app.saves.sections import items_of
from engine.bots import classes
from engine.documents import BadDocument, check_size, check_version, parse
from engine.features.backup.file import (
    FORMAT,
    MAX_TEXT_BYTES,
    SECTIONS_VERSION,
    describe,
    not_a_backup,
)
from engine.messages import BackupService, Clock, File
from engine.players.records import bad_record, check_records
from engine.text import _

if TYPE_CHECKING:
    from engine.documents import Document
    from engine.players.records import Records

_PART_BYTES = 8_000_000
# The start of a record's Base64, where that is long.
_LONG_RECORD = re.compile(
    r'"((?:population|results|class/\d+/code)/[\w-]+)"\s*:\s*"(?=[^"\n]{1000})'
)


def read_backup(parts: Iterable[bytes]) -> Generator[None, None, tuple[dict[str, str], "Records"]]:
    """The small saves' items, and the database's records. Raises BadDocument with the cause."""
    text, lifted = yield from _lift_long_records(parts)
    document = parse(text, MAX_TEXT_BYTES)
    if not FORMAT.is_named_in(document):
        raise not_a_backup()
    document = FORMAT.migrated(document)
    check_version(document.get("saves_version"), SECTIONS_VERSION)

    sections = _map_of(document, "saves", object)
    for name in ("version", IMPORTING):
        sections.pop(name, None)
    items, damaged = items_of({name: json.dumps(value) for name, value in sections.items()})
    if damaged:
        raise _damaged(damaged[0][:40])
    # At their most compact, so that whatever a browser held can go back into it.
    items = {name: _compact(text) for name, text in items.items()}
    check_size(sum(len(name) + len(text) for name, text in items.items()), MAX_ITEM_BYTES)

    records = _map_of(document, "text_records", str)
    for name, text in _map_of(document, "binary_records", str).items():
        records[name] = lifted[name] if name in lifted else _decoded(name, text)
    past_games = yield from _take_archive(records)
    of_classes = yield from _take_classes(records)
    check_records(records)
    return items, records | past_games | of_classes


def _lift_long_records(
    parts: Iterable[bytes],
) -> Generator[None, None, tuple[str, dict[str, bytes]]]:
    """The file's JSON with its long records left empty, and their bytes. With them in it, a large
    file would not fit in memory."""
    parts = iter(parts)
    first = next(parts, b"")
    kept, rest, lifted = "", "", {}
    try:
        for text in codecs.iterdecode(itertools.chain([first], parts), json.detect_encoding(first)):
            rest += text
            while (found := _LONG_RECORD.search(rest)) and (end := rest.find('"', found.end())) > 0:
                lifted[found[1]] = _decoded(found[1], rest[found.end() : end])
                kept, rest = kept + rest[: found.end()], rest[end:]
            check_size(max(len(kept), len(rest)), MAX_TEXT_BYTES)
            yield
    except UnicodeError:
        raise BadDocument(_("it is not text in UTF-8 or UTF-16")) from None
    return kept + rest, lifted


def _decoded(name: str, text: str) -> bytes:
    try:
        return binascii.a2b_base64(text)
    except ValueError:
        raise bad_record(name, _("it is not valid Base64")) from None


def _take_archive(records: "Records") -> Generator[None, None, "Records"]:
    """Takes the past games out of the records, and gives them numbered and counted afresh."""
    records.pop(archive.INDEX, None)
    names = [name for name in records if name.startswith(archive.PREFIX)]
    index = archive.Index()
    pages: Records = {}
    for name in sorted(names, key=lambda name: (len(name), name)):
        try:
            pages |= index.add(archive.page_of(*archive.read_page(records.pop(name))))
        except BadDocument as error:
            raise bad_record(name, error) from None
        yield
    return pages | index.record() if pages else {}


def _take_classes(records: "Records") -> Generator[None, None, "Records"]:
    """Takes them out of the records. Code and marks that are on no roll are left behind."""
    found = {name: records.pop(name) for name in list(records) if name.startswith("class/")}
    waiting, taken = [name for name in classes.HEADS if name in found], {}
    while waiting:
        name = waiting.pop()
        try:
            waiting += yield from classes.check_record(name, found)
        except BadDocument as error:
            raise bad_record(name, error) from None
        taken[name] = found[name]
        yield
    return taken


def _compact(text: str) -> str:
    return json.dumps(json.loads(text), ensure_ascii=False, separators=(",", ":"))


def _map_of(document: "Document", field: str, kind: type) -> dict[str, Any]:
    value = document.get(field)
    if not (isinstance(value, dict) and all(isinstance(item, kind) for item in value.values())):
        raise _damaged(field)
    return value


def _damaged(field: str) -> BadDocument:
    return BadDocument(_('its "{field}" is missing or damaged', field=field))


def read(request: File, clock: Clock) -> Generator[None, None, dict[str, Any]]:
    """Each record is a field of the reply, so that the binary ones travel as buffers."""
    items, records = yield from read_backup(iter(lambda: request["file"].read(_PART_BYTES), b""))
    tallies = [json.loads(text) for name, text in items.items() if name.startswith(scores.PREFIX)]
    damage: list[bool] = []
    for tally in tallies:
        scores.score_in(Fields(tally, lambda: damage.append(True)))
    return records | {
        "items": items,
        "contents": describe(items, records),
        "is_damaged": any(damage),
    }


OPERATIONS = dict([BackupService.read.served_by(read)])
