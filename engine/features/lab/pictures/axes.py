"""The frame of a chart: scales, ticks and titles."""

import math

from engine.features.lab.pictures.figure import WIDTH, label, path, through

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.features.lab.pictures.figure import Point

HEIGHT = 210
LEFT, TOP = 36, 10


def round_ticks(low: float, high: float, least_step: float = 1) -> "list[float]":
    """From two to seven round values that enclose a range."""
    rough = max((high - low) / 5, least_step)
    power: float = 10 ** math.floor(math.log(rough) / math.log(10) + 1e-9)
    step = min(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    return [index * step for index in range(first, last + 1)]


def count_ticks(high: float) -> "list[float]":
    """For a log scale that still has room for zero."""
    ticks: "list[float]" = [0, 3, 10]
    while ticks[-1] < high:
        ticks.append(ticks[-2] * 10)
    return ticks


def power_ticks(high: float) -> "list[float]":
    """For a log scale from zero, across."""
    ticks: "list[float]" = [0, 10]
    while ticks[-1] < high:
        ticks.append(ticks[-1] * 10)
    return ticks


def _short(tick: float) -> object:
    """A large power of ten has no room for its zeros."""
    digits = str(int(tick))
    if tick < 10_000 or digits.rstrip("0") != "1":
        return tick
    return "10" + "".join(["⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(len(digits) - 1)])


class Axes:
    def __init__(
        self,
        across: "Sequence[float]",
        up: "Sequence[float]",
        log: bool = False,
        size: "Point" = (WIDTH, HEIGHT),
        has_title: bool = True,
        log_across: bool = False,
    ) -> None:
        """`across` and `up` are the ticks, and the outer ones are the chart's edges."""
        self._across, self._up, self._log = across, up, log
        self._log_across = log_across
        self.right, self.bottom = size[0] - 14, size[1] - (36 if has_title else 20)

    def points(self, xs: "Sequence[float]", ys: "Sequence[float]") -> "list[Point]":
        left, right, low, high = self._across[0], self._across[-1], self._up[0], self._up[-1]
        if self._log_across:
            xs, left, right = [math.log(1 + x) for x in xs], math.log(1 + left), math.log(1 + right)
        if self._log:
            ys, low, high = [math.log(1 + y) for y in ys], math.log(1 + low), math.log(1 + high)
        wide, tall = (
            (self.right - LEFT) / (right - left),
            (self.bottom - TOP) / (high - low),
        )
        return [(LEFT + (x - left) * wide, self.bottom - (y - low) * tall) for x, y in zip(xs, ys)]

    def line(self, style: str, xs: "Sequence[float]", ys: "Sequence[float]") -> str:
        return path(style, through(self.points(xs, ys)) + "h0")  # so that one point shows too

    def band(
        self, style: str, xs: "Sequence[float]", lows: "Sequence[float]", highs: "Sequence[float]"
    ) -> str:
        return path(style, through(self.points(xs, highs) + self.points(xs, lows)[::-1]) + "z")

    def frame(self, title: str, most_ticks: int = 8) -> str:
        across, up = [ticks[:: -(-len(ticks) // most_ticks)] for ticks in (self._across, self._up)]
        shapes = [label("title", (LEFT + self.right) / 2, self.bottom + 28, title)]
        for tick, (_, y) in zip(up, self.points([across[0]] * len(up), up)):
            shapes.append(path("rule", f"M{LEFT} {y:.1f}H{self.right}"))
            shapes.append(label("end", LEFT - 6, y, _short(tick) if self._log else tick))
        for tick, (x, _) in zip(across, self.points(across, [up[0]] * len(across))):
            shapes.append(
                label("", x, self.bottom + 12, _short(tick) if self._log_across else tick)
            )
        return "".join(shapes)
