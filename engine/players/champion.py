"""The champion file: one network and where it came from, as versioned JSON.

A file makes no claim about its strength. Whoever wants to know audits the network.
"""

import json

from engine.documents import BadDocument, Format, is_number, is_whole, parse
from engine.players import ALGORITHMS, CLASSIC, LEARNT_GAMES
from engine.players.network import (
    ACTIVATIONS,
    FIRST_HIDDEN,
    INPUTS,
    MAX_WEIGHT,
    Network,
    on_grain,
)
from engine.players.training_settings import MAX_SEED
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.players.network import Neuron

MAX_BYTES = 1_000_000
FORMAT = Format("tictactoe-champion", MAX_BYTES, [lambda first: dict(first, game=CLASSIC)])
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
        "format": FORMAT.name,
        "version": FORMAT.version,
        "game": champion.network.game,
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
    head = ("format", "version", "game", "algorithm", "seed", "generation", "activation")
    lines = [f'  "{key}": {json.dumps(data[key])},' for key in head]
    nodes = ",\n".join("    " + json.dumps(node) for node in data["nodes"])
    return "{\n" + "\n".join(lines) + '\n  "nodes": [\n' + nodes + "\n  ]\n}\n"


def read_champion(data: "bytes | str") -> Champion:
    """The champion in a file. Raises BadDocument with the cause."""
    return champion_from_data(parse(data, MAX_BYTES))


def champion_from_data(data: "Any") -> Champion:
    """The champion in JSON that is already parsed. Raises BadDocument with the cause."""
    if not FORMAT.is_named_in(data):
        raise BadDocument(_("it is not a champion file"))
    data = FORMAT.migrated(data)
    choices = ("game", LEARNT_GAMES), ("algorithm", ALGORITHMS), ("activation", ACTIVATIONS)
    for key, names in choices:
        if data.get(key) not in names:
            raise BadDocument(
                _("its {key} must be one of {names}", key=key, names=", ".join(names))
            )
    for key, limit in (("seed", MAX_SEED), ("generation", MAX_GENERATION)):
        if not is_whole(data.get(key), 0, limit):
            cause = _("its {key} must be a whole number from 0 to {limit}", key=key, limit=limit)
            raise BadDocument(cause)
    neurons = _in_running_order(_read_nodes(data.get("nodes")))
    network = Network(data["activation"], neurons, data["game"])
    return Champion(network, data["algorithm"], data["seed"], data["generation"])


def _read_nodes(nodes: "Any") -> "list[Neuron]":
    if not isinstance(nodes, list):
        raise BadDocument(_("it has no list of nodes"))
    neurons = [_read_node(node) for node in nodes]
    known = set(range(INPUTS))
    for neuron in neurons:
        if neuron[0] in known:
            raise BadDocument(_("node {n} appears twice", n=neuron[0]))
        known.add(neuron[0])
    for name in range(INPUTS, FIRST_HIDDEN):
        if name not in known:
            raise BadDocument(_("output node {n} is missing", n=name))
    if len(known) - FIRST_HIDDEN > MAX_HIDDEN:
        raise BadDocument(_("it has more than the limit of {n} hidden nodes", n=MAX_HIDDEN))
    if sum(len(neuron[2]) for neuron in neurons) > MAX_LINKS:
        raise BadDocument(_("it has more than the limit of {n} links", n=MAX_LINKS))
    for name, _bias, sources, _weights in neurons:
        for source in sources:
            if type(source) is not int:
                raise BadDocument(_("node {n} has a source that is not a node's id", n=name))
            if source not in known:
                cause = _("node {n} has a link from node {m}, which is missing", n=name, m=source)
                raise BadDocument(cause)
    return neurons


def _read_node(node: "Any") -> "Neuron":
    if not isinstance(node, dict) or not is_whole(node.get("id"), INPUTS, _MAX_ID):
        raise BadDocument(
            _("every node needs an id from {low} to {high}", low=INPUTS, high=_MAX_ID)
        )
    name, sources, weights = node["id"], node.get("from"), node.get("weights")
    if not (isinstance(sources, list) and isinstance(weights, list)):
        raise BadDocument(_('node {n} needs the lists "from" and "weights"', n=name))
    if len(sources) != len(weights):
        raise BadDocument(_("node {n} needs one weight for each source", n=name))
    for number in weights + [node.get("bias")]:
        if not is_number(number, -MAX_WEIGHT, MAX_WEIGHT):
            raise BadDocument(
                _(
                    "node {n} has a bias or weight that is not a number from -{limit} to {limit}",
                    n=name,
                    limit=MAX_WEIGHT,
                )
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
            raise BadDocument(_("its links form a cycle through node {n}", n=_on_a_cycle(waiting)))
        neurons = waiting
    return ordered


def _on_a_cycle(stuck: "list[Neuron]") -> int:
    """Every stuck neuron has a stuck source, so walking back far enough ends inside a cycle."""
    sources = {neuron[0]: neuron[2] for neuron in stuck}
    name = stuck[0][0]
    for _step in stuck:
        name = min(source for source in sources[name] if source in sources)
    return name
