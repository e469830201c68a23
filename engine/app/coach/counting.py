"""Plain minimax and alpha-beta on 3×3, run in full so as to count the positions that they visit.

Both try squares in reading order, remember nothing, and score a game as 1, 0 or -1. The page
calls `advance` between frames, so each search is a generator down to where subtrees are small.
"""

from engine.rules.game import count_bits
from engine.rules.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.rules.game import Position

_FULL = 0b111111111
_SQUARES = tuple(1 << cell for cell in range(9))
_BEYOND = 2  # more than any score
_MARKS_FOR_ONE_SLICE = 3  # six empty squares are under two thousand positions


class Count:
    """One search. `value` is the mover's, and None until the search has ended."""

    def __init__(self, game: Grid, position: "Position", prunes: bool) -> None:
        self.visited = 0
        self.value: "int | None" = None
        self._prunes = prunes
        self._after_line = 1 if game.misere else -1
        self._has_line = bytearray(_FULL + 1)
        for bits in range(_FULL + 1):
            for mask in game.line_masks:
                if bits & mask == mask:
                    self._has_line[bits] = 1
        self._work = self._in_slices(position[0], position[1], -_BEYOND, _BEYOND)

    def advance(self) -> None:
        """Does a few milliseconds' work."""
        if self.value is None:
            try:
                next(self._work)
            except StopIteration as end:
                self.value = end.value

    def _in_slices(
        self, mine: int, theirs: int, alpha: int, beta: int
    ) -> "Generator[None, None, int]":
        if count_bits(mine | theirs) >= _MARKS_FOR_ONE_SLICE:
            yield
            return self._search(mine, theirs, alpha, beta)
        self.visited += 1  # too few marks for the game to be over
        best = -_BEYOND
        for square in _SQUARES:
            if not (mine | theirs) & square and not (self._prunes and best >= beta):
                reply = yield from self._in_slices(theirs, mine | square, -beta, -max(alpha, best))
                best = max(best, -reply)
        return best

    def _search(self, mine: int, theirs: int, alpha: int, beta: int) -> int:
        self.visited += 1
        if self._has_line[theirs]:
            return self._after_line
        taken = mine | theirs
        if taken == _FULL:
            return 0
        best = -_BEYOND
        for square in _SQUARES:
            if not taken & square:
                score = -self._search(theirs, mine | square, -beta, -alpha)
                if score > best:
                    best = score
                    if best >= beta and self._prunes:
                        break
                    alpha = max(alpha, best)
        return best
