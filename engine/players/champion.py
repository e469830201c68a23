"""The champion file: one network and where it came from, as versioned JSON.

A file makes no claim about its strength. Whoever wants to know audits the network.
"""

import json

from engine.documents import BadDocument, is_number, is_whole, read_file
from engine.players import ALGORITHMS
from engine.players.network import (
    ACTIVATIONS,
    FIRST_HIDDEN,
    INPUTS,
    MAX_WEIGHT,
    Network,
    on_grain,
)
from engine.players.training_settings import MAX_SEED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.players.network import Neuron

FORMAT = "tictactoe-champion"
VERSION = 1
MAX_BYTES = 1_000_000
MAX_HIDDEN = 256
MAX_LINKS = 8000
MAX_GENERATION = 1_000_000_000
_MAX_ID = 1_000_000


class Champion:
    def __init__(self, network: Network, algorithm: str, seed: int, generation: int) -> None:
        self.network = network
        self.algorithm = algorithm
        self.seed = seed
        self.generation = generation


def champion_data(champion: Champion) -> "dict[str, Any]":
    """The file's content as plain values."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "algorithm": champion.algorithm,
        "seed": champion.seed,
        "generation": champion.generation,
        "activation": champion.network.activation,
        "nodes": [
            {"id": name, "bias": bias, "from": sources, "weights": weights}
            for name, bias, sources, weights in champion.network.neurons
        ],
    }


def write_champion(champion: Champion) -> str:
    """The file's text, a node a line."""
    data = champion_data(champion)
    head = ("format", "version", "algorithm", "seed", "generation", "activation")
    lines = [f'  "{key}": {json.dumps(data[key])},' for key in head]
    nodes = ",\n".join("    " + json.dumps(node) for node in data["nodes"])
    return "{\n" + "\n".join(lines) + '\n  "nodes": [\n' + nodes + "\n  ]\n}\n"


def read_champion(data: bytes) -> Champion:
    """The champion in a file. Raises BadDocument with the cause."""
    return champion_from_data(read_file(data, MAX_BYTES))


def champion_from_data(data: "Any") -> Champion:
    """The champion in JSON that is already parsed. Raises BadDocument with the cause."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadDocument("it is not a champion file")
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise BadDocument(f"it comes from a newer version of the game (format {version})")
    if not is_whole(version, VERSION, VERSION):
        raise BadDocument(f"its version must be the whole number {VERSION}")
    for key, names in (("algorithm", ALGORITHMS), ("activation", ACTIVATIONS)):
        if data.get(key) not in names:
            raise BadDocument(f"its {key} must be one of " + ", ".join(names))
    for key, limit in (("seed", MAX_SEED), ("generation", MAX_GENERATION)):
        if not is_whole(data.get(key), 0, limit):
            raise BadDocument(f"its {key} must be a whole number from 0 to {limit}")
    network = Network(data["activation"], _in_running_order(_read_nodes(data.get("nodes"))))
    return Champion(network, data["algorithm"], data["seed"], data["generation"])


def _read_nodes(nodes: "Any") -> "list[Neuron]":
    if not isinstance(nodes, list):
        raise BadDocument("it has no list of nodes")
    neurons = [_read_node(node) for node in nodes]
    known = set(range(INPUTS))
    for neuron in neurons:
        if neuron[0] in known:
            raise BadDocument(f"node {neuron[0]} appears twice")
        known.add(neuron[0])
    for name in range(INPUTS, FIRST_HIDDEN):
        if name not in known:
            raise BadDocument(f"output node {name} is missing")
    if len(known) - FIRST_HIDDEN > MAX_HIDDEN:
        raise BadDocument(f"it has more than the limit of {MAX_HIDDEN} hidden nodes")
    if sum(len(neuron[2]) for neuron in neurons) > MAX_LINKS:
        raise BadDocument(f"it has more than the limit of {MAX_LINKS} links")
    for name, _, sources, _ in neurons:
        for source in sources:
            if type(source) is not int:
                raise BadDocument(f"node {name} has a source that is not a node's id")
            if source not in known:
                raise BadDocument(f"node {name} has a link from node {source}, which is missing")
    return neurons


def _read_node(node: "Any") -> "Neuron":
    if not isinstance(node, dict) or not is_whole(node.get("id"), INPUTS, _MAX_ID):
        raise BadDocument(f"every node needs an id from {INPUTS} to {_MAX_ID}")
    name, sources, weights = node["id"], node.get("from"), node.get("weights")
    if not (isinstance(sources, list) and isinstance(weights, list)):
        raise BadDocument(f'node {name} needs the lists "from" and "weights"')
    if len(sources) != len(weights):
        raise BadDocument(f"node {name} needs one weight for each source")
    for number in weights + [node.get("bias")]:
        if not is_number(number, -MAX_WEIGHT, MAX_WEIGHT):
            raise BadDocument(
                f"node {name} has a bias or weight that is not a number "
                f"from -{MAX_WEIGHT} to {MAX_WEIGHT}"
            )
    return name, on_grain(node["bias"]), sources, [on_grain(weight) for weight in weights]


def _in_running_order(neurons: "list[Neuron]") -> "list[Neuron]":
    """Each neuron after its sources, whatever order the file has them in."""
    ready = set(range(INPUTS))
    ordered: "list[Neuron]" = []
    while neurons:
        waiting = []
        for neuron in neurons:
            if ready.issuperset(neuron[2]):
                ready.add(neuron[0])
                ordered.append(neuron)
            else:
                waiting.append(neuron)
        if len(waiting) == len(neurons):
            raise BadDocument(f"its links form a cycle through node {_on_a_cycle(waiting)}")
        neurons = waiting
    return ordered


def _on_a_cycle(stuck: "list[Neuron]") -> int:
    """Every stuck neuron has a stuck source, so walking back far enough ends inside a cycle."""
    sources = {neuron[0]: neuron[2] for neuron in stuck}
    name = stuck[0][0]
    for _ in stuck:
        name = min(source for source in sources[name] if source in sources)
    return name
