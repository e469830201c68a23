"""The file that holds everything a player has saved. docs/formats.md describes it."""

import json

from engine.app.saves import archive, history, scores
from engine.app.saves.fields import Fields, is_object
from engine.app.saves.sections import document_of
from engine.bots.classes import HEADS, read_head
from engine.documents import BadDocument, Format, parse
from engine.features.backup.items import BOTS, LEARNERS, LISTED, REMOTE_GAMES, REMOTE_PEOPLE
from engine.features.play import own_game
from engine.features.play.opponents import OPPONENTS
from engine.players import CLASSIC, LEARNT_GAMES, run_name
from engine.players.records import RUNS, read_summary, record_names, run_title
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.opponent import Opponent
    from engine.players.records import Records

# Every run and experiment at its own limit would take 1.4 GB. Version 2 only adds records.
FORMAT = Format("tictactoe-backup", 1_500_000_000, [lambda first: first])
MAX_TEXT_BYTES = 100_000_000  # of all but the populations and results
SECTIONS_VERSION = 1


def not_a_backup() -> BadDocument:
    return BadDocument(_("it is not a file of saved data from this game"))


def write_backup(
    items: "dict[str, str]", texts: "dict[str, str]", base64: "Records"
) -> "Generator[None, None, list[object]]":
    """In parts. `items` are the small saves as JSON; the others are the database's records."""
    head = {"format": FORMAT.name, "version": FORMAT.version, "saves_version": SECTIONS_VERSION}
    parts: "list[object]" = ["{\n"]
    parts += [f'"{name}": {json.dumps(head[name])},\n' for name in sorted(head)]
    parts += ['"saves": ', document_of(items), ',\n"text_records": {']
    for count, name in enumerate(sorted(texts)):
        parts.append(_key(name, count) + json.dumps(texts[name]))
        yield
    parts.append('},\n"binary_records": {')
    for count, name in enumerate(sorted(base64)):
        parts += [_key(name, count) + '"', base64[name], '"']
    return parts + ["}\n}\n"]


def _key(name: str, count: int) -> str:
    return (",\n" if count else "\n") + json.dumps(name) + ": "


def item_in(items: "dict[str, str]", name: str) -> Fields:
    return Fields(parse(items[name], len(items[name])) if name in items else {})


def describe(items: "dict[str, str]", records: "Records") -> str:
    """What a set of saves holds, as a list that lets a player tell two apart."""

    def named(prefix: str) -> "list[str]":
        return [name for name in items if name.startswith(prefix)]

    tallies = [scores.score_in(item_in(items, name)) for name in named(scores.PREFIX)]
    finished = sum([scores.games_in(tally) for tally in tallies])
    best = max([tally["best"] for tally in tallies] + [0])
    under_way, bots = len(named(own_game.PREFIX)), len(named(BOTS))
    online = len(item_in(items, REMOTE_GAMES).saved)
    pages = [item_in(items, name).rows("games", is_object) for name in named(history.PREFIX)]
    past = sum([len(games) for games in pages]) + _archived(records)
    parts = [
        (True, ngettext("{count} finished game", "{count} finished games", finished)),
        (best, _("a best streak of {n}", n=best)),
        (under_way, _("{n} in progress", n=under_way)),
        (
            online,
            ngettext(
                "{count} game with a friend online", "{count} games with friends online", online
            ),
        ),
        (item_in(items, REMOTE_PEOPLE).part("tallies").saved, _("tallies with friends online")),
        (past, ngettext("{count} game to review", "{count} games to review", past)),
        (bots, ngettext("{count} bot", "{count} bots", bots)),
    ]
    parts += [(True, _describe_class(records[name], name)) for name in HEADS if name in records]
    sections = [name.partition("/")[0] for name in items]
    parts += [(any(name in sections for name in names), _(words)) for words, names in LISTED]
    return "; ".join([words for is_there, words in parts if is_there] + [_training(items, records)])


def _describe_class(record: object, name: str) -> str:
    try:
        head = read_head(record)
    except BadDocument:
        return _("a class that cannot be read")
    return ngettext(
        "“{title}” with {count} student",
        "“{title}” with {count} students",
        head.size,
        title=head.title_in(name),
    )


def _archived(records: "Records") -> int:
    try:
        return sum(archive.index_in(records.get(archive.INDEX)).counts.values())
    except BadDocument:
        return 0


def _training(items: "dict[str, str]", records: "Records") -> str:
    kinds = [name.partition("/")[0] for name in records]
    experiments, imports = kinds.count("experiment"), kinds.count("imported")
    parts = [_describe_run(game, algorithm, records) for game, algorithm in RUNS]
    parts += [_describe_learner(game, each, items) for game in LEARNT_GAMES for each in OPPONENTS]
    if imports:
        parts.insert(
            0, ngettext("{count} imported champion", "{count} imported champions", imports)
        )
    if experiments:
        parts.insert(0, ngettext("{count} experiment", "{count} experiments", experiments))
    return "; ".join([part for part in parts if part]) or _("no training")


def _describe_learner(game: str, opponent: "Opponent", items: "dict[str, str]") -> str:
    games = item_in(items, LEARNERS + run_name(game, opponent.name)).whole("games")
    title = _(opponent.label)
    title = title if game == CLASSIC else _("Reverse {algorithm}", algorithm=title)
    words = ngettext("{name} after {count} game", "{name} after {count} games", games, name=title)
    return words if games else ""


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
