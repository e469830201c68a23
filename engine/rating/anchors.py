"""Fixed players that pin the rating scale, so that ratings compare across generations and runs."""

from engine.rating.glicko2 import UNRATED, expected_score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rating.glicko2 import Rating

# The win-or-block player is 1500 by definition. Each other rating is the one that predicts that
# player's exact score against it, over both seats.
ANCHORS = {
    "classic": {"random": 1154, "blocker": 1500, "minimax": 1677},
    "classic-misere": {"random": 1380, "blocker": 1500, "minimax": 1775},
}

# A network's scores are exact, but one number cannot tell how it fares against every style.
NETWORK_DEVIATION = 50.0


def anchored_rating(scores: "dict[int, float]") -> float:
    """The rating that predicts the same total as these scores, by the opponent's rating."""
    total = sum(scores.values())
    low, high = 0.0, 3000.0
    while high - low > 0.01:
        middle = (low + high) / 2
        if sum(expected_score(middle, anchor) for anchor in scores) < total:
            low = middle
        else:
            high = middle
    return low


def as_opponent(rating: float) -> "Rating":
    """A network's anchored rating in the form that `glicko2.update` takes."""
    return rating, NETWORK_DEVIATION, UNRATED[2]
