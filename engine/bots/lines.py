"""Plays every line against a player of 3×3, from both seats, to find the games that it loses."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

from engine.bots.forfeit import Forfeit
from engine.rules import Game, other_side
from engine.rules.match import Match

# Gives every move that the player might make, or just the one that it does. Raises Forfeit.
Chooser = Callable[[Match], Sequence[int]]
Clock = Callable[[], float]
Work = Generator[None, None, None]
Loss = tuple[tuple[int, ...], Forfeit | None]

MOST_PASSES = 10
SECONDS_FOR_MORE = 10  # of each kind of checking, after the first pass
_LINES_SHOWN = 10


class Lines:
    """Its work yields after each answer. A forfeit counts as a losing line."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.losses: dict[str, dict[tuple[int, ...], Forfeit | None]] = {"X": {}, "O": {}}
        self.passes, self.answers = 1, 0
        self.is_cut_short = False  # by a forfeit that would take too long to repeat
        self.doubt = self.doubted_name = ""  # why it is no proof: docs/bots.md has the kinds

    @property
    def is_beaten(self) -> bool:
        return any(self.losses.values())

    def explore(self, seat: str, choose: Chooser, order: int = 1) -> Work:
        """Every line from one seat, with an `order` of -1 backwards."""
        return self._explore(Match(self.game), seat, choose, order)

    def one_pass(self, choose: Chooser) -> Work:
        for seat in "XO":
            yield from self.explore(seat, choose)

    def sample(self, choose: Chooser, clock: Clock, restart: Callable[[], None]) -> Work:
        """More passes, until one finds a loss. The player is seldom restarted, so that any count
        that it keeps can grow."""
        for seat in "XO":
            end = clock() + SECONDS_FOR_MORE / 2
            for number in range(1, MOST_PASSES):
                if self.is_beaten or clock() > end:
                    break
                if number % 5 == 1:
                    restart()
                self.passes = max(self.passes, number + 1)
                yield from self.explore(seat, choose, (-1) ** number)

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

    def _explore(self, match: Match, seat: str, choose: Chooser, order: int) -> Work:
        if match.result == other_side(seat):
            self.losses[seat][match.moves] = None
        if match.result or self.is_cut_short:
            return
        cells: Sequence[int] = match.legal_moves()[::order]
        if match.turn == seat:
            self.answers += 1
            try:
                cells = choose(match)
            except Forfeit as forfeit:
                cells, self.losses[seat][match.moves] = (), forfeit
                self.is_cut_short = forfeit.is_grave
            yield
        for cell in cells:
            yield from self._explore(match.played(cell), seat, choose, order)
