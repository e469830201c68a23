"""A round robin's games as a list, and as a CSV."""

from engine.bots.standings import csv_lines_of
from engine.features.arena.table import MOST_CROSSED, cell_of
from engine.features.bots import cause_of, code_of
from engine.rules.game import DRAW
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.bots.arena import Bout
    from engine.features.arena import panels
    from engine.features.arena.tournament import Tournament


def games_of(
    tournament: "Tournament", players: "list[int]", count: int
) -> "Generator[None, None, panels.Bouts]":
    """The first `count` that have all these players. The first of each forfeit leads, since those
    are what a bot's author needs to see, unless the table has already given it."""
    firsts: "list[int]" = []
    played_out: "list[int]" = []
    repeats: "list[int]" = []
    seen = set()
    for place, record in enumerate(tournament.records):
        if not record or ("!" not in record and len(played_out) > count):
            continue
        yield
        played = tournament.read(record)
        if players and any(player not in (played.x, played.o) for player in players):
            continue
        if played.forfeit:
            fault = (played.loser, played.forfeit.kind, played.forfeit.line)
            is_known = fault in seen or played.loser in tournament.tally.apart
            (repeats if is_known else firsts).append(place)
            seen.add(fault)
        else:
            played_out.append(place)
    found, rows = firsts + played_out + repeats, []
    for place in found[:count]:
        rows.append(_row_of(tournament, place))
        yield
    rivals: "list[panels.Rival]" = []
    has_own_row = len(players) == 1 and len(tournament.names) > MOST_CROSSED
    for each in tournament.ranking() if has_own_row else []:
        if tournament.tally.against(players[0], each.player).games:
            cell = cell_of(tournament, players[0], each.player)
            rivals.append({"name": tournament.names[each.player], "cell": cell})
        yield
    return {
        "title": title_of(tournament, players),
        "rivals": rivals,
        "rows": rows,
        "has_more": len(found) > len(rows),
        "is_narrowed": bool(players),
    }


def title_of(tournament: "Tournament", players: "list[int]") -> str:
    names = [tournament.names[player] for player in players]
    if len(names) == 2:
        return _("{one} against {other}", one=names[0], other=names[1])
    return _("Games of {name}", name=names[0]) if names else _("All games")


def losers_in(tournament: "Tournament") -> "Generator[None, None, list[str]]":
    """The names of those that were beaten on the board."""
    losers = set()
    for record in tournament.records:
        if record and "!" not in record:
            losers.add(tournament.read(record).loser)
        yield
    return [name for player, name in enumerate(tournament.names) if player in losers]


def csv_of(tournament: "Tournament") -> "Generator[None, None, str]":
    def bouts() -> "Iterator[Bout]":
        for record in list(tournament.records):
            bout = tournament.bout_of(record) if record else None
            if bout:
                yield bout

    lines = []
    apart, has_openings = set(tournament.tally.apart), tournament.schedule.is_balanced
    for line in csv_lines_of(tournament.names, bouts(), apart, has_openings):
        lines.append(line)
        yield
    return "".join(lines)


def _row_of(tournament: "Tournament", place: int) -> "panels.Bout":
    played = tournament.read(tournament.records[place])
    x, o = tournament.names[played.x], tournament.names[played.o]
    if not tournament.tally.apart.isdisjoint((played.x, played.o)):
        title = _("{x} (X) against {o} (O) does not count", x=x, o=o)
    elif played.result == DRAW:
        title = _("{x} (X) drew with {o} (O)", x=x, o=o)
    elif played.result == "X":
        title = _("{winner} (X) beat {loser} (O)", winner=x, loser=o)
    else:
        title = _("{winner} (O) beat {loser} (X)", winner=o, loser=x)
    details = ngettext("{count} move", "{count} moves", len(played.moves))
    if played.forfeit:
        name, cause = tournament.names[played.loser], cause_of(played.forfeit)
        details += " · " + _("{name} forfeited: {cause}", name=name, cause=cause)
    return {
        "number": place,
        "title": title,
        "details": details,
        "code": code_of(played.forfeit),
        "has_moves": len(played.moves) > played.set_up,
        "is_empty": len(played.moves) == played.set_up,
    }
