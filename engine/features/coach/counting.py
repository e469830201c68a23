"""Plain minimax and alpha-beta on 3×3, run in full so as to count the positions that they visit.

Both try squares in reading order, remember nothing, and score a game as 1, 0 or -1. The tree
calls `advance` between frames, so each search is a generator down to where subtrees are small.
"""

from engine.rules.game import count_bits
from engine.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_BOARDS = range(1 << 9)
_EMPTY_SQUARES = [[1 << cell for cell in range(9) if not taken >> cell & 1] for taken in _BOARDS]
_BEYOND = 2  # more than any score
_MARKS_FOR_ONE_SLICE = 3  # six empty squares are under two thousand positions


class Count:
    """One search. `value` is the mover's, and None until the search has ended."""

    def __init__(self, match: Match, prunes: bool) -> None:
        self.visited = 0
        self.value: "int | None" = None
        self._prunes = prunes
        self._after_line = 1 if match.game.misere else -1
        self._has_line = [bool(match.game.outcome((0, bits))) for bits in _BOARDS]
        self._work = self._in_slices(match.position[0], match.position[1], -_BEYOND, _BEYOND)

    def advance(self) -> bool:
        """Does a few milliseconds' work, and says whether there is more."""
        try:
            next(self._work)
        except StopIteration as end:
            self.value = end.value
        return self.value is None

    def _in_slices(
        self, mine: int, theirs: int, alpha: int, beta: int
    ) -> "Generator[None, None, int]":
        if count_bits(mine | theirs) >= _MARKS_FOR_ONE_SLICE:
            yield
            return self._search(mine, theirs, alpha, beta)
        self.visited += 1  # too few marks for the game to be over
        best = -_BEYOND
        for square in _EMPTY_SQUARES[mine | theirs]:
            if not (self._prunes and best >= beta):
                reply = yield from self._in_slices(theirs, mine | square, -beta, -max(alpha, best))
                best = max(best, -reply)
        return best

    def _search(self, mine: int, theirs: int, alpha: int, beta: int) -> int:
        self.visited += 1
        if self._has_line[theirs]:
            return self._after_line
        empty = _EMPTY_SQUARES[mine | theirs]
        best = -_BEYOND if empty else 0
        for square in empty:
            score = -self._search(theirs, mine | square, -beta, -alpha)
            if score > best:
                best = score
                if best >= beta and self._prunes:
                    break
                if best > alpha:
                    alpha = best
        return best
