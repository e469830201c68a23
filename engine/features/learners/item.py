"""A course as an item of the small saves. Its table is one text, which is quick to read."""

from engine.documents import BadDocument, is_number, is_whole
from engine.learning.course import MAX_POINTS, Course, Point
from engine.learning.file import blank_learner, head_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.saves.fields import Fields
    from engine.documents import Document

_MAX_SECONDS, _MAX_LINES = 1e9, 1_000_000


def item_of(course: Course) -> "Document":
    item: "Document" = dict(head_of(course.learner))
    item["seconds"] = round(course.seconds, 3)
    item["table"] = str(course.learner.table)[1:-1].replace(",", "")  # far quicker than a join
    item["history"] = ",".join([_point_text(point) for point in course.history])
    return item


def course_in(fields: "Fields") -> Course:
    """Raises BadDocument. A damaged history is reported, and costs nothing that was learnt."""
    learner = blank_learner(fields.saved)
    try:
        table = list(map(int, fields.text("table").split()))
    except ValueError:
        table = []
    if not learner.is_sound(table):
        raise BadDocument
    learner.table = table
    history: "list[Point]" = []

    def read_history(text: str) -> bool:
        for point in map(_point_in, text.split(",")[:MAX_POINTS] if text else []):
            if not (
                point and (history[-1].games if history else -1) < point.games <= learner.games
            ):
                return False
            history.append(point)
        return True

    fields.text("history", read_history)
    return Course(learner, fields.value("seconds", _is_time, 0.0), history)


def _is_time(value: "Any") -> bool:
    return is_number(value, 0, _MAX_SECONDS)


def _point_text(point: Point) -> str:
    numbers = f"{point.games} {point.seconds:.3f} {point.losing_lines} {point.loss_chance:.6f}"
    return " ".join([numbers] + point.milestones)


def _point_in(text: str) -> "Point | None":
    try:
        games, seconds, lines, chance, reached = (text + " ").split(" ", 4)
        point = Point(int(games), float(seconds), int(lines), float(chance), reached)
    except ValueError:
        return None
    is_sound = is_whole(point.losing_lines, 0, _MAX_LINES) and is_number(point.loss_chance, 0, 1)
    return point if is_sound and _is_time(point.seconds) else None
