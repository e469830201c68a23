"""A 3×3 board within a learner's picture."""

from engine.features.lab.pictures.figure import box, dot, path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Point


def centre(corner: "Point", pitch: float, cell: int) -> "Point":
    return corner[0] + pitch * (cell % 3 + 0.5), corner[1] + pitch * (cell // 3 + 0.5)


def square(style: str, place: "Point", pitch: float) -> str:
    side = pitch * 0.93
    return box(style, place[0] - side / 2, place[1] - side / 2, side, side, round(pitch / 8))


def piece(side: str, place: "Point", radius: float) -> str:
    if side == "O":
        return dot("piece o", place, radius * 1.1)
    span = f"{2 * radius:.1f}"
    start = f"M{place[0] - radius:.1f} {place[1] - radius:.1f}"
    return path("piece x", f"{start}l{span} {span}m0-{span}l-{span} {span}")


def svg_of(shapes: "list[str]") -> str:
    return '<svg class="table" viewBox="0 0 360 200">' + "".join(shapes) + "</svg>"
