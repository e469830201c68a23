"""How good a played move was, and which move of a game decided it."""

from engine.app.coach.values import RANKS, Value, value_of

# How far an estimated score must fall for a move to be called a mistake, or a slip.
MISTAKE = 0.35
SLIP = 0.15

_OPPOSITES = {"win": "loss", "draw": "draw", "loss": "win"}
_CHANGES = {
    ("win", "draw"): "turned a win into a draw",
    ("win", "loss"): "turned a win into a loss",
    ("draw", "loss"): "turned a draw into a loss",
}


class Judgement:
    """`grade` is best, good, slip or mistake. A mistake changes the result with best play."""

    def __init__(self, values: "list[Value]", cell: int) -> None:
        self.values = values
        self.best = best = values[0]
        self.played = played = value_of(values, cell)
        self.exact = best.exact and played.exact
        self.cost = best.score - played.score
        if RANKS[played.result] < RANKS[best.result] and self.cost >= MISTAKE:
            self.grade = "mistake"
        elif self.cost >= SLIP or (best.plies == 1 and played.plies != 1):
            self.grade = "slip"
        else:
            self.grade = "best" if played.equals(best) else "good"

    @property
    def has_better(self) -> bool:
        return self.grade in ("mistake", "slip")

    def with_hindsight(self, reply: "Judgement") -> "Judgement":
        """Uses what was proven about the next move where this one has only an estimate."""
        answer, cell = reply.best, self.played.cell
        is_proven = answer.exact and answer.result == "win"
        if self.played.exact or not (is_proven or all(value.exact for value in reply.values)):
            return self
        plies = answer.plies + 1 if answer.plies else None
        proven = Value(cell, _OPPOSITES[answer.result], True, plies, -answer.score)
        others = [value for value in self.values if value.cell != cell]
        ahead = len([value for value in others if value.score >= proven.score])
        return Judgement(others[:ahead] + [proven] + others[ahead:], cell)

    def words(self) -> str:
        """What the move did, to follow "It"."""
        played = self.played
        if self.grade == "mistake":
            change = _CHANGES[self.best.result, played.result]
            return change if self.exact else change + ", by the search's estimate"
        if self.grade == "slip" and self.best.plies == 1:
            return "missed a win in one move"
        if self.grade == "slip":
            return "gave away some chances, by the search's estimate"
        if len(self.values) == 1:
            return "was the only move left"
        if not self.exact:
            choice = "the search's own choice" if self.grade == "best" else "close to the best"
            return f"was {choice} ({played.words()})"
        if played.result == "loss":
            return "could not save the game, and nor could any other move"
        if played.result == "draw":
            return "held the draw"
        if played.plies == 1:
            return "won the game"
        is_slow = self.grade == "good" and played.plies
        return "kept the win" + (", though there was a quicker one" if is_slow else "")


def turning_point(judgements: "list[Judgement]", result: "str | None") -> "int | None":
    """The number of the move that changed the result for the last time, counting from 1.

    Estimates can drift towards a loss with no one clear mistake. The loser's worst slip stands in.
    """
    moves = [
        (index + 1, judgement)
        for index, judgement in enumerate(judgements)
        if "XO"[index % 2] != result
    ]
    mistakes = [number for number, judgement in moves if judgement.grade == "mistake"]
    if mistakes:
        return mistakes[-1]
    slips = [(judgement.cost, number) for number, judgement in moves if judgement.cost >= SLIP]
    return max(slips)[1] if slips and result in ("X", "O") else None
