"""A round robin's table, and its games as a list."""

from engine.bots.arena import Bout
from engine.bots.standings import Standings
from engine.rules.game import DRAW
from engine.text import _, ngettext, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.bots import panels
    from engine.features.bots.tournament import Tournament


def table_of(tournament: "Tournament") -> "panels.Standings":
    names = tournament.names
    standings = Standings(len(names), tournament.played)
    order = standings.order()
    rows: "list[panels.Standing]" = []
    for place, player in enumerate(order, 1):
        rating, deviation, _volatility = standings.ratings[player]
        cells: "list[panels.Cell]" = []
        for rival in order:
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
            cells.append(
                {
                    "value": f"{player} {rival}",
                    "text": str(score).replace("-", "–"),
                    "speech": speech,
                    "outcome": "win" if lead > 0 else "loss" if lead else DRAW,
                    "has_games": bool(score.won + score.drawn + score.lost),
                }
            )
        share = _("{share}%", share=round(100 * standings.totals[player].share))
        rows.append(
            {
                "place": place,
                "player": names[player],
                "rating": f"{rating:.0f}",
                "deviation": f"±{deviation:.0f}",
                "score": share if any(cell["has_games"] for cell in cells) else "",
                "cells": cells,
            }
        )
    heads: "list[panels.Head]" = [{"place": row["place"], "player": row["player"]} for row in rows]
    return {"rows": rows, "heads": heads, "game": tournament.game.title()}


def row_of(tournament: "Tournament", index: int, bout: Bout) -> "panels.Bout":
    x, o = (tournament.names[bout.players[side]] for side in "XO")
    endings = {
        "X": _("{winner} (X) beat {loser} (O)", winner=x, loser=o),
        "O": _("{winner} (O) beat {loser} (X)", winner=o, loser=x),
        DRAW: _("{x} (X) drew with {o} (O)", x=x, o=o),
    }
    details = ngettext("{count} move", "{count} moves", len(bout.match.moves))
    if bout.forfeit:
        name, cause = tournament.names[bout.mover], bout.forfeit.cause()
        details += " · " + sentence(_("{name} forfeited: {cause}", name=name, cause=cause))
    return {
        "number": index,
        "title": endings[bout.result or DRAW],
        "details": details,
        "code": bout.forfeit.code if bout.forfeit else "",
    }
