"""ES-HyperNEAT: only inputs and outputs are placed. The CPPN shows where the rest go."""

from engine.evolution.encodings import cppn as cppns
from engine.evolution.encodings.base import SingleGenome
from engine.evolution.encodings.cppn import CPPN_INPUTS, Cppn
from engine.evolution.encodings.growth import Growth, offer_from_inputs
from engine.evolution.encodings.substrate import INPUT_SHEET, OUTPUT_SHEET, Sheet, Substrate
from engine.evolution.genome import Genome, minimal_topology
from engine.evolution.wiring import Wiring

# The CPPN's outputs.
FROM_OWN, FROM_OTHER, INNER, TO_OUTPUT, HIDDEN_BIAS, OWN_DIRECT, OTHER_DIRECT, OUTPUT_BIAS = range(
    8
)

FIRST_NEURONS = 14  # at most, found from the inputs
LATER_NEURONS = 4  # and found from those


class EsHyperNeat(SingleGenome):
    patience = 180
    finds_neurons = True

    def __init__(self) -> None:
        super().__init__(
            minimal_topology(CPPN_INPUTS, OUTPUT_BIAS + 1), cppns.FIRST_SPREAD, cppns.RATES
        )

    def decode(self, genome: Genome) -> Wiring:
        return self.substrate(genome).wiring

    def substrate(self, genome: Genome) -> Substrate:
        cppn, growth = Cppn(genome), Growth(FIRST_NEURONS + LATER_NEURONS)
        neurons = growth.settle(0, [offer_from_inputs(cppn, FROM_OWN)], FIRST_NEURONS)
        neurons = growth.spread(0, neurons, cppn, INNER, rounds=1, limit=LATER_NEURONS)
        growth.bias(neurons, cppn, HIDDEN_BIAS)
        growth.link_to_outputs(neurons, cppn, TO_OUTPUT)
        growth.link_inputs_to_outputs(cppn, OWN_DIRECT)
        growth.bias_outputs(cppn, OUTPUT_BIAS)
        wiring, homes, points = growth.finish()
        edges = [(INPUT_SHEET, OUTPUT_SHEET), (INPUT_SHEET, 0), (0, OUTPUT_SHEET)]
        return Substrate(wiring, [Sheet(1)], homes, points, edges, [genome], (cppn, FROM_OTHER))
