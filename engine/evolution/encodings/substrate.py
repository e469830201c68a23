"""A decoded network whose neurons have places, as the three CPPN algorithms make it."""

from dataclasses import dataclass
from typing import Protocol, TypeVar, runtime_checkable

import numpy as np

from engine.evolution.arrays import Floats
from engine.evolution.encodings.cppn import EXPRESSION, Cppn
from engine.evolution.genome import Genome
from engine.evolution.wiring import Wiring

G_contra = TypeVar("G_contra", contravariant=True)

INPUT_SHEET, OUTPUT_SHEET = -1, -2  # hidden sheets count from 0
_MEAN_INPUT = 0.3
_RARITY = 0.55


@dataclass(frozen=True)
class Sheet:
    """One copy of the board's plane."""

    column: int  # 1 if only the inputs feed it, 2 if a sheet of column 1 does, and so on
    depth: int | None = None  # DES only: how many times it grows links within itself


@dataclass(frozen=True)
class Substrate:
    wiring: Wiring
    sheets: list[Sheet]  # the hidden ones
    homes: list[int]  # each hidden neuron's sheet
    points: Floats  # and its place there
    edges: list[tuple[int, int]]  # the pairs of sheets that may be linked
    genomes: list[Genome]  # of every CPPN
    first_pattern: tuple[Cppn, int] | None  # a CPPN and output that link from the opponent's cells
    searched_output: int = EXPRESSION  # of that CPPN, if a quadtree searches it


@runtime_checkable
class HasSubstrate(Protocol[G_contra]):
    finds_neurons: bool  # by quadtree, rather than having them placed

    def substrate(self, genome: G_contra) -> Substrate: ...


def resting_bias(reads: Floats) -> Floats:
    """For each row of weights from the inputs, a bias that leaves its neuron mostly silent.

    A neuron that fires in few positions lets a mutation mend one line without breaking others.
    """
    lengths = np.sqrt((reads * reads).sum(axis=1))
    biases: Floats = -_MEAN_INPUT * reads.sum(axis=1) - _RARITY * lengths
    return biases
