"""The network that judges a position by its empty squares, and each by its four shapes.

A square's units are rectified, and added into a few groups: the first half of them up, and the
rest down. The groups of all the squares are added together and rectified again, and by turns add
to and take from the position's worth to the side to move. Other units give a square's appeal, the
logarithm of the odds that it is the best move.

A code is a square's four pairs of shapes, as digits. The search meets each one again and again, so
the network runs once for it, and the rest is looking up.
"""

from engine.search import lanes
from engine.search.gomoku.shapes import PAIRS, SHAPES, TWO
from engine.search.lanes import LANE, MODULUS, SIGN_SHIFT, ZERO

# A row for each pair of the mover's shape and the other side's, with a weight for each unit of the
# worth and then of the appeal. The last row starts with the groups' biases.
WEIGHTS = __file__.rpartition(".")[0] + ".txt"
WORTH_UNITS, GROUPS, APPEAL_UNITS = 128, 16, 32
SCALE = 2048  # a worth of this size means an expected result of tanh(1)
NAT = 256  # an appeal that is higher by this is e times as likely to be best
TAKEN = -1  # the code of a square with a mark on it
NO_APPEAL = -ZERO - 1

# The groups with X to move and with O to move lie side by side, and so do the units that make them.
_SIDE = LANE * GROUPS
_UNIT_SIGNS = lanes.signs(2 * WORTH_UNITS)
_HALF, _QUARTER, _EIGHTH = [2 * LANE * WORTH_UNITS >> times for times in (1, 2, 3)]
_GROUP_SIGNS, _APPEAL_SIGNS = lanes.signs(GROUPS), lanes.signs(APPEAL_UNITS)
_LOW_EIGHTH = (1 << _EIGHTH) - 1


class Network:
    def __init__(self, weights: str = WEIGHTS) -> None:
        self._lines = lanes.read_lines(weights)
        self._rows: "list[tuple[int, int, int, bool] | None]" = [None] * PAIRS
        biases = lanes.packed(lanes.row_in(self._lines[PAIRS])[: 2 * GROUPS]) + _GROUP_SIGNS
        self.biases = biases + (biases << _SIDE)  # the sum of an empty board's groups
        self.groups: "dict[int, int]" = {}
        self.appeals: "list[dict[int, int]]" = []  # for X, and for O
        self.forget()

    def forget(self) -> None:
        self.groups.clear()
        self.appeals = [{TAKEN: NO_APPEAL}, {TAKEN: NO_APPEAL}]

    def groups_of(self, code: int) -> int:
        """Nothing, if no mark is near enough to matter."""
        a, b, c, d = self._rows_of(code)
        groups = 0
        if a[3] or b[3] or c[3] or d[3]:
            units = _UNIT_SIGNS + a[2] + b[2] + c[2] + d[2]
            positive = units & _UNIT_SIGNS
            units &= positive - (positive >> SIGN_SHIFT)
            units += units >> _QUARTER  # each half's four sets of groups, added into its first
            units += units >> _EIGHTH
            groups = (units & _LOW_EIGHTH) - (units >> _HALF & _LOW_EIGHTH)
        self.groups[code] = groups
        return groups

    def appeal_of(self, code: int, side: int) -> None:
        a, b, c, d = self._rows_of(code)
        units = _APPEAL_SIGNS + a[side] + b[side] + c[side] + d[side]
        self.appeals[side][code] = _total(units, _APPEAL_SIGNS)

    def _rows_of(self, code: int) -> "list[tuple[int, int, int, bool]]":
        rows = self._rows
        high, low = divmod(code, PAIRS * PAIRS)
        pairs = divmod(high, PAIRS) + divmod(low, PAIRS)
        return [rows[pair] or self._read_row(pair) for pair in pairs]

    def _read_row(self, pair: int) -> "tuple[int, int, int, bool]":
        """The weights of the appeal to X and to O, those of the worth, and whether it matters."""
        cross, nought = divmod(pair, SHAPES)
        sides = [lanes.row_in(self._lines[at]) for at in (pair, nought * SHAPES + cross)]
        end, size = 2 * WORTH_UNITS, 2 * GROUPS
        worth = b"".join([side[at : at + size] for at in range(0, end, size) for side in sides])
        for_x, for_o = [lanes.packed(side[end:]) for side in sides]
        row = self._rows[pair] = (for_x, for_o, lanes.packed(worth), max(cross, nought) >= TWO)
        return row


def worth_in(groups: int, count: int) -> int:
    """To the side to move, when that many marks are on the board."""
    return _total(groups >> _SIDE if count & 1 else groups, _GROUP_SIGNS)


def _total(units: int, signs: int) -> int:
    positive = units & signs
    return ((units & positive - (positive >> SIGN_SHIFT)) + ZERO) % MODULUS - ZERO
