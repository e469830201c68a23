"""The champion's neurons and links, lit for one position."""

from engine.features.lab.heat import heat_levels
from engine.features.lab.pictures.figure import CELL_NAMES, WIDTH, Figure, box, dot, label, path
from engine.players.network import CELLS, FIRST_HIDDEN, INPUTS, Network, encode
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.symmetry import canonical, symmetries
from engine.text import N_, _, ngettext, number, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Point, Rows
    from engine.messages import Links, Portrait, Sheet

    Link = tuple[int, int, float]  # source, target and weight

_ROLES = (N_("Its own {square}"), N_("Your {square}"), N_("Move {square}"))
_HEIGHT = 200
_BOARDS = ((34, 50, 19), (34, 140, 19), (WIDTH - 39, 100, 24))  # each one's centre and spacing
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, WIDTH - 96, 4, _HEIGHT - 4  # of the hidden neurons
_COLUMN = 13  # neurons. A layer with more is drawn as several columns on one band
_THICKNESSES = 3
_LINKS_TO_MOVE = 7


def link_legend() -> "list[tuple[str, str]]":
    return [("link excites w2", _("Encourages")), ("link inhibits w2", _("Discourages"))]


def neuron_name(name: int) -> str:
    if name >= FIRST_HIDDEN:
        return _("Hidden {n}", n=name - FIRST_HIDDEN + 1)
    return _(_ROLES[name // CELLS], square=CELL_NAMES[name % CELLS])


def link_shapes(links: "list[Link]", places: "dict[int, Point]", kind: str = "link") -> "list[str]":
    """One path for each sign and thickness, the strongest on top."""
    strongest = max([abs(link[2]) for link in links] + [0.01])
    curves: "dict[str, list[str]]" = {}
    for source, target, weight in links:
        (x1, y1), (x2, y2) = places[source], places[target]
        thickness = min(int(abs(weight) / strongest * _THICKNESSES), _THICKNESSES - 1)
        style = f"{kind} w{thickness} " + ("excites" if weight > 0 else "inhibits")
        bend = int(x1 + x2) // 2
        curve = f"M{x1:.0f} {y1:.0f}C{bend} {y1:.0f} {bend} {y2:.0f} {x2:.0f} {y2:.0f}"
        curves.setdefault(style, []).append(curve)
    return [path(style, "".join(curves[style])) for style in sorted(curves)]


def size_caption(picture: "Links") -> str:
    shown, count, hidden = len(picture["links"]), picture["link_count"], picture["hidden_count"]
    links = ngettext("{count} link", "{count} links", count)
    text = _("It has {neurons} and {links}.", neurons=_hidden_neurons(hidden), links=links)
    return paragraph(text, _("The strongest {n} are drawn.", n=shown) if shown < count else "")


def _hidden_neurons(count: int) -> str:
    if not count:
        return _("no hidden neurons")
    return ngettext("{count} hidden neuron", "{count} hidden neurons", count)


class Drawing:
    """Two boards of inputs, the hidden neurons, and a board of moves.

    Hidden neurons are laid out by depth, or on their substrate if the worker's `portrait` has one.
    """

    def __init__(self, network: Network, portrait: "Portrait | None" = None) -> None:
        self._network, self._new = network, portrait["new"] if portrait else []
        self._has_substrate = bool(portrait and portrait["sheets"])
        self._backs = [_board_back(*board) for board in _BOARDS] + _titles()
        self._places: "dict[int, Point]" = {}
        if portrait and portrait["sheets"]:
            self._place_on(portrait["sheets"])
        else:
            self._place_by_depth(portrait["innovations"] if portrait else [])
        self._idle = _strongest(network)

    def caption(self) -> str:
        neurons, new = _hidden_neurons(len(self._places)), len(self._new)
        if self._has_substrate:
            return _("Its substrate, with {neurons}", neurons=neurons)
        if new:
            return _("Its network, with {neurons} ({n} new, ringed)", neurons=neurons, n=new)
        return _("Its network, with {neurons}", neurons=neurons)

    def words(self, match: Match) -> str:
        square = CELL_NAMES[self._network.move(match.position)]
        return _("As {side} it takes {square}.", side=match.turn, square=square)

    def svg(self, match: Match) -> str:
        return f'<svg viewBox="0 0 {WIDTH} {_HEIGHT}">{"".join(self._lit(match)[0])}</svg>'

    def figure(self, match: Match) -> Figure:
        shapes, signals, values, squares = self._lit(match)

        def name_of(name: int) -> str:
            return neuron_name(name // CELLS * CELLS + squares[name] if name in squares else name)

        def table() -> "Rows":
            return [(_("From"), _("To"), _("Weight"), _("Signal"))] + [
                (
                    name_of(a),
                    name_of(b),
                    number(signal / values[a], 2, True),
                    number(signal, 2, True),
                )
                for a, b, signal in signals
            ]

        count, hidden = sum([len(neuron[2]) for neuron in self._network.neurons]), len(self._places)
        size = size_caption({"links": signals, "link_count": count, "hidden_count": hidden})
        firing = len([name for name in self._places if values[name]])
        fires = ngettext(
            "Here {count} of its neurons fires.", "Here {count} of its neurons fire.", firing
        )
        fires = fires if firing else _("Here no hidden neuron fires: they are for other positions.")
        blank = _("An empty board goes in as nine marks of yours, so that it sends some signal.")
        caption = paragraph(size, fires if hidden else "", "" if match.moves else blank)
        legend = link_legend() + [("idle", _("Silent here"))]
        return Figure(shapes, _HEIGHT, caption, table, legend)

    def _lit(
        self, match: Match
    ) -> "tuple[list[str], list[Link], dict[int, float], dict[int, int]]":
        """Its shapes, the signals among them, each neuron's value, and the real board's squares."""
        image, symmetry = canonical(symmetries(3), match.position)
        values, chosen = self._network.values(encode(image)), self._network.move(match.position)
        squares = {k * CELLS + symmetry[cell]: cell for k in range(3) for cell in range(CELLS)}
        places = {name: _on_board(_BOARDS[name // CELLS], cell) for name, cell in squares.items()}
        places.update(self._places)
        groups = _signals(self._network, values, INPUTS + symmetry[chosen])
        heat = heat_levels([values[INPUTS + target] for target in symmetry], match)
        shapes = self._backs + link_shapes(self._idle, places, "idle")
        for links, kind in zip(groups, ("link faint", "link faint", "link")):
            shapes += link_shapes(links, places, kind)  # each on its own scale
        for name, cell in squares.items():
            if name < INPUTS:
                side = match.turn if name < CELLS else other_side(match.turn)
                shapes.append(_mark(places[name], side if values[name] else ""))
            elif cell == chosen:
                shapes += [
                    dot("cell output lit", places[name], 10),
                    _mark(places[name], match.turn),
                ]
            elif cell in heat:
                shapes.append(dot(f"cell output h{heat[cell]}", places[name], 7))
        for name, place in self._places.items():
            shapes.append(dot("born", place, 7) if name in self._new else "")
            shapes.append(dot("cell hidden lit" if values[name] else "cell hidden", place, 4.2))
        return shapes, groups[2] + groups[1] + groups[0], values, squares

    def _place_by_depth(self, innovations: "list[int]") -> None:
        """Within a layer they go by innovation number, so that a neuron keeps its neighbours."""
        depths = dict.fromkeys(range(FIRST_HIDDEN), 0)
        layers: "dict[int, list[tuple[int, int]]]" = {}
        for name, _bias, sources, _weights in self._network.neurons:
            if name >= FIRST_HIDDEN:
                depths[name] = 1 + max([depths[source] for source in sources] + [0])
                order = innovations[name - FIRST_HIDDEN] if innovations else name
                layers.setdefault(depths[name], []).append((order, name))
        widths = [-(-len(layers[depth]) // _COLUMN) for depth in sorted(layers)]
        step = min(24, (_RIGHT - _LEFT) / (sum(widths) + len(widths) / 2 + 0.5))
        gap, left = (_RIGHT - _LEFT - step * sum(widths)) / (len(widths) + 1), float(_LEFT)
        for depth, width in zip(sorted(layers), widths):
            names = [name for _order, name in sorted(layers[depth])]
            left += gap
            rise = min(22, (_BOTTOM - _TOP - 20) / max(len(names) - 1, 1) * width) / width
            top = (_HEIGHT - rise * (len(names) - 1)) / 2
            self._backs.append(
                box("layer", left, top - 10, step * width, _HEIGHT - 2 * top + 20, 10)
            )
            for at, name in enumerate(names):
                self._places[name] = (left + step * (at % width + 0.5), top + rise * at)
            left += step * width

    def _place_on(self, sheets: "list[Sheet]") -> None:
        """Sheets of one depth go two to a column."""
        columns = []
        for depth in sorted({sheet["column"] for sheet in sheets}):
            alike = [sheet for sheet in sheets if sheet["column"] == depth]
            columns += [alike[at : at + 2] for at in range(0, len(alike), 2)]
        room = (_RIGHT - _LEFT) / len(columns)
        for at, column in enumerate(columns):
            tall = (_BOTTOM - _TOP) / len(column)
            half = min(room, tall) / 2 - 4
            for row, sheet in enumerate(column):
                x, y = _LEFT + room * (at + 0.5), _TOP + tall * (row + 0.5)
                self._backs.append(_board_back(x, y, half * 2 / 3))
                for neuron in sheet["neurons"]:
                    self._places[neuron["id"]] = (x + neuron["x"] * half, y + neuron["y"] * half)


def _on_board(board: "tuple[int, int, int]", cell: int) -> "Point":
    x, y, spacing = board
    return x + (cell % 3 - 1) * spacing, y + (cell // 3 - 1) * spacing


def _board_back(x: float, y: float, spacing: float) -> str:
    left, top, side = x - 1.5 * spacing, y - 1.5 * spacing, 3 * spacing
    rules = [
        f"M{left + at:.1f} {top:.1f}v{side:.1f}M{left:.1f} {top + at:.1f}h{side:.1f}"
        for at in (spacing, 2 * spacing)
    ]
    return box("layer", left, top, side, side, 5) + path("rule", "".join(rules))


def _mark(place: "Point", side: str) -> str:
    if side == "X":
        return path("piece x", f"M{place[0] - 4.5} {place[1] - 4.5}l9 9m0-9l-9 9")
    return dot("piece o", place, 5) if side else dot("cell", place, 2)


def _titles() -> "list[str]":
    titles = (_("Its marks"), _("Your marks"), _("Its move"))
    return [
        label("title halo", x, y + 1.5 * spacing + 11, title)
        for (x, y, spacing), title in zip(_BOARDS, titles)
    ]


def _strongest(network: Network) -> "list[Link]":
    """Enough links to show its shape: the strongest into each neuron, and out of each."""
    links: "list[Link]" = []
    outgoing: "dict[int, tuple[float, Link]]" = {}
    for name, _bias, sources, weights in network.neurons:
        best = (0.0, -1)
        for source, weight in zip(sources, weights):
            size = abs(weight)
            if size > best[0]:
                best = (size, source)
            if source not in outgoing or size > outgoing[source][0]:
                outgoing[source] = (size, (source, name, 1.0))
        links += [(best[1], name, 1.0)] if best[0] else []
    return links + [link for _size, link in outgoing.values()]


def _signals(network: Network, values: "dict[int, float]", move: int) -> "list[list[Link]]":
    """The strongest into the other outputs, the hidden neurons that fire, and the move's output."""
    groups: "list[list[Link]]" = [[], [], []]
    for name, _bias, sources, weights in network.neurons:
        group = 1 if name >= FIRST_HIDDEN else 2 if name == move else 0
        if group != 1 or values[name]:
            signals = [(w * values[s], s) for s, w in zip(sources, weights) if values[s] and w]
            ranked = sorted([(-abs(signal), source, signal) for signal, source in signals])
            count = _LINKS_TO_MOVE if name == move else 2
            groups[group] += [(source, name, signal) for _size, source, signal in ranked[:count]]
    return groups
