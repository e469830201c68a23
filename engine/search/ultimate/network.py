"""The network that judges a position, with all its units side by side in one big integer.

Python spends far longer starting an operation than carrying it through a few hundred bytes. So
each unit's sum takes a 16-bit lane, an input's weights are one integer, and adding it updates
every unit at once. Rectifying and totalling the lanes takes five more operations:

    positive = lanes & signs
    value = (lanes & positive - (positive >> SIGN_SHIFT)) % MODULUS - ZERO
"""

import struct

from engine.search.portable import cache
from engine.search.ultimate.features import turned_input

# A row for each input: its weight in each pattern, then in the linear term, in units of 1/SCALE.
WEIGHTS = __file__.rpartition(".")[0] + ".txt"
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
    """A row is read when it is first needed, so that the page is never held up for long."""

    def __init__(self, weights: str = WEIGHTS) -> None:
        with open(weights, "rb") as file:
            self._lines = [line for line in file.read().splitlines() if line[:1] != b"#"]
        self._row, self._weights = cache(self._read_row), cache(self._pack)
        units = 8 * (len(self._lines[0].split()) - 1)
        # A lane holds its sum plus 2**15, so its top bit says that the sum is not negative.
        self.signs = int.from_bytes(b"\x00\x80" * (units + 3), "little")
        self.bias = self.signs + (
            LINEAR_OFFSET + (ZERO - LINEAR_OFFSET << 2 * LANE) << LANE * units
        )

    def sums(self, inputs: "list[int]") -> int:
        """What these inputs add to the lanes, which start at `bias`."""
        return sum(map(self._weights, inputs))

    def _read_row(self, index: int) -> bytes:
        words = self._lines[index].split()
        return struct.pack(f"<{len(words)}h", *map(int, words))

    def _pack(self, index: int) -> int:
        parts = [self._row(each)[:-2] for each in turned_input(index)] + [self._row(index)[-2:]]
        # From two's complement in each lane to one number, in which a negative lane borrows.
        return (int.from_bytes(b"".join(parts), "little") ^ self.signs) - self.signs
