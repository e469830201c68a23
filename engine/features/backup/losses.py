"""What an import would lose that counts alone cannot show: games under way, code and marks."""

from engine.features.backup.file import item_in
from engine.features.backup.items import BOTS, CLASSES, LADDER, REMOTE_GAMES
from engine.features.play import own_game
from engine.remote import Refused
from engine.remote.report import read_report
from engine.text import ngettext, paragraph


def losses(here: "dict[str, str]", in_file: "dict[str, str]") -> str:
    """Both are the items of the small saves."""
    games = _count_lost(_games(here), _games(in_file))
    bots = _count_lost(_field_of(here, BOTS, "source"), _field_of(in_file, BOTS, "source"))
    about_games = ngettext(
        "{count} unfinished game will be lost or changed.",
        "{count} unfinished games will be lost or changed.",
        games,
    )
    about_bots = ngettext(
        "{count} bot will be lost or changed.", "{count} bots will be lost or changed.", bots
    )
    classes = _count_lost(item_in(here, CLASSES).saved, item_in(in_file, CLASSES).saved)
    about_classes = ngettext(
        "{count} class, with its code and marks, will be lost or changed.",
        "{count} classes, with their code and marks, will be lost or changed.",
        classes,
    )
    losing = ((games, about_games), (bots, about_bots), (classes, about_classes))
    return paragraph(*[words for count, words in losing if count])


def _count_lost(here: "dict[str, object]", in_file: "dict[str, object]") -> int:
    return len([name for name, value in here.items() if value and value != in_file.get(name)])


def _games(items: "dict[str, str]") -> "dict[str, object]":
    """The moves of each that is unfinished."""
    games = _field_of(items, own_game.PREFIX, "moves")
    ladder = item_in(items, LADDER)
    for rung in ladder.saved:
        if not ladder.part(rung).flag("counted", True):
            games["ladder/" + rung] = ladder.part(rung).text("moves")
    for key, entry in item_in(items, REMOTE_GAMES).saved.items():
        try:
            current = read_report(entry).current
        except Refused:
            continue
        if not current.result:
            games[key] = current.moves
    return games


def _field_of(items: "dict[str, str]", prefix: str, field: str) -> "dict[str, object]":
    return {name: item_in(items, name).text(field) for name in items if name.startswith(prefix)}
