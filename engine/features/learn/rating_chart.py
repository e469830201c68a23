"""A rating's course, game by game, as the paths and labels of a chart. Places are in percent."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.learn import panels

_STEPS = (50, 100, 200, 250, 500, 1000)  # between the chart's lines
_MOST_STEPS = 5
_MARGIN = 10  # points that are kept clear above and below the curve
_MOST_DOTS = 30
_STRETCHES = 80  # that a long history is drawn in


class Chart:
    """Of two values or more."""

    def __init__(self, values: "list[int]") -> None:
        self._values = values
        low, high = min(values) - _MARGIN, max(values) + _MARGIN
        fitting = [n for n in _STEPS if high // n - low // n < _MOST_STEPS]
        self._step = step = (fitting + [_STEPS[-1]])[0]
        self._bottom, self._top = low // step * step, (high // step + 1) * step

    def place(self, index: int) -> "panels.Place":
        last, height = len(self._values) - 1, self._y(self._values[index])
        return {"x": round(100 * index / last, 2), "y": height}

    def lines(self) -> "list[panels.ChartLine]":
        values = range(self._top, self._bottom - 1, -self._step)
        return [{"label": value, "y": self._y(value)} for value in values]

    def curve(self) -> str:
        return "M" + "L".join(self._points())

    def area(self) -> str:
        return self.curve() + "V100H0z"

    def dots(self) -> str:
        points = self._points() if len(self._values) <= _MOST_DOTS else []
        return "".join([f"M{point}h0" for point in points])

    def _points(self) -> "list[str]":
        """Of a long history, only the two ends and each stretch's highest and lowest."""
        values, indexes = self._values, [0]
        length = (len(values) + _STRETCHES - 1) // _STRETCHES
        for start in range(0, len(values), length):
            stretch = values[start : start + length]
            extremes = [start + stretch.index(pick(stretch)) for pick in (min, max)]
            for index in sorted(extremes):
                if index > indexes[-1]:
                    indexes.append(index)
        if indexes[-1] < len(values) - 1:
            indexes.append(len(values) - 1)
        return ["{x} {y}".format(**self.place(index)) for index in indexes]

    def _y(self, value: int) -> float:
        return round(100 * (self._top - value) / (self._top - self._bottom), 1)
