"""What a wrong answer runs into: the reply that refutes it, and why, in words."""

from engine.app.board.values import solved_values, value_of
from engine.features.coach import best_move
from engine.features.puzzles.puzzle import Puzzle
from engine.rules.game import DRAW, other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name, format_moves, parse_cell
from engine.text import _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.rules.game import Game


class Refutation:
    """`match` has the wrong move, and the reply to it unless that move ended the game."""

    def __init__(self, puzzle: Puzzle, before: Match, cell: int, turns_left: int) -> None:
        self.cell, self._before, self._turns_left = cell, before, turns_left
        self.match = tried = before.played(cell)
        self.threats: "Sequence[int]" = ()
        self._kind = ""
        if not tried.result and tried.game.is_small:
            advice = best_move(tried, solved_values(tried), {"X": "", "O": ""})
            self.match, self._kind = tried.played(advice.cell), advice.kind
            self.threats = advice.about if advice.kind in ("forks", "blocks") else ()
        elif not tried.result:
            self.match = tried.played(_stored_reply(puzzle, before, cell))

    def words(self, name: "Callable[[Game, int], str]", pieces: "dict[str, str]") -> str:
        return paragraph(self._missed_win(), self._reply(name, pieces))

    def _missed_win(self) -> str:
        game, before = self.match.game, self._before
        had_win = not game.misere and game.ending_moves(before.position, before.legal_moves())
        return _("You could have won at once.") if had_win else ""

    def _reply(self, name: "Callable[[Game, int], str]", pieces: "dict[str, str]") -> str:
        match, game, me = self.match, self.match.game, self._before.turn
        if len(match.moves) == len(self._before.moves) + 1:
            return (
                _("That only draws.")
                if match.result == DRAW
                else _("That makes a line, and a line loses.")
            )
        reply = {"they": pieces[other_side(me)], "square": name(game, match.moves[-1])}
        if match.result == other_side(me):
            return _("Then {they} wins at {square}.", **reply)
        return paragraph(_("Then {they} plays {square}.", **reply), self._consequence())

    def _consequence(self) -> str:
        if self.match.game.is_small:
            result = value_of(solved_values(self._before), self.cell).result
            if result == "win":
                return _("You can still win, but there was a quicker way.")
            if result == "draw":
                return _("Now it is only a draw.")
            return _("That is a fork.") if self._kind == "forks" else _("Now they can force a win.")
        if self._turns_left == 1:
            return _("Your moves are used up.")
        return ngettext(
            "Now your one move left cannot win.",
            "Now your {count} moves left cannot force a win.",
            self._turns_left - 1,
        )


def _stored_reply(puzzle: Puzzle, before: Match, cell: int) -> int:
    game, made = before.game, before.moves[len(puzzle.start().moves) :]
    usual, *others = puzzle.replies()[format_moves(game, made, " ")].split()
    special = [pair[3:] for pair in others if pair[:2] == cell_name(game, cell)]
    return parse_cell(game, (special + [usual])[0])
