"""Mark Glickman's Glicko-2 rating system."""

import math

from engine.documents import is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Rating = tuple[float, float, float]  # rating, deviation, volatility

UNRATED = (1500.0, 350.0, 0.06)
RANGES = ((-10_000, 10_000), (1, 500), (0.001, 1))
TAU = 0.5
SCALE = 173.7178
_TOLERANCE = 1e-6


def is_rating(row: object) -> bool:
    """Of one that was saved."""
    if not isinstance(row, list) or len(row) != len(RANGES):
        return False
    return all(is_number(value, *bounds) for value, bounds in zip(row, RANGES))


def expected_score(rating: float, opponent: float) -> float:
    return _logistic((rating - opponent) / SCALE)


def update(player: "Rating", games: "Sequence[tuple[Rating, float]]", tau: float = TAU) -> "Rating":
    """The rating after one period. A game is the opponent's rating and a score of 1, 0.5 or 0."""
    information = surprise = 0.0
    for opponent, score in games:
        trust = trust_in(opponent[1])
        expected = _logistic(trust * (player[0] - opponent[0]) / SCALE)
        information += trust * trust * expected * (1 - expected)
        surprise += trust * (score - expected)
    return revised(player, information, surprise, tau)


def revised(player: "Rating", information: float, surprise: float, tau: float = TAU) -> "Rating":
    """The rating after a period, from two sums over its games: Glickman's 1/v and delta/v."""
    rating, deviation, volatility = player
    spread = (deviation / SCALE) ** 2
    if not information:
        return rating, min(SCALE * math.sqrt(spread + volatility**2), UNRATED[1]), volatility
    volatility = _new_volatility(volatility, spread + 1 / information, surprise / information, tau)
    spread = 1 / (1 / (spread + volatility**2) + information)
    return rating + SCALE * spread * surprise, SCALE * math.sqrt(spread), volatility


def _logistic(lead: float) -> float:
    # The bound keeps an absurd mismatch from rounding to a certainty, which has no variance.
    return 1 / (1 + math.exp(-lead if -20 < lead < 20 else 20 if lead < 0 else -20))


def trust_in(deviation: float) -> float:
    return 1 / math.sqrt(1 + 3 * (deviation / SCALE / math.pi) ** 2)


def _new_volatility(volatility: float, variance: float, gain: float, tau: float) -> float:
    """Finds the root of `slope` by the Illinois method, in terms of log(volatility²)."""
    start = math.log(volatility**2)
    excess = gain * gain - variance

    def slope(x: float) -> float:
        square = math.exp(x)
        return square * (excess - square) / (2 * (variance + square) ** 2) - (x - start) / tau**2

    if excess > 0:
        latest = math.log(excess)
    else:
        latest = start - tau
        while slope(latest) < 0:
            latest -= tau
    kept, at_kept, at_latest = start, slope(start), slope(latest)
    while abs(latest - kept) > _TOLERANCE and at_latest != 0:
        guess = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_guess = slope(guess)
        if at_guess * at_latest <= 0:
            kept, at_kept = latest, at_latest
        else:
            at_kept /= 2
        latest, at_latest = guess, at_guess
    return math.exp(latest / 2)
