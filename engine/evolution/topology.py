"""The shape of a NEAT genome: an acyclic graph whose parts carry innovation numbers.

An innovation number is computed from the structural change itself. So the same change gets the same
number in any genome and any generation, with no registry to grow or to save.
"""

import zlib
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate

import numpy as np

from engine.evolution.arrays import Floats, Ints

FIRST_INNOVATION = 64  # lower node numbers are the inputs, then the outputs
NODE_LIMIT = 1 << 30
_SHIFT = 32
_TARGET_BITS = np.int64((1 << _SHIFT) - 1)


def link_number(source: int, target: int) -> int:
    return source << _SHIFT | target


def link_ends(link: int) -> tuple[int, int]:
    return link >> _SHIFT, link & (1 << _SHIFT) - 1


def split_number(link: int, taken: Container[int]) -> int:
    """The number of the node that splits `link`. Splitting it once more gives the next number."""
    return node_number(link.to_bytes(8, "little"), taken)


def node_number(change: bytes, taken: Container[int]) -> int:
    """The number of the node that this change makes, the next free one if that is taken."""
    node = zlib.crc32(change) % NODE_LIMIT
    while node < FIRST_INNOVATION or node in taken:
        node = (node + FIRST_INNOVATION) % NODE_LIMIT
    return node


@dataclass(frozen=True, eq=False)
class Topology:
    """Shared by every genome of the same shape, so that what follows from it is worked out once."""

    inputs: int
    outputs: int
    hidden: Ints  # ascending
    links: Ints  # ascending, as int64

    @cached_property
    def sources(self) -> Ints:
        return self.links >> _SHIFT

    @cached_property
    def targets(self) -> Ints:
        return self.links & _TARGET_BITS

    @cached_property
    def depths(self) -> dict[int, int]:
        """For each hidden node, the longest chain of hidden nodes before it.

        Raises ValueError if the links form a cycle.
        """
        depths = dict.fromkeys(self.hidden.tolist(), 0)
        from_hidden = self.links[self.sources.searchsorted(FIRST_INNOVATION) :]
        inner = from_hidden[from_hidden & _TARGET_BITS >= FIRST_INNOVATION]
        links = [link_ends(link) for link in inner.tolist()]
        for _ in range(len(depths) + 1):
            settled = True
            for source, target in links:
                if depths[target] <= depths[source]:
                    depths[target] = depths[source] + 1
                    settled = False
            if settled:
                return depths
        raise ValueError("its links form a cycle")

    @cached_property
    def order(self) -> Ints:
        """Indices into `hidden`, each node after its sources."""
        return np.argsort(np.array(list(self.depths.values()), dtype=np.intp), kind="stable")

    @cached_property
    def layers(self) -> tuple[int, ...]:
        """Where each depth starts in `order`, and where the last one ends."""
        depths = list(self.depths.values())
        return (0, *accumulate(depths.count(depth) for depth in range(max(depths, default=-1) + 1)))

    @cached_property
    def slots(self) -> Ints:
        """Each link's flat index in a matrix of (hidden, outputs) by (inputs, hidden)."""
        count, fixed = len(self.hidden), self.inputs + self.outputs
        nodes = np.concatenate([np.arange(fixed), self.hidden])
        rows, columns = _rows_and_columns(self.inputs, self.outputs, count)
        if len(self.layers) > 2:
            running = np.concatenate([np.arange(fixed), self.order.argsort() + fixed])
            rows, columns = rows[running], columns[running]
        slots: Ints = rows[nodes.searchsorted(self.targets)]
        slots += columns[nodes.searchsorted(self.sources)]
        return slots

    def laid_out(self, weights: Floats) -> Floats:
        """That matrix, given a weight for each link."""
        matrix = np.zeros((len(self.hidden) + self.outputs, self.inputs + len(self.hidden)))
        matrix.ravel()[self.slots] = weights
        return matrix


@cache
def _rows_and_columns(inputs: int, outputs: int, hidden: int) -> tuple[Ints, Ints]:
    """Each node's row start and column: the inputs, outputs, then hidden nodes in running order."""
    rows = np.array([0] * inputs + [*range(hidden, hidden + outputs), *range(hidden)])
    columns = np.array([*range(inputs), *[0] * outputs, *range(inputs, inputs + hidden)])
    return rows * (inputs + hidden), columns


def align(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """The indices, in each of two ascending arrays, of the innovation numbers that both have."""
    if first is second:
        everything = np.arange(len(first))
        return everything, everything
    if not len(second):
        return np.arange(0), np.arange(0)
    places = second.searchsorted(first)
    shared = (second.take(places, mode="clip") == first).nonzero()[0]
    return shared, places[shared]
