"""What tells the CPPN algorithms apart: sheets of neurons, the pattern, the quadtree, the graph."""

from engine.features.lab.pictures.figure import CELL_NAMES, WIDTH, Figure, box, dot, label, path
from engine.features.lab.pictures.network import link_legend, link_shapes, neuron_name, size_caption
from engine.players.network import FIRST_HIDDEN
from engine.text import _, listed, ngettext, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Point, Rows
    from engine.messages import Sheet, SubstratePicture

_HEIGHT = 272
_SHADES = 6


class _Plane:
    """The board's plane, from -1 to 1 each way, drawn as a square."""

    def __init__(self, centre: "Point", side: float) -> None:
        self.x, self.y = centre
        self.side = side
        self.left, self.top = self.x - side / 2, self.y - side / 2

    def at(self, x: float, y: float) -> "Point":
        return self.x + x * self.side / 2, self.y + y * self.side / 2

    def sheet(self) -> str:
        return box("layer", self.left, self.top, self.side, self.side, 4)

    def grid(self, style: str = "rule") -> str:
        thirds = (self.side / 3, self.side * 2 / 3)
        down = [f"M{self.left + third:.1f} {self.top:.1f}v{self.side:.1f}" for third in thirds]
        across = [f"M{self.left:.1f} {self.top + third:.1f}h{self.side:.1f}" for third in thirds]
        return path(style, "".join(down + across))


def _whole_plane() -> _Plane:
    return _Plane((WIDTH / 2, _HEIGHT / 2), _HEIGHT - 8)


def _lay_out(sheets: "list[Sheet]", largest: float) -> "list[_Plane]":
    """Columns from left to right, with the sheets of a column one above another."""
    columns = sorted({sheet["column"] for sheet in sheets})
    members = [[n for n, sheet in enumerate(sheets) if sheet["column"] == c] for c in columns]
    tallest = max(len(column) for column in members)
    side = max(8, min(largest, WIDTH / len(columns) * 0.75, _HEIGHT / tallest - 26))
    edge = max(side / 2 + 3, 24)
    planes = {}
    for place, column in enumerate(members):
        x = edge + place * (WIDTH - 2 * edge) / (len(columns) - 1)
        for row, index in enumerate(column):
            planes[index] = _Plane((x, (row + 0.5) * _HEIGHT / len(column) - 7), side)
    return [planes[index] for index in range(len(sheets))]


def _names(sheets: "list[Sheet]") -> "list[str]":
    """The two sheets of inputs come first, and that of the moves last."""
    hidden = [_("Hidden {n}", n=n + 1) for n in range(len(sheets) - 3)]
    hidden = [_("Hidden")] if len(hidden) == 1 else hidden
    return [_("Its own"), _("Yours")] + hidden + [_("Moves")]


def _neurons(count: int) -> str:
    return ngettext("{count} neuron", "{count} neurons", count) if count else _("no neurons")


def _hidden_sheets(picture: "SubstratePicture") -> "list[Sheet]":
    return [sheet for sheet in picture["sheets"] if sheet["kind"] == "hidden"]


def _neuron_table(picture: "SubstratePicture") -> "Rows":
    return [(_("Neuron"), _("Sheet"), _("Across (−1 to 1)"), _("Down (−1 to 1)"))] + [
        (neuron_name(neuron["id"]), name, number(neuron["x"], 2), number(neuron["y"], 2))
        for sheet, name in zip(picture["sheets"], _names(picture["sheets"]))
        for neuron in sheet["neurons"]
        if sheet["kind"] == "hidden"
    ]


def substrate_figure(picture: "SubstratePicture") -> Figure:
    sheets = picture["sheets"]
    backs, fronts, places = [], [], {}
    for sheet, plane, name in zip(sheets, _lay_out(sheets, 96), _names(sheets)):
        backs += [plane.sheet(), plane.grid()]
        fronts.append(label("title halo", plane.x, plane.top + plane.side + 11, name))
        radius = plane.side / (24 if sheet["kind"] == "hidden" else 20)
        for neuron in sheet["neurons"]:
            place = places[neuron["id"]] = plane.at(neuron["x"], neuron["y"])
            fronts.append(dot("neuron " + sheet["kind"], place, max(radius, 3)))
    inner = [link for link in picture["links"] if link[1] >= FIRST_HIDDEN]
    outer = [link for link in picture["links"] if link[1] < FIRST_HIDDEN]
    shapes = backs + link_shapes(inner, places) + link_shapes(outer, places) + fronts
    caption = size_caption(picture)
    return Figure(shapes, _HEIGHT, caption, lambda: _neuron_table(picture), link_legend())


