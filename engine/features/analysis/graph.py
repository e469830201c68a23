"""The main line's scores as a graph, with X's lead above the middle and O's below."""

from engine.rules.match import side_to_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.analysis.panels import Graph
    from engine.features.analysis.report import Report

_WIDTH, _MIDDLE, _REACH = 1000, 50, 50


def graph_of(report: "Report", first: int, last: int) -> "Graph":
    """A score that is not known yet is left out. A weak move's mark is where it led."""
    points = {
        step: ((step - first) * _WIDTH // max(last - first, 1), _MIDDLE - int(score * _REACH))
        for step, score in report.scores.items()
    }
    steps = [step for step in range(first, last + 1) if step in points]
    line = "L".join([f"{points[step][0]} {points[step][1]}" for step in steps])
    return {
        "curve": "M" + line if steps else "",
        "area": f"M{points[steps[0]][0]} {_MIDDLE}L{line}V{_MIDDLE}z" if steps else "",
        "marks": [
            {
                "step": step,
                "grade": grade,
                "side": side_to_move(step - 1),
                "x": points[step][0] / _WIDTH,
                "y": points[step][1] / (2 * _MIDDLE),
            }
            for grade in ("slip", "mistake")  # the graver lies on top
            for step in report.graded(grade)
            if step in points
        ],
    }
