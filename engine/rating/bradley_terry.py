"""Ratings by one Bradley–Terry fit to all results, in which a draw is half a win.

The work grows with the cube of the number of players, so it is done by generators, which the page
runs in slices. Within this file a strength is in natural log-odds, and the strengths sum to 0.
"""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    Matrix = list[list[float]]
    # Two players, the first one's points, their games, and how many of those were distinct.
    Pairing = tuple[int, int, float, int, int]
    # Two players, the first one's points, their games, and the variance of those points as a
    # multiple of one game's. All three are weighted, and include the prior.
    Evidence = tuple[int, int, float, float, float]

MEAN = 1500
# Each player is given this many drawn games, shared among all its rivals. That keeps a score of
# 100% or 0% finite, and favours nobody. More would pull a wide field in beyond its margins.
PRIOR_DRAWS = 0.5
_ELO = 400 / math.log(10)  # points for a unit of log-odds
_DEVIATIONS = 1.96  # either side of a 95% interval
_TOLERANCE = 1e-6


def fit(
    players: int, pairings: "list[Pairing]"
) -> "Generator[None, None, list[tuple[float, float]]]":
    """Each player's rating and 95% margin. `pairings` has each pair once, even with no games."""
    evidence = yield from _weighted(players, pairings)
    strengths = [0.0] * players
    while True:  # Newton's method
        slopes, curvature = yield from _derivatives(strengths, evidence)
        factor = yield from _cholesky(curvature)
        step = _solve(factor, slopes)
        width = max(step) - min(step)
        if width < _TOLERANCE:
            break
        # A whole step can overshoot. This share of it always raises the likelihood.
        share = math.log(1 + width) / width
        strengths = [strength + share * change for strength, change in zip(strengths, step)]
    deviations = yield from _deviations(strengths, evidence, factor)
    return [
        (MEAN + _ELO * strength, _DEVIATIONS * _ELO * deviation)
        for strength, deviation in zip(strengths, deviations)
    ]


def _weighted(players: int, pairings: "list[Pairing]") -> "Generator[None, None, list[Evidence]]":
    """A repeated game is no news, so all the games together weigh as much as the distinct ones.

    Every game has the same weight, which keeps a round robin's ratings in the order of its scores.
    """
    weight = sum([each[4] for each in pairings]) / sum([each[3] for each in pairings])
    prior, evidence = PRIOR_DRAWS / (players - 1), []
    for one, other, points, games, distinct in pairings:
        variance = (weight * games) ** 2 / distinct if games else 0.0
        evidence.append(
            (one, other, weight * points + prior / 2, weight * games + prior, variance + prior)
        )
        yield
    return evidence


def _expected(lead: float) -> float:
    return 1 / (1 + math.exp(-lead))


def _derivatives(
    strengths: "list[float]", evidence: "list[Evidence]"
) -> "Generator[None, None, tuple[list[float], Matrix]]":
    """The gradient of the log-likelihood, and its Hessian negated."""
    slopes = [0.0] * len(strengths)
    # Results tell only differences. Adding 1 throughout picks the answer that sums to 0.
    curvature = [[1.0] * len(strengths) for _strength in strengths]
    for one, other, points, games, _variance in evidence:
        expected = _expected(strengths[one] - strengths[other])
        surplus, information = points - games * expected, games * expected * (1 - expected)
        slopes[one] += surplus
        slopes[other] -= surplus
        curvature[one][one] += information
        curvature[other][other] += information
        curvature[one][other] -= information
        curvature[other][one] -= information
        if other == one + 1:
            yield
    return slopes, curvature


def _deviations(
    strengths: "list[float]", evidence: "list[Evidence]", factor: "Matrix"
) -> "Generator[None, None, list[float]]":
    """The sandwich estimate: the variance of each pair's points, by how far they move a strength.

    The curvature alone would trust a pair that repeats two games as much as any other.
    """
    variances = []
    for one, other, _points, _games, variance in evidence:
        expected = _expected(strengths[one] - strengths[other])
        variances.append((one, other, variance * expected * (1 - expected)))
        yield
    deviations = []
    for player in range(len(strengths)):
        pulls = _solve(factor, [float(each == player) for each in range(len(strengths))])
        yield
        total = 0.0
        for one, other, variance in variances:
            pull = pulls[one] - pulls[other]
            total += variance * pull * pull
        deviations.append(math.sqrt(total))
        yield
    return deviations


def _cholesky(matrix: "Matrix") -> "Generator[None, None, Matrix]":
    """The lower triangle that gives `matrix` when multiplied by its own transpose."""
    factor: "Matrix" = []
    for index, values in enumerate(matrix):
        row = _forward(factor, values)
        row.append(math.sqrt(values[index] - sum([value * value for value in row])))
        factor.append(row)
        yield
    return factor


def _forward(factor: "Matrix", values: "list[float]") -> "list[float]":
    found: "list[float]" = []
    for row, value in zip(factor, values):
        for index in range(len(found)):
            value -= row[index] * found[index]
        found.append(value / row[-1])
    return found


def _solve(factor: "Matrix", values: "list[float]") -> "list[float]":
    """The vector that the factored matrix turns into `values`."""
    found = _forward(factor, values)
    for last in range(len(found) - 1, -1, -1):
        row = factor[last]
        value = found[last] = found[last] / row[last]
        for index in range(last):
            found[index] -= row[index] * value
    return found
