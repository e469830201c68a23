"""The network that judges a position, in the lanes of one big integer."""

from engine.search import lanes
from engine.search.lanes import LANE, ZERO
from engine.search.portable import cache
from engine.search.ultimate.features import turned_input

# A row for each input: its weight in each pattern, then in the linear term, in units of 1/SCALE.
WEIGHTS = __file__.rpartition(".")[0] + ".txt"
SCALE = 1024
# Keeps the linear term's lane positive, so that rectifying leaves it alone.
LINEAR_OFFSET = 1 << LANE - 2


class Network:
    def __init__(self, weights: str = WEIGHTS) -> None:
        self._lines = lanes.read_lines(weights)
        self._row = cache(lambda index: lanes.row_in(self._lines[index]))
        self._weights = cache(self._pack)
        units = 8 * (len(self._lines[0].split()) - 1)
        self.signs = lanes.signs(units + 3)
        self.bias = self.signs + (
            LINEAR_OFFSET + (ZERO - LINEAR_OFFSET << 2 * LANE) << LANE * units
        )

    def sums(self, inputs: "list[int]") -> int:
        """What these inputs add to the lanes, which start at `bias`."""
        return sum(map(self._weights, inputs))

    def _pack(self, index: int) -> int:
        parts = [self._row(each)[:-2] for each in turned_input(index)] + [self._row(index)[-2:]]
        return lanes.packed(b"".join(parts))
