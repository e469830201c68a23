"""A round robin's table, and its games as a list."""

from engine.bots.arena import Bout
from engine.bots.standings import Standings, csv_lines
from engine.features.bots import cause_of, code_of
from engine.rules.game import DRAW
from engine.text import N_, _, listed, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.features.arena import panels
    from engine.features.arena.tournament import Tournament


class Table:
    """As it is before any game has ended."""

    def __init__(self, tournament: "Tournament") -> None:
        self.apart: "set[int]" = set()  # the players that do not run
        self.first: "list[str]" = []  # the names of those in first place
        self.panel: "panels.Standings" = {
            "game": tournament.game.title(),
            "heads": [],
            "rows": [],
            "counted": "",
            "apart": [],
        }


def table_of(tournament: "Tournament") -> "Generator[None, None, Table]":
    """Of the games played by now, though more may end while it is worked out."""
    names = tournament.names
    standings = Standings(len(names), [])
    played = list(tournament.played)
    yield from standings.work_out(played)
    placed = [row for row in standings.rows if row.games]
    places = [row.place for row in placed]
    rows: "list[panels.Standing]" = []
    for index, row in enumerate(placed):
        # A column is headed by its player's place, so those who share one need a letter too.
        is_shared = places.count(row.place) > 1
        letter = chr(ord("a") + places[:index].count(row.place)) if is_shared else ""
        rows.append(
            {
                "place": str(row.place) + letter,
                "player": names[row.player],
                "rating": str(row.rating),
                "margin": f"±{row.margin}",
                "score": _("{share}%", share=round(100 * row.total.share)),
                "cells": [_cell(names, standings, row.player, r.player) for r in placed],
            }
        )
        yield
    heads: "list[panels.Head]" = [{"place": row["place"], "player": row["player"]} for row in rows]
    table = Table(tournament)
    table.apart = set(standings.apart)
    table.first = [names[row.player] for row in standings.rows if row.place == 1]
    table.panel = {
        "game": tournament.game.title(),
        "heads": heads,
        "rows": rows,
        "counted": _counted(names, standings, len(played)),
        "apart": [_apart(names, standings.apart[player]) for player in sorted(standings.apart)],
    }
    return table


def _counted(names: "list[str]", standings: Standings, played: int) -> str:
    text = N_("Games that count: {games}. Distinct ones: {distinct}.")
    if standings.games < played:
        text = N_("Games that count: {games} of the {played} played. Distinct ones: {distinct}.")
    unplaced = listed([names[row.player] for row in standings.rows if not row.games])
    return paragraph(
        _(text, games=standings.games, played=played, distinct=standings.distinct),
        _("Not in the table, with no game that counts: {names}.", names=unplaced)
        if unplaced
        else "",
    )


def _apart(names: "list[str]", bout: Bout) -> "panels.Apart":
    assert bout.forfeit
    return {
        "player": names[bout.mover],
        "cause": sentence(cause_of(bout.forfeit)),
        "code": code_of(bout.forfeit),
    }


def _cell(names: "list[str]", standings: Standings, player: int, rival: int) -> "panels.Cell":
    score = standings.against[player][rival]
    speech = _(
        "{name} against {rival}: {won} won, {drawn} drawn, {lost} lost",
        name=names[player],
        rival=names[rival],
        won=score.won,
        drawn=score.drawn,
        lost=score.lost,
    )
    lead = score.won - score.lost
    return {
        "value": f"{player} {rival}",
        "text": f"{score.won}–{score.drawn}–{score.lost}",
        "speech": speech,
        "outcome": "win" if lead > 0 else "loss" if lead else DRAW,
        "has_games": score.games > 0,
    }


def ending_of(first: "list[str]") -> str:
    if not first:
        return _("The arena has finished. No game counts, so nobody is first.")
    if len(first) == 1:
        return _("The arena has finished. {name} is first.", name=first[0])
    return _("The arena has finished. First place is shared: {names}.", names=listed(first))


def csv_of(names: "list[str]", bouts: "list[Bout]") -> "Generator[None, None, str]":
    lines = []
    for line in csv_lines(names, bouts):
        lines.append(line)
        yield
    return "".join(lines)


def row_of(tournament: "Tournament", index: int, bout: Bout, counts: bool) -> "panels.Bout":
    x, o = (tournament.names[bout.players[side]] for side in "XO")
    endings = {
        "X": _("{winner} (X) beat {loser} (O)", winner=x, loser=o),
        "O": _("{winner} (O) beat {loser} (X)", winner=o, loser=x),
        DRAW: _("{x} (X) drew with {o} (O)", x=x, o=o),
    }
    void = _("{x} (X) against {o} (O) does not count", x=x, o=o)
    details = ngettext("{count} move", "{count} moves", len(bout.match.moves))
    if bout.forfeit:
        name, cause = tournament.names[bout.mover], cause_of(bout.forfeit)
        details += " · " + _("{name} forfeited: {cause}", name=name, cause=cause)
    return {
        "number": index,
        "title": endings[bout.result or DRAW] if counts else void,
        "details": details,
        "code": code_of(bout.forfeit),
        "has_moves": bool(bout.match.moves),
        "is_empty": not bout.match.moves,
    }