def pattern_figure(picture: "SubstratePicture") -> Figure:
    pattern, cppn, plane = picture["pattern"], picture["cppn"], _whole_plane()
    size, values, cell = pattern["size"], pattern["values"], pattern["cell"]
    pixel = plane.side / size
    square, dash = f"h{pixel}v{pixel}h-{pixel}z", f"m{pixel * 0.3} {pixel / 2}h{pixel * 0.4}"
    patches: "dict[str, list[str]]" = {"minus": []}
    for index, value in enumerate(values):
        shade = min(int(abs(value) * _SHADES + 0.5), _SHADES)
        if shade:
            corner = f"M{plane.left + index % size * pixel} {plane.top + index // size * pixel}"
            style = ("above" if value > 0 else "below") + f" p{shade}"
            patches.setdefault(style, []).append(corner + square)
            if value < 0:
                patches["minus"].append(corner + dash)
    shapes = [plane.sheet()] + [path(style, "".join(patches[style])) for style in sorted(patches)]
    origin = plane.at((cell % 3 - 1) * 2 / 3, (cell // 3 - 1) * 2 / 3)
    shapes += [plane.grid("bracket"), dot("origin", origin, 12)]
    shapes.append(label("title", origin[0], origin[1], CELL_NAMES[cell]))
    positive = round(100 * sum(1 for value in values if value > 0) / len(values))
    functions = ", ".join(f"{n} {name}" for name, n in sorted(cppn["functions"].items()))
    caption = _(
        "The weights from your mark on {square} are positive on {share}% of the board. "
        "The genome has {cppns}, with {nodes} ({functions}).",
        square=CELL_NAMES[cell],
        share=positive,
        cppns=ngettext("{count} CPPN", "{count} CPPNs", cppn["count"]),
        nodes=ngettext("{count} node", "{count} nodes", cppn["nodes"]),
        functions=functions,
    )

    def table() -> "Rows":
        over: "list[list[float]]" = [[] for _name in CELL_NAMES]
        for index, value in enumerate(values):
            over[index // size * 3 // size * 3 + index % size * 3 // size].append(value)
        return [[_("Over square"), _("Lowest"), _("Average"), _("Highest")]] + [
            [name] + [number(v, 2, True) for v in (min(each), sum(each) / len(each), max(each))]
            for name, each in zip(CELL_NAMES, over)
        ]

    legend = (("key excites", _("Positive")), ("key inhibits", _("Negative, with a dash")))
    return Figure(shapes, _HEIGHT, caption, table, legend)


def quadtree_figure(picture: "SubstratePicture") -> Figure:
    plane, squares = _whole_plane(), picture["squares"]
    shapes = [plane.sheet()]
    for x, y, half in squares:
        left, top = plane.at(x - half, y - half)
        shapes.append(box("leaf", left, top, half * plane.side, half * plane.side))
    neurons = [neuron for sheet in _hidden_sheets(picture) for neuron in sheet["neurons"]]
    shapes += [dot("neuron hidden", plane.at(n["x"], n["y"]), 6) for n in neurons]
    caption = _(
        "From {square}, the quadtree cut the pattern into {squares}. All the searches together "
        "found {neurons} with a path from an input to a move.",
        square=CELL_NAMES[picture["pattern"]["cell"]],
        squares=ngettext("{count} square", "{count} squares", len(squares)),
        neurons=_neurons(len(neurons)),
    )
    return Figure(shapes, _HEIGHT, caption, lambda: _neuron_table(picture))


def graph_figure(picture: "SubstratePicture") -> Figure:
    sheets, graph = picture["sheets"], picture["graph"]
    planes = _lay_out(sheets, 40)
    arrows, shapes = [], []
    for edge in graph:
        start, end = planes[edge["from"]], planes[edge["to"]]
        x1, x2 = start.left + start.side, end.left - 2
        # An edge that skips a column bows out, so as not to pass behind a sheet.
        skipped = sheets[edge["to"]]["column"] - sheets[edge["from"]]["column"] - 1
        bow = (-1 if start.y + end.y < _HEIGHT - 12 else 1) * min(70 * skipped, 170)
        bend = f"{(x1 + x2) / 2:.0f} {(start.y + end.y) / 2 + bow:.0f}"
        curve = f"M{x1:.0f} {start.y:.0f}Q{bend} {x2 - 6:.0f} {end.y:.0f}"
        arrows.append(path("edge" if edge["links"] else "edge unused", curve))
        arrows.append(path("arrowhead", f"M{x2:.0f} {end.y:.0f}l-8 -5v10z"))
    described = []
    for sheet, plane, name in zip(sheets, planes, _names(sheets)):
        below, facts = plane.top + plane.side + 11, [_neurons(len(sheet["neurons"]))]
        shapes.append(box("hub " + sheet["kind"], plane.left, plane.top, plane.side, plane.side, 8))
        shapes.append(label("output", plane.x, plane.y, len(sheet["neurons"])))
        shapes.append(label("title halo", plane.x, below, name))
        if sheet["depth"] is not None:
            facts.append(_("depth {n}", n=sheet["depth"]))
            shapes.append(label("halo", plane.x, plane.top - 9, facts[-1]))
        described.append(f"{name} ({listed(facts)})")
    hidden = len(_hidden_sheets(picture))
    caption = _(
        "It has evolved {substrates} and {connections}. Each box shows its number of neurons.",
        substrates=ngettext("{count} hidden substrate", "{count} hidden substrates", hidden),
        connections=ngettext("{count} connection", "{count} connections", len(graph)),
    )
    rows = [(described[edge["from"]], described[edge["to"]], edge["links"]) for edge in graph]
    headings = (_("From"), _("To"), _("Links"))
    legend = (("edge", _("Carries links")), ("edge unused", _("None found yet")))
    return Figure(arrows + shapes, _HEIGHT, caption, lambda: [headings] + rows, legend)
