"""Genomes as bytes, for saves and for other workers. Reading trusts nothing."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.documents import BadDocument
from engine.evolution.genome import Genome
from engine.evolution.mutation import WEIGHT_LIMIT, Rates
from engine.evolution.topology import FIRST_INNOVATION, NODE_LIMIT, Topology
from engine.text import _


class Reader:
    """Takes little-endian values from the front of some bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0
        self.topologies: dict[bytes, Topology] = {}  # those already checked, to share again

    def take(self, size: int) -> bytes:
        if self._at + size > len(self._data):
            raise BadDocument(_("it is cut off"))
        self._at += size
        return self._data[self._at - size : self._at]

    def count(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def array(self, kind: str, length: int) -> NDArray[Any]:
        return np.frombuffer(self.take(np.dtype(kind).itemsize * length), dtype=kind)

    def finish(self) -> None:
        if self._at != len(self._data):
            raise BadDocument(_("more data follows the end"))


def pack_count(count: int) -> bytes:
    return struct.pack("<I", count)


def pack_genome(genome: Genome) -> bytes:
    shape = genome.topology
    return b"".join(
        [
            pack_count(len(shape.hidden)),
            pack_count(len(shape.links)),
            shape.hidden.astype("<i8", copy=False).tobytes(),
            shape.links.astype("<i8", copy=False).tobytes(),
            genome.weights.astype("<f8", copy=False).tobytes(),
            genome.enabled.tobytes(),
            genome.functions.tobytes(),
        ]
    )


def read_genome(reader: Reader, like: Topology, rates: Rates) -> Genome:
    """A genome with the inputs and outputs of `like`, within what `rates` can produce."""
    nodes, links = reader.count(), reader.count()
    if nodes > rates.max_hidden:
        raise BadDocument(_("a genome has too many nodes"))
    numbers = reader.take(8 * (nodes + links))
    key = bytes([like.inputs, like.outputs, nodes]) + numbers
    if key not in reader.topologies:
        both = np.frombuffer(numbers, dtype="<i8")
        shape = Topology(like.inputs, like.outputs, both[:nodes], both[nodes:])
        _check_topology(shape)
        reader.topologies[key] = shape
    weights, enabled = reader.array("<f8", links), reader.array("u1", links) != 0
    functions = reader.array("u1", nodes)
    if not (np.abs(weights) <= WEIGHT_LIMIT).all():
        raise BadDocument(_("a genome has a weight that is not a number in range"))
    if max(functions.tolist(), default=0) >= rates.functions:
        raise BadDocument(_("a genome has an unknown activation function"))
    return Genome(reader.topologies[key], weights, enabled, functions)


def _check_topology(shape: Topology) -> None:
    hidden = shape.hidden.tolist()
    if hidden != sorted(set(hidden)) or (shape.links[1:] <= shape.links[:-1]).any():
        raise BadDocument(_("a genome's genes are out of order"))
    if hidden and not (hidden[0] >= FIRST_INNOVATION and hidden[-1] < NODE_LIMIT):
        raise BadDocument(_("a genome has a node number out of range"))
    sources = {*range(shape.inputs), *hidden}
    targets = {*range(shape.inputs, shape.inputs + shape.outputs), *hidden}
    if not (sources >= set(shape.sources.tolist()) and targets >= set(shape.targets.tolist())):
        raise BadDocument(_("a genome has a link to a missing node"))
    try:
        _depths = shape.depths
    except ValueError:
        raise BadDocument(_("a genome's links form a cycle")) from None
