"""The champion's neurons and links, and its outputs in one position."""

from engine.app.evolving.heat import heat_levels
from engine.app.evolving.pictures.figure import CELL_NAMES, WIDTH, Figure, box, dot, label, path
from engine.app.evolving.words import counted
from engine.app.match import Match
from engine.players.network import CELLS, FIRST_HIDDEN, Network

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Message
    from engine.app.evolving.pictures.figure import Point, Rows

LINK_LEGEND = (("link excites w2", "Encourages"), ("link inhibits w2", "Discourages"))
_HEIGHT, _TOP, _LEFT, _RIGHT = 310, 22, 66, WIDTH - 34
_THICKNESSES = 3
_SQUARE, _GAP = 84, 6


def neuron_name(name: int) -> str:
    if name >= FIRST_HIDDEN:
        return f"Hidden {name - FIRST_HIDDEN + 1}"
    return ("Its own ", "Your ", "Move ")[name // CELLS] + CELL_NAMES[name % CELLS]


def link_shapes(links: "list[list[float]]", places: "dict[float, Point]") -> "list[str]":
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


def size_caption(picture: "Message") -> str:
    shown, count = len(picture["links"]), picture["link_count"]
    return (
        f"It has {counted(picture['hidden_count'], 'hidden neuron')} and {counted(count, 'link')}"
        + (f", of which the strongest {shown} are drawn." if shown < count else ".")
    )


def network_figure(picture: "Message") -> Figure:
    tall = _HEIGHT - _TOP
    places = {
        node["id"]: (_LEFT + node["x"] * (_RIGHT - _LEFT), _TOP + node["y"] * tall)
        for node in picture["nodes"]
    }
    shapes = link_shapes(picture["links"], places)
    hidden_radius = max(2, min(5.5, 120 / (picture["hidden_count"] + 1)))
    for node in picture["nodes"]:
        x, y = places[node["id"]]
        kind = node["kind"]
        shapes.append(dot("neuron " + kind, (x, y), hidden_radius if kind == "hidden" else 5.5))
        if kind != "hidden":
            style, shift = ("start", 10) if kind == "output" else ("end", -10)
            shapes.append(label(style, x + shift, y, CELL_NAMES[node["cell"]]))
    for half, name in enumerate(("Its own marks", "Your marks")):
        top = _TOP + half * tall / 2
        shapes.append(path("bracket", f"M36 {top + 4}h-5v{tall / 2 - 8}h5"))
        turned = f'<g transform="rotate(-90 18 {top + tall / 4})">'
        shapes.append(turned + label("title", 18, top + tall / 4, name) + "</g>")
    shapes += [label("title", _LEFT - 8, 9, "Inputs"), label("title", _RIGHT, 9, "Moves")]

    def table() -> "Rows":
        rows = [(neuron_name(a), neuron_name(b), f"{w:+.2f}") for a, b, w in picture["links"]]
        return [("From", "To", "Weight")] + rows

    return Figure(shapes, _HEIGHT, size_caption(picture), table, LINK_LEGEND)


def outputs_figure(network: Network, match: Match, moment: str) -> Figure:
    """The heat map of an unfinished `match`, where `moment` says which position that is."""
    outputs, chosen = network.outputs(match.position), network.move(match.position)
    marks, levels = match.game.marks(match.position), heat_levels(outputs, match)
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
    caption = f"{moment}, its highest output is {outputs[chosen]:+.2f}, for {CELL_NAMES[chosen]}."

    def table() -> "Rows":
        cells = [marks[cell] or f"{outputs[cell]:+.2f}" for cell in range(CELLS)]
        return [("Square", "Output, or mark")] + list(zip(CELL_NAMES, cells))

    return Figure(shapes, side + 8, caption, table)
