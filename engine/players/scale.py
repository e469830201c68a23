"""The rating scale of each rated game: where Matched's skills and the levels stand on it.

tools/tuning/scale.py writes the file.
"""

import json

from engine.rules.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

DATA_FILE = __file__.rpartition(".")[0] + ".txt"
STEPS_A_MIND = 4  # the file has the ratings of skills 0, 0.25, 0.5 and so on

with open(DATA_FILE) as _file:
    _SCALES = json.load(_file)


def span_of(game: Game) -> "tuple[int, int]":
    """Matched's lowest and highest ratings."""
    ratings = _SCALES[game.key]["ratings"]
    return ratings[0], ratings[-1]


def skill_at(game: Game, rating: int) -> float:
    points = [(each, step) for step, each in enumerate(_SCALES[game.key]["ratings"])]
    return _interpolated(points, rating) / STEPS_A_MIND


def level_rating(game: Game, level: str) -> int:
    """Of a named level, or a share of top-level moves."""
    scale = _SCALES[game.key]
    share = {"easy": "0", "best": "100"}.get(level, level)
    return round(scale[level] if level in scale else _interpolated(scale["shares"], int(share)))


def _interpolated(points: "Sequence[Sequence[int]]", x: int) -> float:
    """Level beyond either end."""
    for (left, low), (right, high) in zip(points, points[1:]):
        if x < right:
            return low + (high - low) * max(x - left, 0) / (right - left)
    return points[-1][1]
