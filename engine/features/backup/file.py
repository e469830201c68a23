"""The file that holds everything a player has saved. docs/formats.md describes it."""

import json

from engine.app import history, play, scores
from engine.app.sections import document_of
from engine.documents import BadDocument, Format, parse
from engine.players.records import (
    RUNS,
    read_summary,
    record_groups,
    record_names,
    run_name,
    run_title,
)
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.players.records import Records

FORMAT = Format("tictactoe-backup", 32_000_000)
SECTIONS_VERSION = 1
_ENTRY_BYTES = 100  # more than a record's name and punctuation take


def not_a_backup() -> BadDocument:
    return BadDocument(_("it is not a file of saved data from this game"))


def write_backup(
    items: "dict[str, str]", texts: "dict[str, str]", base64: "Records"
) -> "list[object]":
    """In parts. `items` are the small saves as JSON; the others are the database's records."""
    parts: "list[object]" = [_opening(items, texts)]
    for count, name in enumerate(sorted(base64)):
        parts += ["," * bool(count) + json.dumps(name) + ':"', base64[name], '"']
    return parts + ["}\n}\n"]


def _opening(items: "dict[str, str]", texts: "dict[str, str]") -> str:
    fields = (
        ("format", json.dumps(FORMAT.name)),
        ("version", FORMAT.version),
        ("saves_version", SECTIONS_VERSION),
        ("saves", document_of(items)),
        ("text_records", json.dumps(texts)),
        ("binary_records", "{"),
    )
    return "{\n" + ",\n".join(['"' + name + '": ' + str(text) for name, text in fields])


def overflow(
    items: "dict[str, str]", texts: "dict[str, str]", sizes: "dict[str, int]"
) -> "list[str]":
    """The records of the largest runs and experiments, with which no import would take the file.
    `sizes` are those of the binary records, as Base64."""
    room = FORMAT.max_bytes - len(_opening(items, texts).encode())
    groups, left_out = record_groups(), []
    for size, name in sorted([(size + _ENTRY_BYTES, name) for name, size in sizes.items()]):
        room -= size
        if room < 0:
            left_out += groups.get(name, [name])
    return [name for name in left_out if name in texts or name in sizes]


def describe(items: "dict[str, str]", records: "Records") -> str:
    """What a set of saves holds, as a list that lets a player tell two apart."""
    tallies = [
        scores.sound_counts(parse(text, len(text)))
        for name, text in items.items()
        if name.startswith(scores.PREFIX)
    ]
    finished = sum(tally.get(outcome, 0) for tally in tallies for outcome in scores.OUTCOMES)
    best = max([tally.get("best", 0) for tally in tallies] + [0])
    under_way = len([name for name in items if name.startswith(play.PREFIX)])
    bots = len([name for name in items if name.startswith("bots/")])
    parts = [
        ngettext("{count} finished game", "{count} finished games", finished),
        _("a best streak of {n}", n=best) * bool(best),
        _("{n} in progress", n=under_way) * bool(under_way),
        _("games to review") * any(name.startswith(history.ITEM + "/") for name in items),
        ngettext("{count} bot", "{count} bots", bots) * bool(bots),
        _("puzzle progress") * ("puzzles" in items),
        _("ladder progress") * ("ladder" in items),
        _("a rating") * ("rating" in items or "rating-misere" in items),
        describe_training(records),
    ]
    return "; ".join([part for part in parts if part])


def describe_training(records: "Records") -> str:
    kinds = [name.partition("/")[0] for name in records]
    experiments, imports = kinds.count("experiment"), kinds.count("imported")
    parts = [
        ngettext("{count} experiment", "{count} experiments", experiments) * bool(experiments),
        ngettext("{count} imported champion", "{count} imported champions", imports)
        * bool(imports),
    ]
    parts += [_describe_run(game, algorithm, records) for game, algorithm in RUNS]
    return "; ".join([part for part in parts if part]) or _("no training")


def _describe_run(game: str, algorithm: str, records: "Records") -> str:
    title, name = run_title(game, algorithm), record_names(run_name(game, algorithm))[0]
    if name not in records:
        return ""
    try:
        run = read_summary(records[name])
    except BadDocument:
        return _("{algorithm} in a form that cannot be read", algorithm=title)
    if run.unbeatable_at is None:
        return _("{algorithm} at generation {n}", algorithm=title, n=run.generation)
    return _("{algorithm} at generation {n}, unbeatable", algorithm=title, n=run.generation)
