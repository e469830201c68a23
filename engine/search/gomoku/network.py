"""The network that judges an empty square by its shapes along the four lines through it.

It gives the square's worth to the side to move, and a position is worth the sum of its squares.
It also gives the square's appeal: the logarithm of the odds that it is the best move.

A code is a square's four pairs of shapes, as digits. The search meets each one again and again, so
the network runs once for it, and the rest is looking up.
"""

from engine.search import lanes
from engine.search.gomoku.shapes import PAIRS, SHAPES, TWO
from engine.search.portable import cache

# A row for each pair of the mover's shape and the other side's: UNITS weights for the worth, then
# as many for the appeal.
WEIGHTS = __file__.rpartition(".")[0] + ".txt"
UNITS = 32
SCALE = 4096  # a worth of this size means an expected result of tanh(1)
NAT = 256  # an appeal that is higher by this is e times as likely to be best
# A worth with O to move and one with X to move are added up in one number, this far apart.
HALF = 24
TAKEN = -1  # the code of a square with a mark on it
NO_APPEAL = -lanes.ZERO

_SIGNS = lanes.signs(UNITS + 1)
_BIAS = _SIGNS + (lanes.ZERO - 1 << lanes.LANE * UNITS)


class Network:
    def __init__(self, weights: str = WEIGHTS) -> None:
        self._lines = lanes.read_lines(weights)
        self._row = cache(self._read_row)
        self.worths: "dict[int, int]" = {}
        # For X, and for O.
        self.appeals: "list[dict[int, int]]" = [{TAKEN: NO_APPEAL}, {TAKEN: NO_APPEAL}]

    def worth(self, code: int) -> int:
        """Nothing, if no mark is near enough to matter."""
        a, b, c, d = self._rows(code)
        worth = 0
        if a[4] or b[4] or c[4] or d[4]:
            worth = _output(a[0] + b[0] + c[0] + d[0]) + (
                _output(a[1] + b[1] + c[1] + d[1]) << HALF
            )
        self.worths[code] = worth
        return worth

    def appeal(self, code: int, side: int) -> int:
        a, b, c, d = self._rows(code)
        at = 2 + side
        appeal = self.appeals[side][code] = _output(a[at] + b[at] + c[at] + d[at])
        return appeal

    def forget(self) -> None:
        self.worths.clear()
        self.appeals = [{TAKEN: NO_APPEAL}, {TAKEN: NO_APPEAL}]

    def _rows(self, code: int) -> "list[tuple[int, ...]]":
        row = self._row
        high, low = divmod(code, PAIRS * PAIRS)
        return [row(low % PAIRS), row(low // PAIRS), row(high % PAIRS), row(high // PAIRS)]

    def _read_row(self, pair: int) -> "tuple[int, ...]":
        """The weights for the worth to X and to O, those for the appeal, and whether it matters."""
        cross, nought = divmod(pair, SHAPES)
        rows = [lanes.row_in(self._lines[at]) for at in (pair, nought * SHAPES + cross)]
        halves = [row[: 2 * UNITS] for row in rows] + [row[2 * UNITS :] for row in rows]
        return tuple([lanes.packed(half) for half in halves] + [max(cross, nought) >= TWO])


def _output(sums: int) -> int:
    sums += _BIAS
    positive = sums & _SIGNS
    return (sums & positive - (positive >> lanes.SIGN_SHIFT)) % lanes.MODULUS - (lanes.ZERO - 1)
