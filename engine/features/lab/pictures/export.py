"""A chart as an SVG file, which has its title, legend and styles within it."""

from engine.features.lab.pictures.figure import WIDTH, Figure, box, escaped, label, path

_MARGIN, _HEAD, _LINE = 12, 26, 16
# For print on white, and as plain as drawing programs need: no variables, and no mixed colours.
_HUES = ("#5636bf", "#0b8fd6", "#d97706", "#e8325c", "#16a34a", "#5d5579")
_DASHES = ("none", "6 5", "0.1 5", "9 5 0.1 5", "14 5", "2 4")
_STYLES = (
    "path{fill:none;stroke-linecap:round;stroke-linejoin:round}.paper{fill:#fff}"
    "text{fill:#3d3659;font:12px sans-serif;text-anchor:middle;dominant-baseline:central}"
    ".start{text-anchor:start}.end{text-anchor:end}.title{font-weight:bold}.rule{stroke:#ddd7ee}"
    ".series{stroke-width:2.5}.under{fill:#5636bf;opacity:.16}.key{stroke:#5636bf;stroke-width:8}"
    ".band{fill:#ddd7ee;stroke:#fff}"
) + "".join(
    [
        f".series.s{n}{{stroke:{hue};stroke-dasharray:{dashes}}}"
        f".tip.s{n},.under.s{n},.band.b{n}{{fill:{hue}}}"
        for n, (hue, dashes) in enumerate(zip(_HUES, _DASHES))
    ]
)


def svg_file(figure: Figure, title: str) -> str:
    width, height = WIDTH + 2 * _MARGIN, _HEAD + figure.height + _LINE * len(figure.keys) + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{2 * width}" height="{2 * height}" role="img">',
        f"<title>{escaped(title)}</title><desc>{escaped(figure.caption)}</desc>",
        f"<style>{_STYLES}</style>",
        box("paper", 0, 0, width, height),
        label("title", width / 2, _HEAD / 2 + 2, title),
        f'<g transform="translate({_MARGIN} {_HEAD})">{figure.shapes}</g>',
    ]
    for row, (style, name) in enumerate(figure.keys):
        y = _HEAD + figure.height + _LINE * (row + 0.5)
        parts += [path(style, f"M48 {y}h22"), label("start", 78, y, name)]
    return "\n".join(parts) + "\n</svg>\n"
