"""A game's scores as the paths of a graph, with X's lead above the middle and O's below."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel

_WIDTH, _MIDDLE, _REACH = 1000, 50, 44


def graph_of(scores: "list[float | None]", current: int) -> "Panel":
    """A score that is not known yet is left out."""
    steps = max(len(scores) - 1, 1)
    points = [
        (index * _WIDTH // steps, _MIDDLE - int(score * _REACH))
        for index, score in enumerate(scores)
        if score is not None
    ]
    line = "L".join([f"{x} {y}" for x, y in points])
    return {
        "curve": "M" + line if points else "",
        "area": f"M{points[0][0]} {_MIDDLE}L{line}V{_MIDDLE}z" if points else "",
        "cursor": f"M{current * _WIDTH // steps} 0v{2 * _MIDDLE}",
    }
