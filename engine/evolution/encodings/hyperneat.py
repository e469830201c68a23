"""HyperNEAT: a CPPN paints the weights between neurons that sit on the board's cells."""

import numpy as np

from engine.evolution.arrays import Floats
from engine.evolution.encodings.cppn import CELL_POINTS, CELL_TO_CELL, Cppn, expressed
from engine.evolution.encodings.cppn_genome import BIASES, READS, WRITES, CppnGenetics
from engine.evolution.encodings.substrate import (
    INPUT_SHEET,
    OUTPUT_SHEET,
    Sheet,
    Substrate,
    resting_bias,
)
from engine.evolution.genome import Genome
from engine.evolution.wiring import BIAS, FIXED, Wiring, wire
from engine.players.network import CELLS, INPUTS

SHEETS = 4  # hidden 3×3 sheets, side by side between the inputs and the outputs

# The CPPN's outputs: the output sheet's biases, then one of each kind into each hidden sheet, then
# one from each hidden sheet to the outputs.
FROM_OWN, FROM_OTHER, FROM_BIAS = range(3)
KINDS = 3
_CENTRE_CELL = 4


class HyperNeat(CppnGenetics):
    patience = 100
    finds_neurons = False

    def __init__(self) -> None:
        super().__init__(
            (BIASES, *(READS, READS, BIASES) * SHEETS, *(WRITES,) * SHEETS), ripples=64
        )

    def decode(self, genome: Genome) -> Wiring:
        weights = layered(expressed(Cppn(genome).query(CELL_TO_CELL)), SHEETS)
        weights[:-CELLS, BIAS] += resting_bias(weights[:-CELLS, :INPUTS])
        return wire(weights, (0, SHEETS * CELLS))

    def substrate(self, genome: Genome) -> Substrate:
        return on_cells(self.decode(genome), genome, 1 + FROM_OTHER)


def layered(painted: Floats, sheets: int) -> Floats:
    """A wiring's weights, from what each output paints by source and target cell."""
    hidden = sheets * CELLS
    weights = np.zeros((hidden + CELLS, FIXED + hidden))
    by_sheet = painted[1:-sheets].reshape(sheets, KINDS * CELLS, CELLS).transpose(0, 2, 1)
    into = by_sheet.reshape(hidden, KINDS * CELLS)
    weights[:hidden, :INPUTS] = into[:, :INPUTS]
    weights[:hidden, BIAS] = into[:, FROM_BIAS * CELLS + _CENTRE_CELL]
    weights[hidden:, BIAS] = painted[0, _CENTRE_CELL]
    weights[hidden:, FIXED:] = painted[-sheets:].reshape(hidden, CELLS).T
    return weights


def on_cells(wiring: Wiring, genome: Genome, shown_output: int) -> Substrate:
    sheets = range(wiring.hidden // CELLS)
    return Substrate(
        wiring=wiring,
        sheets=[Sheet(column=1)] * len(sheets),
        homes=[sheet for sheet in sheets for _ in range(CELLS)],
        points=np.tile(CELL_POINTS, (len(sheets), 1)),
        edges=[edge for sheet in sheets for edge in ((INPUT_SHEET, sheet), (sheet, OUTPUT_SHEET))],
        genomes=[genome],
        first_pattern=(Cppn(genome), shown_output),
    )
