"""The audit verb: every line against one player of 3×3."""

import sys
import time
from functools import cache
from typing import Any

from engine.bots.audit import Audit
from engine.bots.findings import Findings
from engine.bots.forfeit import Forfeit, read_forfeit
from engine.chance import Chance
from engine.players.levels import top_share
from engine.players.perfect import best_moves
from engine.rules import Game, format_moves
from engine.rules.match import Match
from engine.search.service import finish

from ..players import Player, described, player_maker
from ..players.kinds import Bot, Evolved, Level

_OUTPUT_SHOWN = 2000  # characters


def audit(game: Game, player_name: str, seconds: float, seed: int) -> int:
    """The exit status: 0 if it has no losing line."""
    with player_maker(player_name, game, seconds)() as player:
        try:
            findings = Findings(game, report_on(player, game, seed))
        except Forfeit as forfeit:
            print(f"It could not be audited: {described(forfeit)}")
            return 1
    for seat in "XO":
        print(f"As {seat}: {findings.count(seat)}")
        for match, fault in findings.lines[seat]:
            moves = format_moves(game, match.moves, " ") or "(the empty board)"
            print(f"  {moves}" + (f", and then {described(fault)}" if fault else ""))
        if findings.counts[seat] > len(findings.lines[seat]):
            print("  ...")
    print(findings.verdict(), findings.basis())
    return int(findings.is_beaten)


def report_on(player: Player, game: Game, seed: int) -> dict[str, Any]:
    if isinstance(player, Bot):
        return _report_of_bot(player, game, seed)
    found, chance = Audit(game), Chance(seed)

    def choose(match: Match) -> list[int]:
        return [player(match, chance.below(1 << 30))]

    if isinstance(player, Evolved):
        finish(found.one_pass(choose))
    elif isinstance(player, Level) and top_share(player.level) == 100:
        choices = cache(best_moves)  # every move that it might pick is tried
        finish(found.one_pass(lambda match: choices(game, match.position)))
    else:
        found.doubt = "chance" if isinstance(player, Level) else "unseen"
        finish(found.one_pass(choose))
        finish(found.sample(choose, time.perf_counter, player.new_game))
    return found.report()


def _report_of_bot(bot: Bot, game: Game, seed: int) -> dict[str, Any]:
    request = {"do": "audit", "game": game.key, "seed": seed}
    reply, printed = bot.request(request | {"source": bot.source, "seconds": bot.seconds}), ""
    while True:
        printed = (printed + reply["output"])[:_OUTPUT_SHOWN]
        if "answers" not in reply:
            break
        reply = bot.request({"do": "more"})
    sys.stderr.write(printed.removesuffix("\n") + "\n" if printed else "")
    if "report" not in reply:
        raise read_forfeit(reply.get("forfeit"))
    return dict(reply["report"])
