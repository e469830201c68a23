"""Plays every line against a player of 3×3, from both seats, to find the games that it loses."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

from engine.bots.forfeit import Forfeit
from engine.bots.purity import Memory, outside_influence
from engine.bots.script import Script
from engine.rules import Game, other_side
from engine.rules.match import Match

# Gives every move that the player might make, or just the one that it does. Raises Forfeit.
Chooser = Callable[[Match], Sequence[int]]
Clock = Callable[[], float]
Work = Generator[None, None, None]
Loss = tuple[tuple[int, ...], Forfeit | None]

MOST_PASSES = 10
_SECONDS_FOR_MORE = 10  # of each kind of checking, after the first pass
_LINES_SHOWN = 10


class Audit:
    """Its work yields after each answer. A forfeit counts as a losing line."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.losses: dict[str, dict[tuple[int, ...], Forfeit | None]] = {"X": {}, "O": {}}
        self.passes = self.answers = 0
        self.is_cut_short = False  # by a forfeit that would take too long to repeat
        self.doubt = self.doubted_name = ""  # why it is no proof: docs/bots.md has the kinds

    @property
    def is_beaten(self) -> bool:
        return any(self.losses.values())

    def one_pass(self, choose: Chooser) -> Work:
        """Every other one goes backwards, in case the order matters."""
        self.passes += 1
        for seat in "XO" if self.passes % 2 else "OX":
            yield from self._explore(Match(self.game), seat, choose)

    def sample(
        self, choose: Chooser, clock: Clock, before: Callable[[], None] = lambda: None
    ) -> Work:
        """More passes, until one finds a loss. It makes one at least."""
        end = clock() + _SECONDS_FOR_MORE
        while (
            not self.is_beaten and self.passes < MOST_PASSES and (clock() < end or not self.passes)
        ):
            before()
            yield from self.one_pass(choose)

    def report(self) -> dict[str, Any]:
        def by_length(*seats: str) -> list[Loss]:
            losses = [loss for seat in seats for loss in self.losses[seat].items()]
            return sorted(losses, key=lambda loss: (len(loss[0]), loss[0]))

        def listed(losses: list[Loss]) -> list[object]:
            return [[moves, fault.data() if fault else None] for moves, fault in losses]

        return {
            "counts": {seat: len(self.losses[seat]) for seat in "XO"},
            "shortest": {seat: listed(by_length(seat)[:_LINES_SHOWN]) for seat in "XO"},
            "forfeits": listed([loss for loss in by_length("X", "O") if loss[1]][:1]),
            "doubt": self.doubt,
            "name": self.doubted_name,
            "passes": self.passes,
            "answers": self.answers,
            "is_cut_short": self.is_cut_short,
        }

    def _explore(self, match: Match, seat: str, choose: Chooser) -> Work:
        if match.result == other_side(seat):
            self.losses[seat][match.moves] = None
        if match.result or self.is_cut_short:
            return
        cells: Sequence[int] = match.legal_moves()[:: 1 if self.passes % 2 else -1]
        if match.turn == seat:
            self.answers += 1
            try:
                cells = choose(match)
            except Forfeit as forfeit:
                cells, self.losses[seat][match.moves] = (), forfeit
                self.is_cut_short = forfeit.is_grave
            yield
        for cell in cells:
            yield from self._explore(match.played(cell), seat, choose)


def audit_script(audit: Audit, script: Script, seed: int, clock: Clock) -> Work:
    """A bot that is not beaten is either proven, or doubted and then sampled."""
    answers: list[tuple[Match, int]] = []

    def choose(match: Match) -> list[int]:
        answers.append((match, script.move(match)))
        return [answers[-1][1]]

    def now_and_then_reload() -> None:
        if audit.passes % 3 == 0:  # seldom, so that a count of calls can grow
            script.load(seed + audit.passes)

    try:
        script.load(seed)
        fresh = script.guarded(lambda: Memory(script.module))
        yield from audit.one_pass(choose)
        if not audit.is_cut_short:
            audit.doubt, audit.doubted_name = yield from _doubt(
                audit, script, fresh, answers, clock
            )
        if audit.doubt:
            yield from audit.sample(choose, clock, now_and_then_reload)
    except Forfeit as forfeit:  # in loading it, so at its first turn
        audit.losses["X"][()] = audit.losses["O"][(0,)] = forfeit
        audit.is_cut_short = True


def _doubt(
    audit: Audit, script: Script, fresh: Memory, answers: list[tuple[Match, int]], clock: Clock
) -> Generator[None, None, tuple[str, str]]:
    def memory() -> Memory:
        return script.guarded(lambda: Memory(script.module))

    def differs(match: Match, cell: int) -> bool:
        try:
            return script.move(match) != cell
        except Forfeit:
            return True

    used = memory()
    if script.has_used_chance:
        return "chance", ""
    if name := outside_influence(script.source):
        return "outside", name
    if name := used.opaque or used.lost_since(fresh):
        return "memory", name
    if audit.is_beaten:
        return "", ""

    # What it has added to its memory must be only a memo: it answers the same with all of that,
    # which then grows no more, and with none of it.
    memo, end = fresh.lost_since(used), clock() + _SECONDS_FOR_MORE
    if "cache" in script.source and "history" in script.source:  # which equal boards can differ in
        memo = memo or "cache"
    if not memo:
        script.load(0)
    for match, cell in reversed(answers):
        if differs(match, cell):
            return "order", ""
        yield
    if script.has_used_chance:
        return "chance", ""
    if memo and (name := used.lost_since(again := memory()) or again.lost_since(used)):
        return "memory", name
    for match, cell in answers if memo else ():
        script.load(0)
        if differs(match, cell) or script.has_used_chance:
            return "order", ""
        if clock() > end:
            return "memory", memo
        yield
    return "", ""
