"""What the lab draws, as plain values small enough for the page to handle at once."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from engine.evolution.history import Record
from engine.messages import History, Links
from engine.players.network import CELLS, FIRST_HIDDEN, Network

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


def strongest_links(network: Network, limit: int) -> Links:
    """Half of them lead into the outputs, whose weights are smaller."""
    links = [
        (source, name, round(weight, 2))
        for name, _, sources, weights in network.neurons
        for source, weight in zip(sources, weights)
    ]
    links.sort(key=lambda link: -abs(link[2]))
    outer = [link for link in links if link[1] < FIRST_HIDDEN][: limit // 2]
    inner = [link for link in links if link[1] >= FIRST_HIDDEN][: limit - len(outer)]
    return {
        "links": inner + outer,
        "link_count": len(links),
        "hidden_count": len(network.neurons) - CELLS,
    }
