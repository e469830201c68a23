"""What each move is worth to the mover, and how a square shows it."""

from engine.app.match import Match
from engine.app.table import Note
from engine.players.perfect import WIN, move_values
from engine.rules.game import count_bits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RANKS = {"loss": -1, "draw": 0, "win": 1}
_PROVEN_SHAPES = {"win": "▲", "draw": "◆", "loss": "▼"}
_ESTIMATED_SHAPES = {"win": "△", "draw": "◇", "loss": "▽"}
_WORDS = {"win": "Win", "draw": "Draw", "loss": "Loss"}
_VERBS = (("win", "win"), ("draw", "draw"), ("loss", "lose"))
_LINES_THROUGH = (3, 2, 3, 2, 4, 2, 3, 2, 3)


class Value:
    """One move's result with best play.

    `plies` counts both sides' moves to the end, this one included, and is None where unknown.
    `score` runs from -1 to 1, and is all that a value that is not `exact` rests on.
    """

    def __init__(
        self, cell: int, result: str, exact: bool, plies: "int | None", score: float
    ) -> None:
        self.cell = cell
        self.result = result
        self.exact = exact
        self.plies = plies
        self.score = score

    @staticmethod
    def from_verdict(verdict: "dict[str, Any]") -> "Value":
        return Value(*[verdict[name] for name in ("cell", "value", "exact", "plies", "score")])

    def equals(self, other: "Value") -> bool:
        return (self.score, self.plies) == (other.score, other.plies)

    def words(self) -> str:
        if not self.exact:
            return f"estimated {self.result}, score {self._signed_score()}"
        return self.result + (" in " + count_of(self.plies, "move") if self.plies else "")

    def note(self, roomy: bool) -> Note:
        """Ultimate's squares are not `roomy`, and get a letter in place of a word."""
        word = _WORDS[self.result]
        attributes = {"data-value": self.result}
        if self.exact:
            shape, plies = _PROVEN_SHAPES[self.result], str(self.plies or "")
            text = f" {word}" + (plies and "\nin " + plies) if roomy else "\n" + word[0] + plies
        else:
            attributes["data-estimate"] = ""
            shape = _ESTIMATED_SHAPES[self.result]
            text = (f" {word}?" if roomy else "") + "\n" + self._signed_score().replace("0.", ".")
        return Note(shape + text, self.words(), attributes)

    def _signed_score(self) -> str:
        digits = f"{abs(self.score):.2f}"
        return "0" if digits == "0.00" else ("+" if self.score > 0 else "−") + digits


def count_of(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def solved_values(match: Match) -> "list[Value]":
    """Every legal move of a 3×3 game, best first. Of equals, the one on more lines leads."""
    scores = move_values(match.game, match.position)
    empty = 9 - count_bits(match.position[0] | match.position[1])
    values = []
    for cell in sorted(scores, key=lambda cell: (-scores[cell], -_LINES_THROUGH[cell], cell)):
        score = scores[cell]
        result = "win" if score > 0 else "loss" if score < 0 else "draw"
        values.append(
            Value(cell, result, True, WIN - abs(score) if score else empty, RANKS[result])
        )
    return values


def value_of(values: "list[Value]", cell: int) -> Value:
    return [value for value in values if value.cell == cell][0]


def tally(values: "list[Value]") -> str:
    """The whole board's values in a sentence, for someone who cannot see them at a glance."""
    results = [value.result for value in values]
    counts = [f"{results.count(name)} to {verb}" for name, verb in _VERBS if name in results]
    estimated = "" if all(value.exact for value in values) else ", by the search's estimate"
    return "Squares: " + ", ".join(counts) + estimated + "."
