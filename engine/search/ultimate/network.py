"""The network that judges a position, with all its units side by side in one big integer.

Python spends far longer starting an operation than carrying it through a few hundred bytes. So
each unit's sum takes a 16-bit lane, an input's weights are one integer, and adding it updates
every unit at once. Rectifying and totalling the lanes takes five more operations:

    positive = lanes & signs
    value = (lanes & positive - (positive >> SIGN_SHIFT)) % MODULUS - ZERO
"""

from collections.abc import Iterable
from pathlib import Path

from engine.search.ultimate.features import turned_inputs

# A row for each input: its weight in each pattern, then in the linear term, in units of 1/SCALE.
WEIGHTS = Path(__file__).with_name("weights.txt")
SCALE = 1024

LANE = 16
SIGN_SHIFT = LANE - 1
# One lane's worth is -1 modulo this, so a remainder adds and subtracts the lanes by turns.
MODULUS = (1 << LANE) + 1
# Keeps the linear term's lane positive, so that rectifying leaves it alone.
LINEAR_OFFSET = 1 << LANE - 2
# The remainder that stands for a value of zero; the last lane is a constant that centres it.
ZERO = 1 << LANE - 1


class Network:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        lines = weights.read_text(encoding="ascii").splitlines()
        rows = [[int(word) for word in line.split()] for line in lines if not line.startswith("#")]
        patterns = len(rows[0]) - 1
        units = 8 * patterns
        packed = [_pack(row[:-1]) for row in rows]
        turns = turned_inputs()
        self._weights = [
            sum(packed[turn[index]] << LANE * patterns * at for at, turn in enumerate(turns))
            + (row[-1] << LANE * units)
            for index, row in enumerate(rows)
        ]
        # A lane holds its sum plus 2**15, so its top bit says that the sum is not negative.
        self.signs = _pack([1 << SIGN_SHIFT] * (units + 3))
        self.bias = self.signs + _pack([0] * units + [LINEAR_OFFSET, 0, ZERO - LINEAR_OFFSET])

    def sums(self, inputs: Iterable[int]) -> int:
        """What these inputs add to the lanes, which start at `bias`."""
        return sum(map(self._weights.__getitem__, inputs))


def _pack(lanes: list[int]) -> int:
    return sum(lane << LANE * at for at, lane in enumerate(lanes))
