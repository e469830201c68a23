"""The game tree of a 3×3 position, a level at a time, scored from X's side as in the textbooks."""

from engine.app.coach.counting import Count
from engine.app.coach.values import Value, solved_values
from engine.app.match import Match
from engine.rules.game import DRAW, other_side
from engine.rules.notation import cell_name

_SCORES = {"X": "+1", DRAW: "0", "O": "−1"}


class Branch:
    def __init__(self, parent: Match, value: Value, best: Value, pieces: "dict[str, str]") -> None:
        mover = parent.turn
        self.match = parent.played(value.cell)
        self.result = {"win": mover, "draw": DRAW, "loss": other_side(mover)}[value.result]
        self.score = _SCORES[self.result]
        self.is_best = value.equals(best)
        outcome = "draw" if self.result == DRAW else pieces[self.result] + " wins"
        if self.result != DRAW and value.plies != 1:
            outcome += f" in {value.plies}"
        move = f"{pieces[mover]} {cell_name(parent.game, value.cell)}"
        self.text = f"{move}: {outcome}" + (", best" if self.is_best else "")


def branches(match: Match, pieces: "dict[str, str]") -> "list[Branch]":
    """Best first."""
    values = solved_values(match)
    return [Branch(match, value, values[0], pieces) for value in values]


def tree_key(match: Match, pieces: "dict[str, str]") -> str:
    if match.result:
        return "The game is over, so the tree has no more branches."
    x, o = pieces["X"], pieces["O"]
    return (
        f"+1 means that {x} wins, 0 a draw and −1 that {o} wins. {x} picks the highest score and "
        f"{o} the lowest: that is minimax. Open a move to see the answers to it."
    )


def comparison(plain: Count, pruned: Count) -> str:
    skipped = plain.visited - pruned.visited
    if not skipped:
        return "Here there is nothing for alpha-beta to skip."
    return (
        f"Alpha-beta finds the same answer and skips {skipped * 100 // plain.visited}% of the "
        "work: once a move is shown to be no better than one it has, it looks no further there."
    )
