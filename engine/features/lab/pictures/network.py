"""The champion's neurons and links, and its outputs in one position."""

from engine.features.lab.heat import heat_levels
from engine.features.lab.pictures.figure import CELL_NAMES, WIDTH, Figure, box, dot, label, path
from engine.players.network import CELLS, FIRST_HIDDEN, Network
from engine.rules.match import Match
from engine.text import N_, _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Point, Rows
    from engine.messages import Links, NetworkPicture

_ROLES = (N_("Its own {square}"), N_("Your {square}"), N_("Move {square}"))
_KINDS = ("own", "other", "output", "hidden")
_HEIGHT, _TOP, _LEFT, _RIGHT = 310, 22, 66, WIDTH - 34
_THICKNESSES = 3
_SQUARE, _GAP = 84, 6


def link_legend() -> "list[tuple[str, str]]":
    return [("link excites w2", _("Encourages")), ("link inhibits w2", _("Discourages"))]


def neuron_name(name: int) -> str:
    if name >= FIRST_HIDDEN:
        return _("Hidden {n}", n=name - FIRST_HIDDEN + 1)
    return _(_ROLES[name // CELLS], square=CELL_NAMES[name % CELLS])


def link_shapes(links: "list[tuple[int, int, float]]", places: "dict[int, Point]") -> "list[str]":
    """One path for each sign and thickness, the strongest on top."""
    strongest = max([abs(link[2]) for link in links] + [0.01])
    curves: "dict[str, list[str]]" = {}
    for source, target, weight in links:
        (x1, y1), (x2, y2) = places[source], places[target]
        thickness = min(int(abs(weight) / strongest * _THICKNESSES), _THICKNESSES - 1)
        style = f"link w{thickness} " + ("excites" if weight > 0 else "inhibits")
        bend = int(x1 + x2) // 2
        curve = f"M{x1:.0f} {y1:.0f}C{bend} {y1:.0f} {bend} {y2:.0f} {x2:.0f} {y2:.0f}"
        curves.setdefault(style, []).append(curve)
    return [path(style, "".join(curves[style])) for style in sorted(curves)]


def size_caption(picture: "Links") -> str:
    shown, count, hidden = len(picture["links"]), picture["link_count"], picture["hidden_count"]
    neurons = ngettext("{count} hidden neuron", "{count} hidden neurons", hidden)
    links = ngettext("{count} link", "{count} links", count)
    text = _("It has {neurons} and {links}.", neurons=neurons, links=links)
    return paragraph(text, _("The strongest {n} are drawn.", n=shown) * (shown < count))


def network_figure(picture: "NetworkPicture") -> Figure:
    tall = _HEIGHT - _TOP
    places = {
        node["id"]: (_LEFT + node["x"] * (_RIGHT - _LEFT), _TOP + node["y"] * tall)
        for node in picture["nodes"]
    }
    shapes = link_shapes(picture["links"], places)
    hidden_radius = max(2, min(5.5, 120 / (picture["hidden_count"] + 1)))
    for node in picture["nodes"]:
        x, y = places[node["id"]]
        kind = _KINDS[min(node["id"] // CELLS, 3)]
        shapes.append(dot("neuron " + kind, (x, y), hidden_radius if kind == "hidden" else 5.5))
        if kind != "hidden":
            style, shift = ("start", 10) if kind == "output" else ("end", -10)
            shapes.append(label(style, x + shift, y, CELL_NAMES[node["id"] % CELLS]))
    for half, name in enumerate((_("Its own marks"), _("Your marks"))):
        top = _TOP + half * tall / 2
        shapes.append(path("bracket", f"M36 {top + 4}h-5v{tall / 2 - 8}h5"))
        turned = f'<g transform="rotate(-90 18 {top + tall / 4})">'
        shapes.append(turned + label("title", 18, top + tall / 4, name) + "</g>")
    shapes += [label("title", _LEFT - 8, 9, _("Inputs")), label("title", _RIGHT, 9, _("Moves"))]

    def table() -> "Rows":
        rows = [(neuron_name(a), neuron_name(b), f"{w:+.2f}") for a, b, w in picture["links"]]
        return [(_("From"), _("To"), _("Weight"))] + rows

    return Figure(shapes, _HEIGHT, size_caption(picture), table, link_legend())


def outputs_figure(network: Network, match: Match) -> Figure:
    """The heat map of the position before the network's latest move."""
    outputs, chosen = network.outputs(match.position), network.move(match.position)
    marks, levels = match.marks(), heat_levels(outputs, match)
    side = 3 * _SQUARE + 2 * _GAP
    shapes = []
    for cell in range(CELLS):
        x = (WIDTH - side) / 2 + cell % 3 * (_SQUARE + _GAP)
        y = 4 + cell // 3 * (_SQUARE + _GAP)
        style = "taken" if marks[cell] else f"h{levels[cell]}" + " chosen" * (cell == chosen)
        shapes.append(box("square " + style, x, y, _SQUARE, _SQUARE, 10))
        text = marks[cell] or f"{outputs[cell]:+.2f}"
        style = "mark " + marks[cell] if marks[cell] else "output"
        shapes.append(label(style, x + _SQUARE / 2, y + _SQUARE / 2, text))
    if match.moves:
        text = N_("At its last move in your game, its highest output is {output}, for {square}.")
    else:
        text = N_("On the empty board, its highest output is {output}, for {square}.")
    caption = _(text, output=f"{outputs[chosen]:+.2f}", square=CELL_NAMES[chosen])

    def table() -> "Rows":
        cells = [marks[cell] or f"{outputs[cell]:+.2f}" for cell in range(CELLS)]
        return [(_("Square"), _("Output, or mark"))] + list(zip(CELL_NAMES, cells))

    return Figure(shapes, side + 8, caption, table)
