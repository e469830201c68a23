"""The wall of all the matchboxes, beside the box that is open or those that have changed."""

from engine.features.lab.pictures.figure import box, dot, label, path
from engine.features.lab.pictures.squares import centre, piece, square, svg_of
from engine.learning.menace import BOXES, beads_cell
from engine.learning.positions import CELLS, MOVES, locate
from engine.text import _, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Point
    from engine.learning.learner import Learner, Lesson
    from engine.rules.match import Match

_COLUMNS, _ACROSS, _DOWN = 20, 7, 5.2  # of the wall
_TOPS = (19, 122)  # of X's boxes, and of O's
_TRAY, _PITCH = (174, 10), 60
_MOST_BEADS = 12  # in one heap. Larger heaps are drawn in proportion
_LONG_COUNT = 100  # leaves no room for the count before it
_HEAP = [(0, 0), (8, 0), (-8, 0), (4, -7), (-4, -7), (16, 0), (-16, 0), (12, -7), (-12, -7)]
_HEAP += [(0, -14), (8, -14), (-8, -14)]

_places: "list[Point]" = []  # of the boxes, once the first wall has been drawn
_strokes: "list[str]" = []


def _lay_out() -> None:
    counts = [0, 0]
    for cells in MOVES[:BOXES]:
        side = (CELLS - len(cells)) % 2
        row, column = divmod(counts[side], _COLUMNS)
        x, y = 6 + column * _ACROSS, _TOPS[side] + row * _DOWN
        _places.append((x, y))
        _strokes.append(f"M{x - 3} {y:.1f}h6")
        counts[side] += 1


class Wall:
    """A box that has learnt a favourite move takes the colour of that bead."""

    def __init__(self, learner: "Learner") -> None:
        if not _places:
            _lay_out()
        by_colour: "list[list[str]]" = [[] for _colour in range(CELLS + 1)]
        blank = learner.blank_table()
        for at in range(BOXES):
            beads = learner.weights(at)
            most = max(beads)
            is_decided = beads.count(most) == 1 and beads != blank[at * CELLS : (at + 1) * CELLS]
            by_colour[beads.index(most) if is_decided else CELLS].append(_strokes[at])
        self.decided = BOXES - len(by_colour[CELLS])
        self.shapes = "".join(
            [
                path(f"boxes c{c}", "".join(strokes))
                for c, strokes in enumerate(by_colour)
                if strokes
            ]
        )
        as_x = len([place for place in _places if place[1] < _TOPS[1]])
        for top, side, count in zip(_TOPS, "XO", (as_x, BOXES - as_x)):
            title = _("{n} boxes as {side}", n=count, side=side)
            self.shapes += label("note start", 3, top - 11, title)


def _pointer(at: int) -> str:
    return box("taken", _places[at][0] - 5, _places[at][1] - 4, 10, 8, 2)


def open_box(wall: Wall, learner: "Learner", match: "Match", drawn: "int | None") -> str:
    """For the position, with the bead of a real cell lifted if one has been drawn."""
    at, symmetry = locate(match.position)
    beads, marks, shapes = learner.weights(at), match.marks(), [wall.shapes]
    if at < BOXES:
        x, y = _places[at]
        shapes += [path("beam", f"M{x:.1f} {y:.1f}L168 8V192z"), _pointer(at)]
    side = 3 * _PITCH + 12
    shapes.append(box("tray", _TRAY[0] - 6, _TRAY[1] - 6, side, side, 9))
    scale = min(1, _MOST_BEADS / max(beads))
    for cell in range(CELLS):
        x, y = place = centre(_TRAY, _PITCH, cell)
        shapes.append(square("slot chosen" if cell == drawn else "slot", place, _PITCH))
        kind = symmetry[cell]
        if marks[cell]:
            shapes.append(piece(marks[cell], place, 12))
        elif at < BOXES and beads_cell(at, kind) != kind:
            shapes.append(dot(f"twin c{beads_cell(at, kind)}", place, 4))
        elif at < BOXES:
            heap = max(round(beads[kind] * scale), 1) if beads[kind] else 0
            if cell == drawn:
                heap -= 1
                shapes.append(dot(f"bead drawn c{kind}", (x + 19, y - 19), 9))
            shapes += [dot(f"bead c{kind}", (x + dx, y + 1 + dy), 4) for dx, dy in _HEAP[:heap]]
            shapes.append(label("count", x, y + 17, beads[kind]))
    return svg_of(shapes)


def changed_boxes(wall: Wall, lesson: "Lesson", match: "Match", seat: str) -> str:
    """Each that the side opened in the game, with the beads that it gained or lost."""
    steps = [step for step in sorted(lesson.changes) if "XO"[step % 2] == seat]
    shapes, pitch = [wall.shapes], 22
    for order, step in enumerate(steps):
        (at, kind), (before, after) = lesson.steps[step], lesson.changes[step]
        is_alone = order == len(steps) - 1 and order % 2 == 0  # in its row
        left = 231 if is_alone else 184 + 94 * (order % 2)
        top = (8 if len(steps) > 2 else 56) + 98 * (order // 2)
        shapes += [_pointer(at), box("tray", left - 4, top - 4, 3 * pitch + 8, 3 * pitch + 8, 6)]
        for cell, mark in enumerate(match.first(step).marks()):
            place = centre((left, top), pitch, cell)
            shapes.append(square("slot", place, pitch))
            shapes.append(piece(mark, place, 4.5) if mark else "")
        place = centre((left, top), pitch, match.moves[step])
        shapes.append(dot(f"bead drawn c{beads_cell(at, kind)}", place, 8))
        style, foot = "gain" if after > before else "loss", top + 3 * pitch + 14
        shapes.append(box("badge " + style, left - 8, foot - 8, 26, 16, 8))
        shapes.append(label("on-badge", left + 5, foot, number(after - before, 0, True)))
        now = f"{before} → {after}" if after < _LONG_COUNT else "→ " + number(after)
        now = _("Refilled") if step in lesson.refilled else now
        shapes.append(label("count start", left + 21, foot, now))
    return svg_of(shapes)
