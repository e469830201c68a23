"""A bot's audit, and whether what it finds can be called a proof."""

import random
from collections.abc import Generator

from engine.bots.forfeit import Forfeit
from engine.bots.lines import SECONDS_FOR_MORE, Clock, Lines, Work
from engine.bots.purity import Memory, outside_influence
from engine.bots.subject import Subject
from engine.rules.match import Match


def audit_script(audit: Lines, script: Subject, seed: int, clock: Clock) -> Work:
    """A bot that is not beaten is either proven, or else sampled.

    Raises Forfeit if it cannot be loaded.
    """
    answers: list[tuple[Match, int]] = []

    def choose(match: Match) -> list[int]:
        answers.append((match, script.move(match)))
        return [answers[-1][1]]

    for seat in "XO":  # no game has it in both
        answers.clear()
        script.load(seed)
        fresh = script.guarded(lambda: Memory(script.names()))
        yield from audit.explore(seat, choose)
        if audit.is_cut_short:
            return
        if not audit.doubt:
            audit.doubt, audit.doubted_name = yield from _doubt(
                audit, script, fresh, answers, seed, clock
            )
    if audit.doubt:
        yield from audit.sample(choose, clock, lambda: script.load(seed + audit.answers))
    if audit.is_beaten and audit.doubt in ("memory", "order") and not audit.is_cut_short:
        yield from _as_really_played(audit, script, seed)


def _as_really_played(audit: Lines, script: Subject, seed: int) -> Work:
    """In play it is loaded afresh for each game, and then it may not lose in the same ways."""

    def choose(match: Match) -> list[int]:
        script.load(seed)
        turns = range(len(match.moves) % 2, len(match.moves) + 1, 2)
        return [script.move(match.first(count)) for count in turns][-1:]

    real = Lines(audit.game)
    for _ in real.one_pass(choose):
        audit.answers += 1
        yield
    if real.is_beaten:
        audit.losses, audit.is_cut_short = real.losses, real.is_cut_short
    else:
        audit.doubt = "stale"


def _doubt(
    audit: Lines,
    script: Subject,
    fresh: Memory,
    answers: list[tuple[Match, int]],
    seed: int,
    clock: Clock,
) -> Generator[None, None, tuple[str, str]]:
    def memory() -> Memory:
        return script.guarded(lambda: Memory(script.names()))

    def differs(match: Match, cell: int) -> bool:
        try:
            return script.move(match) != cell
        except Forfeit:
            return True

    def has_used_chance() -> bool:
        return random.getstate() not in unused

    sources = script.sources()
    if sources is None:
        return "unseen", ""
    source, used = "".join(sources.values()), memory()
    unused = [random.Random(each).getstate() for each in (0, seed)]
    if has_used_chance():
        return "chance", ""
    if name := used.opaque or used.lost_since(fresh):
        return "memory", name
    if name := next(filter(None, map(outside_influence, sources.values())), ""):
        return "outside", name
    if audit.is_beaten:
        return "", ""

    # What it has added to its memory must be only a memo: it answers the same with all of that,
    # which then grows no more, and with none of it.
    memo, end = fresh.lost_since(used), clock() + SECONDS_FOR_MORE
    if "cache" in source and "history" in source:  # which equal boards can differ in
        memo = memo or "cache"
    if not memo:
        script.load(0)
    for match, cell in reversed(answers):
        if differs(match, cell):
            return "order", ""
        yield
    if has_used_chance():
        return "chance", ""
    if memo and (name := used.lost_since(again := memory()) or again.lost_since(used)):
        return "memory", name
    for match, cell in answers if memo else ():
        script.load(0)
        if differs(match, cell) or has_used_chance():
            return "order", ""
        if clock() > end:
            return "memory", memo
        yield
    return "", ""
