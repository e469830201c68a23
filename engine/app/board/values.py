"""What each move is worth to the mover, and how a square shows it."""

from engine.app.view import Note
from engine.players.perfect import WIN, move_values
from engine.rules.match import Match
from engine.text import N_, _, ngettext, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.messages import SearchRequest

RANKS = {"loss": -1, "draw": 0, "win": 1}
# The shapes for a proof and an estimate, the word and its letter, and what is spoken.
_LOOKS = {
    # Translators: W, D and L stand for win, draw and loss in a tiny square, so one character each
    "win": ("▲", "△", N_("Win"), N_("W"), N_("win")),
    "draw": ("◆", "◇", N_("Draw"), N_("D"), N_("draw")),
    "loss": ("▼", "▽", N_("Loss"), N_("L"), N_("loss")),
}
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

    @property
    def is_won(self) -> bool:
        return self.exact and self.result == "win"

    @property
    def is_lost(self) -> bool:
        return self.exact and self.result == "loss"

    def equals(self, other: "Value") -> bool:
        return (self.score, self.plies) == (other.score, other.plies)

    def words(self) -> str:
        result = _(_LOOKS[self.result][4])
        if not self.exact:
            return _("estimated {result}, score {score}", result=result, score=signed(self.score))
        if not self.plies:
            return result
        return ngettext(
            "{result} in {count} move", "{result} in {count} moves", self.plies, result=result
        )

    def note(self, roomy: bool, tiny: bool = False) -> Note:
        """Squares that are not `roomy` get a letter in place of a word, and `tiny` ones a line of
        three characters at most."""
        shape, hollow_shape, word, letter = _LOOKS[self.result][:4]
        attributes = {"data-value": self.result}
        if not self.exact:
            attributes["data-estimate"] = ""
            guess = " " + _("{result}?", result=_(word)) if roomy else ""
            text = hollow_shape + guess + "\n" + _shortened(signed(self.score))
            if tiny:
                score = min(max(self.score, -0.9), 0.9)  # or it would round to a proof
                text = _shortened(number(score, 1, is_signed=True)) if abs(score) > 0.05 else "0"
        elif tiny:
            text = shape + str(self.plies or "")
        elif roomy:
            text = shape + " " + _(word) + ("\n" + _("in {n}", n=self.plies) if self.plies else "")
        else:
            text = shape + "\n" + _(letter) + str(self.plies or "")
        return Note(text, self.words(), attributes)


def signed(score: float) -> str:
    return number(score, 2, is_signed=True) if abs(score) >= 0.005 else "0"


def _shortened(score: str) -> str:
    return score.replace("0.", ".").replace("0,", ",")


def solved_values(match: Match) -> "list[Value]":
    """Every legal move of a small game, best first. Of equals, the one on more lines leads."""
    scores, values = move_values(match.game, match.position), []
    to_a_draw = None if match.game.move_limit else len(scores)  # it takes every square
    for cell in sorted(scores, key=lambda cell: (-scores[cell], -_LINES_THROUGH[cell], cell)):
        score = scores[cell]
        result = "win" if score > 0 else "loss" if score < 0 else "draw"
        plies = WIN - abs(score) if score else to_a_draw
        values.append(Value(cell, result, True, plies, RANKS[result]))
    return values


def request_for(match: Match, seconds: float) -> "SearchRequest":
    return {"game": match.game.key, "moves": list(match.moves), "seconds": seconds, "seed": 0}


def value_of(values: "list[Value]", cell: int) -> Value:
    return [value for value in values if value.cell == cell][0]


def has_value(values: "list[Value]", cell: int) -> bool:
    """On a large board, only the best moves' are kept."""
    return cell in [value.cell for value in values]
