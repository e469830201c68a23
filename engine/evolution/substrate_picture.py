"""What the lab draws of the CPPN algorithms: sheets of neurons, and the pattern behind them."""

from collections import Counter

import numpy as np

from engine.evolution.encodings import quadtree
from engine.evolution.encodings.cppn import CELL_POINTS, FUNCTIONS, only, pairs
from engine.evolution.encodings.substrate import INPUT_SHEET, OUTPUT_SHEET, Substrate
from engine.evolution.pictures import strongest_links
from engine.evolution.wiring import to_network
from engine.messages import Node, Pattern, Sheet, SubstratePicture
from engine.players.network import CELLS, FIRST_HIDDEN, INPUTS

_PIXELS = 16
_STEPS = (2 * np.arange(_PIXELS) + 1) / _PIXELS - 1
_PIXEL_POINTS = np.array([(x, y) for y in _STEPS for x in _STEPS])


def substrate_picture(
    substrate: Substrate, activation: str, max_links: int, cell: int, searched: bool
) -> SubstratePicture:
    network = to_network(substrate.wiring, activation)
    sheets = sheets_of(substrate)
    home = {neuron["id"]: at for at, sheet in enumerate(sheets) for neuron in sheet["neurons"]}
    counts = Counter(
        (home[source], home[name]) for name, _, sources, _ in network.neurons for source in sources
    )
    shown_as = {INPUT_SHEET: [0, 1], OUTPUT_SHEET: [len(sheets) - 1]}
    graph = [
        {"from": start, "to": end, "links": counts[start, end]}
        for source, target in substrate.edges
        for start in shown_as.get(source, [source + 2])
        for end in shown_as.get(target, [target + 2])
    ]
    names = list(FUNCTIONS)
    functions = Counter(names[gene] for each in substrate.genomes for gene in each.functions)
    pattern, squares = _pattern(substrate, cell, searched)
    return {
        "sheets": sheets,
        "graph": graph,
        **strongest_links(network, max_links),
        "pattern": pattern,
        "squares": squares,
        "cppn": {
            "count": len(substrate.genomes),
            "nodes": functions.total(),
            "links": sum(int(each.enabled.sum()) for each in substrate.genomes),
            "functions": dict(functions),
        },
    }


def sheets_of(substrate: Substrate) -> list[Sheet]:
    def neuron(name: int, point: list[float]) -> Node:
        return {"id": name, "x": round(point[0], 3), "y": round(point[1], 3)}

    def on_cells(kind: str, column: int, first: int) -> Sheet:
        neurons = [neuron(first + cell, point) for cell, point in enumerate(CELL_POINTS.tolist())]
        return {"kind": kind, "column": column, "depth": None, "neurons": neurons}

    places = list(enumerate(zip(substrate.homes, substrate.points.tolist()), FIRST_HIDDEN))
    hidden: list[Sheet] = [
        {
            "kind": "hidden",
            "column": sheet.column,
            "depth": sheet.depth,
            "neurons": [neuron(name, point) for name, (home, point) in places if home == index],
        }
        for index, sheet in enumerate(substrate.sheets)
    ]
    last = 1 + max((sheet.column for sheet in substrate.sheets), default=0)
    return [
        on_cells("own", 0, 0),
        on_cells("other", 0, CELLS),
        *hidden,
        on_cells("output", last, INPUTS),
    ]


def _pattern(substrate: Substrate, cell: int, searched: bool) -> tuple[Pattern, list[list[float]]]:
    values, squares = np.zeros(len(_PIXEL_POINTS)), []
    if substrate.first_pattern:
        cppn, output = substrate.first_pattern
        weights = cppn.query(pairs(CELL_POINTS[[cell]], _PIXEL_POINTS), only(output))[0, 0]
        values = weights / (np.abs(weights).max() or 1)
        if searched:
            patterns = cppn.query(quadtree.FROM_CELLS, only(substrate.searched_output))[0]
            found = quadtree.leaves(patterns)[cell]
            every = np.column_stack([quadtree.CENTRES, quadtree.HALF_WIDTHS])
            squares = every[found].tolist()
    return {"cell": cell, "size": _PIXELS, "values": values.round(2).tolist()}, squares
