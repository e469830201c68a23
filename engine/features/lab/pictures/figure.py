"""A figure, and the few SVG shapes that figures are made of. The lab's CSS styles them."""

from engine.text import isolated, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    Point = tuple[float, float]
    Rows = Sequence[Sequence[object]]

WIDTH = 360
CELL_NAMES = ("a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3")


class Figure:
    """`table` makes the rows, headings first, only if someone asks to see them."""

    def __init__(
        self,
        shapes: "Iterable[str]",
        height: float,
        caption: str,
        table: "Callable[[], Rows]",
        legend: "Iterable[tuple[str, str]]" = (),
    ) -> None:
        self.shapes, self.height, self.keys = "".join(shapes), round(height), list(legend)
        self.svg = f'<svg viewBox="0 0 {WIDTH} {self.height}">{self.shapes}</svg>'
        self.caption = caption
        self.table = table
        self.legend = "".join(
            '<li><svg viewBox="0 0 24 8" aria-hidden="true">'
            + path(style, "M1 4h22")
            + f"</svg>{escaped(name)}</li>"
            for style, name in self.keys
        )


def escaped(value: object) -> str:
    """As the text of an element. XML has no way at all to write some characters."""
    text = "".join([c if _is_in_xml(ord(c)) else "\ufffd" for c in written(value)])
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _is_in_xml(point: int) -> bool:
    return 0x20 <= point < 0xD800 or 0xE000 <= point < 0xFFFE or 0xFFFF < point <= 0x10FFFF


def table_markup(rows: "Rows") -> str:
    head = "".join(f'<th scope="col">{escaped(heading)}</th>' for heading in rows[0])
    body = "".join(
        "<tr>" + "".join(f"<td>{escaped(cell)}</td>" for cell in row) + "</tr>" for row in rows[1:]
    )
    return f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"


def path(style: str, commands: str) -> str:
    return f'<path class="{style}" d="{commands}"/>'


def through(points: "Iterable[Point]") -> str:
    return "M" + "L".join([f"{x:.1f} {y:.1f}" for x, y in points])


def box(style: str, x: float, y: float, width: float, height: float, corner: float = 0) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}" rx="{corner}"'
    return f'<rect class="{style}" x="{x:.1f}" y="{y:.1f}" {size}/>'


def dot(style: str, point: "Point", radius: float) -> str:
    return f'<circle class="{style}" cx="{point[0]:.1f}" cy="{point[1]:.1f}" r="{radius:.1f}"/>'


def label(style: str, x: float, y: float, text: object) -> str:
    """Centred on its point, unless its style has start or end."""
    return (
        f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escaped(isolated(written(text)))}</text>'
    )
