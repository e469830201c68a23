"""The losing lines from the start of training, with the milestones marked."""

from engine.features.lab.pictures.axes import LEFT, Axes, count_ticks, round_ticks
from engine.features.lab.pictures.figure import dot, label, path
from engine.features.lab.words import percent
from engine.learning.skills import SKILLS
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

MARKED = SKILLS + ("X", "unbeatable")  # the milestones that get a pin
_WIDTH, _HEIGHT = 230, 140
_MARK_RADIUS = 7
_MOST_TICKS = 5


class Course:
    """A point is a step of training and the losing lines from then on."""

    def __init__(
        self,
        points: "Sequence[Sequence[int]]",
        marks: "Mapping[str, Sequence[int]]",  # the point at which each milestone was first reached
        now: int,  # the step on show
        end: int,  # the last that the curve may show
        least_width: int,  # in steps, so that a new curve has room to grow
    ) -> None:
        self.points = [point for point in points if point[0] <= end]
        self.marks = {name: point for name, point in marks.items() if point[0] <= end}
        by_age = [(self.marks[n][0], at, n) for at, n in enumerate(MARKED) if n in self.marks]
        self.marked = [each[2] for each in sorted(by_age)]  # in the order of their pins
        self.loss_chances: "Sequence[tuple[int, float]]" = ()  # by step, for a second line
        self.now, self.end, self.least_width = now, end, least_width
        self.losing_lines = [point[1] for point in self.points if point[0] <= now][-1]


def curve_svg(course: Course) -> str:
    steps, lines = [], []
    for at, (step, count) in enumerate(course.points):
        steps += [step, course.points[at + 1][0] if at + 1 < len(course.points) else course.end]
        lines += [count, count]
    up = count_ticks(max(lines))
    across = round_ticks(0, max(course.end, course.least_width))
    axes = Axes(across, up, log=True, size=(_WIDTH, _HEIGHT), has_title=False)
    x, y = axes.points([course.now], [course.losing_lines])[0]
    shapes = [
        axes.frame("", _MOST_TICKS),
        axes.band("under", steps, [0] * len(lines), lines),
        axes.line("series s0", steps, lines),
        path("bracket", f"M{x:.1f} {y:.1f}V{axes.bottom}"),
        dot("tip s0", (x, y), 4.5),
    ]
    if course.end and course.loss_chances:
        shapes.append(_loss_chances(course, across))
    taken: "list[tuple[float, float]]" = []
    for number, name in enumerate(course.marked):
        step, count = course.marks[name]
        shapes.append(_mark(axes.points([step], [count])[0], number + 1, taken))
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(shapes)}</svg>'


def _loss_chances(course: Course, across: "list[float]") -> str:
    """On a plain scale of its own. It falls long before the last losing lines go."""
    steps, chances = [[point[at] for point in course.loss_chances] for at in (0, 1)]
    axes = Axes(across, (0, 1.4 * max(chances) or 1), size=(_WIDTH, _HEIGHT), has_title=False)
    words = _("Loses {share} to random", share=percent(chances[-1]))
    key = label("of-chance halo start", LEFT + 3, axes.bottom - 8, words)
    x, y = axes.points(steps[:1], chances[:1])[0]
    first = label("of-chance start", x + 8, y + 2, percent(chances[0]))
    return axes.line("chance", steps, chances) + first + key


def _mark(point: "tuple[float, float]", number: int, taken: "list[tuple[float, float]]") -> str:
    """A numbered pin, which moves up, or at the top along, until it is clear of the others."""
    gap = 2 * _MARK_RADIUS + 1
    x, y = point[0], max(point[1] - gap, _MARK_RADIUS)
    while any(abs(x - a) < gap and abs(y - b) < gap for a, b in taken):
        x, y = (x, y - 4) if y > gap else (x + 4, y)
    taken.append((x, y))
    stem = path("stem", f"M{point[0]:.1f} {point[1]:.1f}L{x:.1f} {y:.1f}")
    return stem + dot("pin", (x, y), _MARK_RADIUS) + label("on-pin", x, y, number)
