"""The audit verb: every line against one player of 3×3."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.bots.audit import Audit
from engine.bots.findings import Findings
from engine.bots.forfeit import Forfeit, read_forfeit
from engine.bots.subject import T
from engine.players.choices import level_choices
from engine.rules import Game, format_moves
from engine.rules.match import Match
from engine.search.service import finish

from ..players import Player, described, player_maker
from ..players.kinds import Bot, Evolved, Level

_OUTPUT_SHOWN = 2000  # characters
_STATUSES = {"proven": 0, "beaten": 1, "broken": 1, "not proven": 3}


class _Unseen:
    """A program, as the subject of an audit."""

    learns = False

    def __init__(self, player: Player) -> None:
        self._player = player

    def load(self, seed: int) -> None:
        self._player.close()

    def move(self, match: Match) -> int:
        return self._player(match, 0)

    def learn(self, match: Match, side: str) -> None:
        pass

    def guarded(self, work: Callable[[], T]) -> T:
        return work()

    def names(self) -> dict[str, object]:
        return {}

    def sources(self) -> None:
        return None


def audit(game: Game, player_name: str, seconds: float, seed: int) -> int:
    """The exit status: 0 if it is proven, 1 if it is beaten or broken, and otherwise 3."""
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
    return _STATUSES[findings.outcome]


def report_on(player: Player, game: Game, seed: int) -> dict[str, Any]:
    if isinstance(player, Bot):
        return _report_of_bot(player, game, seed)
    found = Audit(game)
    if isinstance(player, Level):
        finish(found.of_choices(partial(level_choices, player.level)))
    elif isinstance(player, Evolved):
        finish(found.of_choices(lambda match: [player(match, seed)]))
    else:
        finish(found.of_subject(_Unseen(player), seed, time.perf_counter))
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
