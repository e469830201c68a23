"""Several learners or experiments on one chart."""

from engine.features.lab.pictures.axes import HEIGHT, Axes, count_ticks, power_ticks, round_ticks
from engine.features.lab.pictures.figure import Figure, dot
from engine.features.lab.words import duration
from engine.features.training import lines_count
from engine.players.audited import UNTRAINED_LINES
from engine.text import _, ngettext, paragraph, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.pictures.figure import Rows
    from engine.messages import Curve

MAX_SERIES = 6  # that have a colour and a dash of their own


class Series:
    def __init__(self, title: str, curve: "Curve", summary: str = "") -> None:
        self.title, self.curve = title, curve
        self.summary = summary or ngettext(
            "{run} has {lines} after {count} generation and {time}.",
            "{run} has {lines} after {count} generations and {time}.",
            curve["generation"][-1],
            run=title,
            lines=lines_count(round(curve["losing_lines"][-1])),
            time=duration(curve["seconds"][-1]),
        )


def from_untrained(curve: "Curve", game: str) -> "Curve":
    """With generation 0 before it, which is the same network in every run."""
    lines = UNTRAINED_LINES[game]
    return {
        "generation": [0] + curve["generation"],
        "seconds": [0.0] + curve["seconds"],
        "losing_lines": [lines] + curve["losing_lines"],
        "fewest": [lines] + curve["fewest"],
        "most": [lines] + curve["most"],
    }


def comparison_chart(series: "list[Series]", by_time: bool, in_games: bool = False) -> Figure:
    """Losing lines, by generation or by seconds of training, with a band for any spread.

    With `in_games`, the curves have numbers of games in the place of generations.
    """
    xs = [each.curve["seconds"] if by_time else each.curve["generation"] for each in series]
    most = max([max(each.curve["most"]) for each in series])
    last, is_log = max([x[-1] for x in xs]), in_games and not by_time
    across = power_ticks(last) if is_log else round_ticks(0, last)
    axes = Axes(across, count_ticks(most), log=True, log_across=is_log)
    unit = _("Games") if in_games else _("Generation")
    bands, lines, legend = [], [], []
    for index, (x, each) in enumerate(zip(xs, series)):
        style, curve = f"s{index % MAX_SERIES}", each.curve
        if curve["fewest"] != curve["most"]:
            bands.append(axes.band("under " + style, x, curve["fewest"], curve["most"]))
        lines.append(axes.line("series " + style, x, curve["losing_lines"]))
        lines.append(dot("tip " + style, axes.points(x[-1:], curve["losing_lines"][-1:])[0], 4))
        legend.append(("series " + style, each.title))

    def table() -> "Rows":
        rows: "list[tuple[object, ...]]" = [
            (_("Name"), unit, _("Training time"), _("Losing lines"))
        ]
        for each in series:
            curve = each.curve
            for at, generation in enumerate(curve["generation"]):
                low, high, count = curve["fewest"][at], curve["most"][at], curve["losing_lines"][at]
                text = written(count) if low == high else f"{written(count)} ({low}–{high})"
                rows.append((each.title, generation, duration(curve["seconds"][at]), text))
        return rows

    frame = axes.frame(_("Seconds of training") if by_time else unit)
    caption = paragraph(*[each.summary for each in series])
    return Figure([frame] + bands + lines, HEIGHT, caption, table, legend)
