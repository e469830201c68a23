"""HyperNEAT: a CPPN paints the weights between neurons that sit on the board's cells."""

from dataclasses import replace

import numpy as np

from engine.evolution.encodings import cppn
from engine.evolution.encodings.base import SingleGenome
from engine.evolution.encodings.cppn import CELL_POINTS, CELL_TO_CELL, CPPN_INPUTS, Cppn, expressed
from engine.evolution.encodings.substrate import INPUT_SHEET, OUTPUT_SHEET, Sheet, Substrate
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.wiring import BIAS, FIXED, Wiring, wire
from engine.players.network import CELLS

SHEETS = 2  # hidden 3×3 sheets, side by side between the inputs and the outputs

# The CPPN's outputs: one of each kind into the output sheet, then the same for each hidden sheet,
# then one from each hidden sheet to the outputs.
FROM_OWN, FROM_OTHER, FROM_BIAS = range(3)
KINDS = 3
_CENTRE_CELL = 4


class HyperNeat(SingleGenome):
    patience = 180
    finds_neurons = False

    def __init__(self) -> None:
        outputs = KINDS * (1 + SHEETS) + SHEETS
        super().__init__(
            minimal_topology(CPPN_INPUTS, outputs),
            cppn.FIRST_SPREAD,
            replace(cppn.RATES, max_hidden=64),
        )

    def decode(self, genome: Genome) -> Wiring:
        painted = expressed(Cppn(genome).query(CELL_TO_CELL))
        hidden = SHEETS * CELLS
        weights = np.zeros((hidden + CELLS, FIXED + hidden))
        for sheet in range(1 + SHEETS):
            rows = weights[(sheet - 1) * CELLS : sheet * CELLS] if sheet else weights[hidden:]
            own, other, bias = painted[KINDS * sheet : KINDS * (sheet + 1)]
            rows[:, :CELLS], rows[:, CELLS:BIAS] = own.T, other.T
            rows[:, BIAS] = bias[_CENTRE_CELL]
        weights[hidden:, FIXED:] = painted[-SHEETS:].reshape(hidden, CELLS).T
        return wire(weights, (0, hidden))

    def substrate(self, genome: Genome) -> Substrate:
        edges = [(INPUT_SHEET, OUTPUT_SHEET)]
        for sheet in range(SHEETS):
            edges += (INPUT_SHEET, sheet), (sheet, OUTPUT_SHEET)
        return Substrate(
            wiring=self.decode(genome),
            sheets=[Sheet(column=1)] * SHEETS,
            homes=[sheet for sheet in range(SHEETS) for _ in range(CELLS)],
            points=np.tile(CELL_POINTS, (SHEETS, 1)),
            edges=edges,
            genomes=[genome],
            first_pattern=(Cppn(genome), KINDS + FROM_OTHER),
        )
