"""An experiment's results as versioned bytes. docs/formats.md describes the layout."""

import json
import zlib
from dataclasses import replace

from engine.documents import BadDocument, check_version, is_number, parse
from engine.evolution.experiment import Experiment, Row
from engine.evolution.packing import Reader, pack_count
from engine.evolution.snapshot import MAX_BYTES, inflate, read_snapshot, write_snapshot
from engine.players.champion import champion_data, champion_from_data
from engine.text import _

MAGIC = b"tictactoe-results\n"
VERSION = 1
_HUGE = 10**15


def write_results(experiment: Experiment) -> bytes:
    best = champion_data(experiment.best) if experiment.best else None
    text = json.dumps({"histories": experiment.histories, "best": best}, separators=(",", ":"))
    parts = (
        zlib.compress(text.encode(), 1),
        write_snapshot(experiment.run) if experiment.run else b"",
    )
    return MAGIC + pack_count(VERSION) + b"".join(pack_count(len(part)) + part for part in parts)


def with_results(plan: Experiment, data: bytes) -> Experiment:
    """Raises BadDocument with the cause."""
    if not data.startswith(MAGIC):
        raise BadDocument(_("it is not an experiment's results"))
    reader = Reader(data[len(MAGIC) :])
    check_version(reader.count(), VERSION)
    document = parse(inflate(reader.take(reader.count())), MAX_BYTES)
    snapshot = reader.take(reader.count())
    reader.finish()
    histories = document.get("histories") if isinstance(document, dict) else None
    if not (isinstance(histories, list) and 0 < len(histories) <= plan.seeds):
        raise BadDocument(_("its history is damaged"))
    if not all(map(_is_history, histories)):
        raise BadDocument(_("its history is damaged"))
    return replace(
        plan,
        histories=tuple(tuple(Row(*row) for row in rows) for rows in histories),
        run=read_snapshot(snapshot) if snapshot else None,
        best=champion_from_data(document["best"]) if document.get("best") else None,
    )


def _is_history(rows: object) -> bool:
    return (
        isinstance(rows, list)
        and bool(rows)
        and all(isinstance(row, list) and len(row) == len(Row._fields) for row in rows)
        and all(is_number(value, 0, _HUGE) for row in rows for value in row)
    )
