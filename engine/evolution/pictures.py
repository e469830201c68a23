"""What the lab draws, as plain values small enough for the page to handle at once."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from engine.evolution.history import Record
from engine.messages import History, Links, NetworkPicture, Node
from engine.players.network import CELLS, FIRST_HIDDEN, INPUTS, Network

_MAX_BANDS = 24


def history_picture(records: Sequence[Record], points: int) -> History:
    """Columns of at most `points` evenly spaced generations, the first and latest among them."""
    spaced = np.linspace(0, len(records) - 1, min(points, len(records))).round().astype(int)
    shown = [records[index] for index in spaced]
    columns = {name: [getattr(record, name) for record in shown] for name in Record._fields}
    censuses = [dict(census) for census in columns["species"]]
    bands: dict[int, list[int]] = {
        name: [census.get(name, 0) for census in censuses] for name in set().union(*censuses)
    }
    largest = sorted(sorted(bands, key=lambda name: (-sum(bands[name]), name))[:_MAX_BANDS])
    species = [{"name": name, "sizes": bands.pop(name)} for name in largest]
    if bands:
        species.append({"name": 0, "sizes": [sum(sizes) for sizes in zip(*bands.values())]})
    counts = [len(census) for census in censuses]
    return cast(History, {**columns, "species": species, "species_count": counts})


def network_picture(network: Network, max_links: int) -> NetworkPicture:
    """A left-to-right layout in the unit square, with the strongest links."""
    depths = dict.fromkeys(range(INPUTS), 0)
    for name, _, sources, _ in network.neurons:
        depths[name] = 1 + max((depths[source] for source in sources), default=0)
    last = 1 + max((depth for name, depth in depths.items() if name >= FIRST_HIDDEN), default=0)
    depths.update(dict.fromkeys(range(INPUTS, FIRST_HIDDEN), last))
    nodes: list[Node] = []
    for depth in range(last + 1):
        column = sorted(name for name in depths if depths[name] == depth)
        for place, name in enumerate(column):
            x, y = round(depth / last, 3), round((place + 0.5) / len(column), 3)
            nodes.append({"id": name, "x": x, "y": y})
    return {"nodes": nodes, **strongest_links(network, max_links)}


def strongest_links(network: Network, limit: int) -> Links:
    links = [
        (source, name, round(weight, 2))
        for name, _, sources, weights in network.neurons
        for source, weight in zip(sources, weights)
    ]
    strongest = sorted(links, key=lambda link: -abs(link[2]))[:limit]
    return {
        "links": strongest,
        "link_count": len(links),
        "hidden_count": len(network.neurons) - CELLS,
    }
