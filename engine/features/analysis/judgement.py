"""How good a played move was."""

from engine.app.board.values import Value, value_of

# How far the score must fall for a move to be called a mistake, or a slip.
MISTAKE = 0.3
SLIP = 0.2
_MOST_CREDIT = 1
_NOISE = 0.05  # two searches of one position differ by about this much

_OPPOSITES = {"win": "loss", "draw": "draw", "loss": "win"}


class Judgement:
    """`values` are those of the position before the move, best first. All come from one search,
    since estimates from different depths, or for different sides, do not compare.

    `grade` is best, good, slip or mistake.
    """

    def __init__(self, values: "list[Value]", cell: int) -> None:
        self.values = values
        self.best = best = values[0]
        self.played = played = value_of(values, cell)
        self.exact = best.exact and played.exact
        self.cost = cost_of(played, best)
        if self.cost >= MISTAKE:
            self.grade = "mistake"
        elif self.cost >= SLIP or (wins_at_once(best) and not wins_at_once(played)):
            self.grade, self.cost = "slip", max(self.cost, SLIP)
        else:
            self.grade = "best" if played.equals(best) else "good"

    @property
    def is_weak(self) -> bool:
        return self.grade in ("slip", "mistake")

    def stake(self) -> float:
        """The most that the mover could have lost here, within reason: or else one easy win in
        one would make up for two mistakes."""
        return max(self.cost, min(cost_of(self.values[-1], self.best), _MOST_CREDIT))


def cost_of(played: Value, best: Value) -> float:
    """A proof that a move holds the draw outweighs a guess that another draws more comfortably."""
    cost = best.score - played.score
    is_as_good = cost < _NOISE or (played.exact and played.result == best.result)
    return 0 if is_as_good else cost


def wins_at_once(value: Value) -> bool:
    return value.result == "win" and value.plies == 1


def with_hindsight(values: "list[Value]", cell: int, replies: "list[Value]") -> "list[Value]":
    """What was proven about the position after a move takes the place of its estimate."""
    if not replies or value_of(values, cell).exact:
        return values
    answer = replies[0]
    if not (answer.exact and (answer.result == "win" or all(each.exact for each in replies))):
        return values
    plies = answer.plies + 1 if answer.plies else None
    proven = Value(cell, _OPPOSITES[answer.result], True, plies, -answer.score)
    others = [value for value in values if value.cell != cell]
    ahead = len([value for value in others if value.score >= proven.score])
    return others[:ahead] + [proven] + others[ahead:]
