"""What a position is worth, and the best play from it."""

from engine.app.board.values import Value, signed, solved_values
from engine.app.view import Memo
from engine.rules.game import DRAW
from engine.rules.match import Match
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.messages import Study

_ENDLESS_LINE = 17  # moves to show of a draw whose end is not in sight
_LEVEL = 0.1


class Evaluation:
    """`score` is from X's side, from -1 to 1. A finished game has no values."""

    def __init__(self, match: Match, values: "list[Value]", study: "Study | None" = None) -> None:
        self.match, self.values = match, values
        self.depth, self._line = (study["depth"], study["line"]) if study else (0, [])
        self.searches = 0  # that the position has had
        self.verdict = Memo()  # on the move that was made here, which each report asks for
        self.is_exact = all(value.exact for value in values)
        self.is_proven = self.is_exact or values[0].is_won
        if values:
            self.score = values[0].score * (1 if match.turn == "X" else -1)
        else:
            self.score = {"X": 1, "O": -1}.get(match.result or "", 0)

    def line(self) -> "list[int]":
        if self.match.game.is_small and not self._line:
            match, length = self.match, (self.values and self.values[0].plies) or _ENDLESS_LINE
            while not match.result and len(self._line) < length:
                self._line.append(solved_values(match)[0].cell)
                match = match.played(self._line[-1])
        return self._line

    def label(self, pieces: "dict[str, str]") -> str:
        """Short enough for the bar."""
        if not self.is_proven:
            lead = signed(abs(self.score))
            return lead if lead == "0" else pieces[self._leader] + " " + lead
        if not self.score:
            return _("Draw")
        piece = pieces[self._leader]
        if self.match.result:
            return _("{piece} wins", piece=piece)
        if self.values[0].plies:
            return _("{piece} wins in {n}", piece=piece, n=self.values[0].plies)
        return _("{piece} can force a win", piece=piece)

    def words(self, pieces: "dict[str, str]") -> str:
        piece, score = pieces.get(self._leader, ""), signed(abs(self.score))
        if not self.is_proven and abs(self.score) < _LEVEL:
            return _("The search calls it about level: {score}.", score=score)
        if not self.is_proven:
            return _("The search favours {piece}: {score}.", piece=piece, score=score)
        if not self.values:
            return ""
        if not self.score:
            return _("With best play it is a draw.")
        if not self.values[0].plies:
            return _("With best play {piece} wins.", piece=piece)
        return ngettext(
            "With best play {piece} wins in {count} move.",
            "With best play {piece} wins in {count} moves.",
            self.values[0].plies,
            piece=piece,
        )

    @property
    def _leader(self) -> str:
        return DRAW if not self.score else "X" if self.score > 0 else "O"
