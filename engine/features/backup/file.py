"""The file that holds everything a player has saved. docs/formats.md describes it."""

import json

from engine.app import play, scores
from engine.app.sections import document_of, object_of
from engine.documents import BadDocument, Format, parse
from engine.players import ALGORITHM_TITLES, ALGORITHMS
from engine.players.records import read_summary, record_names
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.players.records import Records

FORMAT = Format("tictactoe-backup", 32_000_000)
SECTIONS_VERSION = 1


def write_backup(items: "dict[str, str]", texts: "dict[str, str]", base64: "dict[str, str]") -> str:
    """`items` are the small saves as JSON; `texts` and `base64` are the database's records."""
    fields = (
        ("format", json.dumps(FORMAT.name)),
        ("version", FORMAT.version),
        ("saves_version", SECTIONS_VERSION),
        ("saves", document_of(items)),
        ("text_records", json.dumps(texts)),
        ("binary_records", object_of([(name, '"' + text + '"') for name, text in base64.items()])),
    )
    return "{\n" + ",\n".join(['"' + name + '": ' + str(text) for name, text in fields]) + "\n}\n"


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
    runs = [_describe_run(name, records) for name in ALGORITHMS if record_names(name)[0] in records]
    parts = [
        ngettext("{count} finished game", "{count} finished games", finished),
        _("a best streak of {n}", n=best) * bool(best),
        _("{n} in progress", n=under_way) * bool(under_way),
        _("puzzle progress") * ("puzzles" in items),
        _("a rating") * ("rating" in items),
    ]
    return "; ".join([part for part in parts if part] + (runs or [_("no training")]))


def _describe_run(algorithm: str, records: "Records") -> str:
    title = ALGORITHM_TITLES[algorithm]
    try:
        run = read_summary(records[record_names(algorithm)[0]])
    except BadDocument:
        return _("{algorithm} in a form that cannot be read", algorithm=title)
    if run.unbeatable_at is None:
        return _("{algorithm} at generation {n}", algorithm=title, n=run.generation)
    return _("{algorithm} at generation {n}, unbeatable", algorithm=title, n=run.generation)
