"""A round robin's table, as the arena's own screen has it."""

from engine.features.bots import cause_of, code_of
from engine.rules.game import DRAW
from engine.text import N_, _, listed, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.features.arena import panels
    from engine.features.arena.tournament import Tournament

MOST_CROSSED = 8  # players in a cross-table. A larger one is too wide to read, and slow to paint


def table_of(
    tournament: "Tournament", ratings: "dict[int, tuple[int, int]]"
) -> "Generator[None, None, panels.Standings]":
    names, ranking = tournament.names, tournament.ranking()
    crossed = ranking if len(names) <= MOST_CROSSED else []
    places = [each.place for each in crossed]
    rows: "list[panels.Standing]" = []
    for index, each in enumerate(ranking):
        yield
        # A column is headed by its player's place, so those who share one need a letter too.
        is_shared = places.count(each.place) > 1
        letter = chr(ord("a") + places[:index].count(each.place)) if is_shared else ""
        rating = ratings.get(each.player)
        rows.append(
            {
                "place": str(each.place) + letter,
                "player": names[each.player],
                "value": str(each.player),
                "rating": str(rating[0]) if rating else "",
                "margin": f"±{rating[1]}" if rating else "",
                "score": _("{share}%", share=round(100 * each.score.share)),
                "cells": [cell_of(tournament, each.player, rival.player) for rival in crossed],
            }
        )
    games = sum([each.score.games for each in ranking]) // 2
    distinct = sum([each.score.distinct for each in ranking]) // 2
    apart = yield from _apart(tournament)
    return {
        "heads": [{"place": row["place"], "player": row["player"]} for row in rows if crossed],
        "rows": rows,
        "is_rated": bool(ratings),
        "counted": paragraph(_counted(games, distinct, tournament.count), unplaced_in(tournament)),
        "apart": apart,
    }


def cell_of(tournament: "Tournament", player: int, rival: int) -> "panels.Cell":
    score = tournament.tally.against(player, rival)
    speech = _(
        "{name} against {rival}: {won} won, {drawn} drawn, {lost} lost",
        name=tournament.names[player],
        rival=tournament.names[rival],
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


def unplaced_in(tournament: "Tournament") -> str:
    """Names those that may run, but have no game that counts."""
    tally = tournament.tally
    players = [player for player in range(len(tournament.names)) if player not in tally.apart]
    names = listed([tournament.names[n] for n in players if not tally.total(n).games])
    return _("Not in the table, with no game that counts: {names}.", names=names) if names else ""


def _counted(games: int, distinct: int, played: int) -> str:
    text = N_("Games that count: {games}. Distinct ones: {distinct}.")
    if games < played:
        text = N_("Games that count: {games} of the {played} played. Distinct ones: {distinct}.")
    return _(text, games=games, played=played, distinct=distinct)


def _apart(tournament: "Tournament") -> "Generator[None, None, list[panels.Apart]]":
    """Each that does not run, with its first forfeit."""
    apart = set(tournament.tally.apart)
    found: "dict[int, panels.Apart]" = {}
    for record in tournament.records:
        if len(found) == len(apart):
            break
        if "!" in record:
            played = tournament.read(record)
            if played.forfeit and played.loser in apart and played.loser not in found:
                found[played.loser] = {
                    "player": tournament.names[played.loser],
                    "cause": sentence(cause_of(played.forfeit)),
                    "code": code_of(played.forfeit),
                }
            yield
    return [found[player] for player in sorted(found)]
