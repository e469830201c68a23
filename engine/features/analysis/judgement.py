"""How good a played move was."""

from engine.app.board import layout
from engine.app.board.values import Value, has_value, value_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.coach.evaluation import Evaluation

# How far the score must fall for a move to be called a mistake, or a slip.
MISTAKE = 0.3
SLIP = 0.2
_MOST_CREDIT = 1
_NOISE = 0.05  # two searches of one position differ by about this much

# On a large board the first player starts half-way to a win, and one move swings an estimate far.
_SWING = 0.6  # of a fall that counts
_WINNING = 0.8  # a side that keeps this much has lost nothing by a slower way
_HOPELESS = -0.95
_MOST_CREDIT_LARGE = 0.6
_LOST = Value(-1, "loss", True, None, -1)  # as some square there nearly always is

_OPPOSITES = {"win": "loss", "draw": "draw", "loss": "win"}


class Judgement:
    """`values` are those of the position before the move, best first, `with_hindsight`.

    `grade` is best, good, slip or mistake.
    """

    def __init__(self, values: "list[Value]", cell: int, is_large: bool = False) -> None:
        self.values, self._is_large = values, is_large
        self.best = best = values[0]
        self.played = played = value_of(values, cell)
        self.exact = best.exact and played.exact
        self.cost = cost_of(played, best, is_large)
        is_slow = wins_at_once(best) and not wins_at_once(played)
        if self.cost >= MISTAKE:
            self.grade = "mistake"
        elif self.cost >= SLIP or (is_slow and not (is_large and played.is_won)):
            self.grade, self.cost = "slip", max(self.cost, SLIP)
        else:
            self.grade = "best" if played.equals(best) else "good"

    @property
    def is_weak(self) -> bool:
        return self.grade in ("slip", "mistake")

    @property
    def was_lost_already(self) -> bool:
        """Or as good as. On a large board, to ignore a threat is a mistake even then."""
        return self.best.score <= -_WINNING

    def stake(self) -> float:
        """The most that the mover could have lost here, within reason: or else one easy win in
        one would make up for two mistakes."""
        if self._is_large:
            return max(self.cost, min(cost_of(_LOST, self.best, True), _MOST_CREDIT_LARGE))
        return max(self.cost, min(cost_of(self.values[-1], self.best), _MOST_CREDIT))


def judged(evaluation: "Evaluation", cell: int, replies: "list[Value]") -> "Judgement | None":
    """None while the move's value waits for the search of the next position."""

    def judge() -> "Judgement | None":
        is_large = layout.is_large(evaluation.match.game)
        values = with_hindsight(evaluation.values, cell, replies, is_large)
        return Judgement(values, cell, is_large) if has_value(values, cell) else None

    return evaluation.verdict.get((cell, replies), judge)


def cost_of(played: Value, best: Value, is_large: bool = False) -> float:
    """A proof that a move holds the draw outweighs a guess that another draws more comfortably."""
    cost = best.score - played.score
    is_as_good = cost < _NOISE or (played.exact and played.result == best.result)
    if is_large and played.is_lost and not best.is_lost:
        if best.score > -_WINNING or played.plies:
            return max(_SWING * cost, MISTAKE)
        return SLIP if best.score > _HOPELESS else 0  # it may well have been lost already
    if is_large:
        cost = _SWING * (min(best.score, _WINNING) - min(played.score, _WINNING))
    return 0 if is_as_good else cost


def wins_at_once(value: Value) -> bool:
    return value.result == "win" and value.plies == 1


def with_hindsight(
    values: "list[Value]", cell: int, replies: "list[Value]", is_large: bool = False
) -> "list[Value]":
    """What was proven about the position after a move takes the place of its estimate.

    On a large board so does that position's estimate, since only the leading move is sure to have
    been searched as deeply. Elsewhere, estimates compare only within one search.
    """
    if not replies or (has_value(values, cell) and value_of(values, cell).exact):
        return values
    answer, best = replies[0], values[0]
    result = _OPPOSITES[answer.result]
    if answer.is_won or all(each.exact for each in replies):
        later = Value(cell, result, True, answer.plies + 1 if answer.plies else None, -answer.score)
    elif is_large and best.is_lost:  # and so is every move, however hard that is to prove again
        later = Value(cell, "loss", True, None, -1)
    elif is_large and cell != best.cell:
        later = Value(cell, result, False, None, min(-answer.score, best.score - _NOISE / 10))
    else:
        return values
    others = [value for value in values if value.cell != cell]
    ahead = len([value for value in others if value.score >= later.score])
    return others[:ahead] + [later] + others[ahead:]
