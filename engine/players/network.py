"""The one runnable network, which every algorithm decodes to and the page plays with.

Weights and hidden values are whole multiples of 1/GRAIN and bounded, so every sum is exact in
floating point, in any order. That is why an audit made with NumPy holds for this plain pass on any
interpreter, ties included.
"""

import math

from engine.players import CLASSIC
from engine.rules.symmetry import canonical, symmetries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.chance import Chance
    from engine.rules.game import Game, Position

    Neuron = tuple[int, float, list[int], list[float]]  # id, bias, source ids, their weights

CELLS = 9
INPUTS = 18  # ids 0-8 are the mover's cells, 9-17 the other player's
FIRST_HIDDEN = INPUTS + CELLS  # ids 18-26 are the outputs
GRAIN = 256
MAX_WEIGHT = 64
MAX_VALUE = 256
ACTIVATIONS = ("relu", "tanh", "sigmoid")


def on_grain(number: float) -> float:
    return math.floor(number * GRAIN + 0.5) / GRAIN


def activate(activation: str, total: float) -> float:
    if activation == "relu":
        return on_grain(min(max(total, 0), MAX_VALUE))
    if activation == "tanh":
        return on_grain(math.tanh(total))
    return on_grain(0.5 + 0.5 * math.tanh(total / 2))


def encode(position: "Position") -> "list[int]":
    """The 18 inputs. The empty board is nine zeros and nine ones, so that it too sends a signal."""
    mine, theirs = position[0], position[1]
    bits = mine | (theirs if mine | theirs else 0x1FF) << CELLS
    return [bits >> index & 1 for index in range(INPUTS)]


class Network:
    """Feed-forward: `neurons` lists each after all of its sources. Outputs have no activation."""

    def __init__(self, activation: str, neurons: "list[Neuron]", game: str = CLASSIC) -> None:
        self.activation = activation
        self.neurons = neurons
        self.game = game  # the key of the one that it has learnt

    def values(self, inputs: "list[int]") -> "dict[int, float]":
        """Of every neuron, by its id."""
        values: "dict[int, float]" = dict(enumerate(inputs))
        for name, total, sources, weights in self.neurons:
            for source, weight in zip(sources, weights):
                total += values[source] * weight
            values[name] = total if name < FIRST_HIDDEN else activate(self.activation, total)
        return values

    def forward(self, inputs: "list[int]") -> "list[float]":
        values = self.values(inputs)
        return [values[INPUTS + cell] for cell in range(CELLS)]

    def outputs(self, position: "Position") -> "list[float]":
        """The output for each cell of the real board, taken or not."""
        image, symmetry = canonical(symmetries(3), position)
        outputs = self.forward(encode(image))
        return [outputs[target] for target in symmetry]

    def move(self, position: "Position") -> int:
        """The empty cell with the highest output; ties go to the lowest canonical cell."""
        image, symmetry = canonical(symmetries(3), position)
        outputs = self.forward(encode(image))
        empty = [cell for cell in range(CELLS) if not (image[0] | image[1]) >> cell & 1]
        return symmetry.index(max(empty, key=lambda cell: (outputs[cell], -cell)))

    def choose(self, game: "Game", position: "Position", chance: "Chance") -> int:
        """`move`, in the shape of a player."""
        if game.key != self.game:
            raise ValueError(f"this champion plays only the {self.game} game")
        return self.move(position)
