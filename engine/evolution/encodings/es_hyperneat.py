"""ES-HyperNEAT: only inputs and outputs are placed. The CPPN shows where the rest go."""

from engine.evolution.encodings.cppn import Cppn
from engine.evolution.encodings.cppn_genome import BIASES, READS, RELAYS, WRITES, CppnGenetics
from engine.evolution.encodings.growth import Growth, from_inputs
from engine.evolution.encodings.substrate import INPUT_SHEET, OUTPUT_SHEET, Sheet, Substrate
from engine.evolution.genome import Genome
from engine.evolution.wiring import Wiring

# The CPPN's outputs, before its expression.
FROM_OWN, FROM_OTHER, INNER, TO_OUTPUT, HIDDEN_BIAS, OUTPUT_BIAS = range(6)

FIRST_NEURONS = 32  # at most, found from the inputs
LATER_NEURONS = 4  # and found from those


class EsHyperNeat(CppnGenetics):
    patience = 100
    finds_neurons = True

    def __init__(self) -> None:
        super().__init__((READS, READS, RELAYS, WRITES, BIASES, BIASES), ripples=120, searched=True)

    def decode(self, genome: Genome) -> Wiring:
        return self.substrate(genome).wiring

    def substrate(self, genome: Genome) -> Substrate:
        cppn, growth = Cppn(genome), Growth(FIRST_NEURONS + LATER_NEURONS)
        growth.bias_outputs(cppn, OUTPUT_BIAS)
        return on_one_sheet(cppn, growth, FIRST_NEURONS)


def on_one_sheet(cppn: Cppn, growth: Growth, first_neurons: int) -> Substrate:
    neurons = growth.settle(0, [from_inputs(cppn, FROM_OWN)], first_neurons)
    neurons = growth.spread(0, neurons, cppn, INNER, rounds=1, limit=LATER_NEURONS)
    growth.bias(neurons, cppn, HIDDEN_BIAS)
    growth.link_to_outputs(neurons, cppn, TO_OUTPUT)
    wiring, homes, points = growth.finish()
    edges = [(INPUT_SHEET, 0), (0, OUTPUT_SHEET)]
    return Substrate(wiring, [Sheet(1)], homes, points, edges, [cppn.genome], (cppn, FROM_OTHER))
