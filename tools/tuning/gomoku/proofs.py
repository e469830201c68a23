"""Whether a side can force five within so many of its moves, exactly.

It leaves out only moves that cannot matter, and shares nothing with engine/search/. All of it rests
on one fact: an extra mark never harms its side. A position is `mine`, the marks of the side that
is trying to win, and `theirs`. A window is a row of five squares with none of the other side's.
"""

from collections.abc import Iterator
from math import inf

from engine.rules.gomoku import STEPS

FEW_TURNS = 3  # each one beyond makes a search some thirty times as long


class TooHard(Exception):
    """The proof needs more positions than it was allowed."""


def each(squares: int) -> Iterator[int]:
    """As one bit each."""
    while squares:
        yield squares & -squares
        squares &= squares - 1


class Prover:
    def __init__(self, most_positions: float = inf) -> None:
        self.most_positions = most_positions
        self._counts: dict[int, list[tuple[int, ...]]] = {}
        self._wins: dict[tuple[int, int, int, bool], bool] = {}
        self._runs: dict[tuple[int, int, int], int] = {}

    @property
    def positions(self) -> int:
        return len(self._counts)

    def squares(self, mine: int, theirs: int, marks: int) -> tuple[int, int]:
        """The empty ones in a window with at least that many of `mine`, and those in two."""
        once = twice = 0
        for (step, _starts), own, other in zip(STEPS, self._count(mine), self._count(theirs)):
            if windows := own[max(marks, 0)] & ~other[1]:
                for shift in range(0, 5 * step, step):
                    twice |= once & windows << shift
                    once |= windows << shift
        return once & ~mine, twice & ~mine

    def fives(self, mine: int, theirs: int) -> int:
        return self.squares(mine, theirs, 4)[0]

    def fours(self, mine: int, theirs: int) -> int:
        return self.squares(mine, theirs, 3)[0]

    def open_fours(self, mine: int, theirs: int) -> int:
        """The moves that leave two ways to five, on one line or on two."""
        shared = each(self.squares(mine, theirs, 3)[1])
        return sum(move for move in shared if self.fives(mine | move, theirs).bit_count() > 1)

    def run_of_fours(self, mine: int, theirs: int, turns: int) -> int:
        """The first move of a win by fours alone, or 0."""
        if (fives := self.fives(mine, theirs)) or turns < 2:
            return fives & -fives if turns > 0 else 0
        key = (mine, theirs, turns)
        if key not in self._runs:
            self._runs[key] = 0
            for move in each(self.fours(mine, theirs)):
                now = mine | move
                blocks = self.fives(now, theirs)
                if not self.fives(theirs, now) and (
                    blocks.bit_count() > 1 or self.run_of_fours(now, theirs | blocks, turns - 1)
                ):
                    self._runs[key] = move
                    break
        return self._runs[key]

    def wins(self, mine: int, theirs: int, turns: int, in_haste: bool = False) -> bool:
        """With the move. `in_haste`, only a no is sure: it gives up a search that would be long,
        unless the other side can keep making threats until few moves are left."""
        if turns < 2:
            return turns == 1 and bool(self.fives(mine, theirs))
        in_haste = in_haste and turns > FEW_TURNS
        key = (mine, theirs, turns, in_haste)
        if key not in self._wins:
            self._wins[key] = self._search(mine, theirs, turns, in_haste)
        return self._wins[key]

    def wins_with(self, mine: int, theirs: int, move: int, turns: int) -> bool:
        if move & self.fives(mine, theirs):
            return turns > 0
        is_quiet = not (move & self.fours(mine, theirs) or self.fives(mine, theirs))
        is_late = self.open_fours(theirs, mine) and not move & self.fours(theirs, mine)
        if is_quiet and (turns < 3 or is_late):
            return False
        return not self.holds(mine | move, theirs, turns - 1)

    def holds(self, mine: int, theirs: int, turns: int, in_haste: bool = False) -> bool:
        """Whether the other side, with the move, can last for that many of `mine`."""
        if turns < 1 or self.fives(theirs, mine):
            return True
        if blocks := self.fives(mine, theirs):
            return blocks.bit_count() == 1 and not self.wins(mine, theirs | blocks, turns, in_haste)
        if turns < 2 or self.run_of_fours(theirs, mine, 2 * turns - 2):
            return True
        in_haste = in_haste and turns > FEW_TURNS
        if turns > FEW_TURNS and not in_haste and self.holds(mine, theirs, turns, True):
            return True
        counters = self.fours(theirs, mine)
        if self.open_fours(mine, theirs):  # which any other reply would allow
            choices = [self.fours(mine, theirs), counters]
        elif in_haste:
            choices = [self.squares(theirs, mine, 2)[1], counters]
        elif any(not self.wins(mine, theirs | reply, turns) for reply in [*each(counters), 0]):
            return True  # by a four, or even by passing
        else:
            choices = [self.squares(mine, theirs, marks)[0] for marks in (3, 2, 0)]
            choices.append(self.squares(theirs, mine, 0)[0])
        replies = (reply for squares in choices for reply in each(squares))
        return any(not self.wins(mine, theirs | reply, turns, in_haste) for reply in replies)

    def _search(self, mine: int, theirs: int, turns: int, in_haste: bool) -> bool:
        if self.fives(mine, theirs):
            return True
        if block := self.fives(theirs, mine):
            return not self.holds(mine | block & -block, theirs, turns - 1, in_haste)
        if turns == 2:
            return bool(self.open_fours(mine, theirs))
        fours = self.fours(mine, theirs)
        if self.open_fours(theirs, mine):
            moves = fours | self.fours(theirs, mine)
        elif in_haste or self.wins(mine, theirs, turns - 1):
            return True
        else:
            # So the move must add something. If it is in just one window that can be filled in
            # time, a reply there undoes it, unless it also spoils one that they could fill.
            moves = self.squares(mine, theirs, 5 - turns)[1]
            moves |= self.squares(theirs, mine, 7 - turns)[0]
        in_order = [*each(moves & fours), *each(moves & ~fours)]
        return any(not self.holds(mine | move, theirs, turns - 1, in_haste) for move in in_order)

    def _count(self, marks: int) -> list[tuple[int, ...]]:
        """For each direction, the first squares of the rows with at least 0 to 4 of them."""
        if marks not in self._counts:
            if len(self._counts) >= self.most_positions:
                raise TooHard
            counts = self._counts[marks] = []
            for step, starts in STEPS:
                one, two, three, four = marks, 0, 0, 0
                for shift in range(step, 5 * step, step):
                    more = marks >> shift
                    four |= three & more
                    three |= two & more
                    two |= one & more
                    one |= more
                counts.append((starts, one & starts, two & starts, three & starts, four & starts))
        return self._counts[marks]
