"""What a wrong answer runs into: the reply that refutes it, and why, in words."""

from engine.app.board.values import solved_values, value_of
from engine.features.coach import best_move
from engine.features.puzzles.puzzle import Puzzle
from engine.rules.game import DRAW, other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name, format_moves, parse_cell
from engine.rules.threats import threats_in
from engine.text import N_, _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.rules.game import Game
    from engine.rules.threats import Threat

STILL_WINS = "+"


class Refutation:
    """`match` has the wrong move, and the reply to it unless that move ended the game."""

    def __init__(self, puzzle: Puzzle, before: Match, cell: int, turns_left: int) -> None:
        self.cell, self._before, self._turns_left = cell, before, turns_left
        self.match = tried = before.played(cell)
        self.threats: "Sequence[int]" = ()
        self._kind, self._still_wins = "", False
        self._blocked: "Threat | None" = None
        self._made: "Threat | None" = None
        if not tried.result and tried.game.is_small:
            advice = best_move(tried, solved_values(tried), {"X": "", "O": ""})
            self.match, self._kind = tried.played(advice.cell), advice.kind
            self.threats = advice.about if advice.kind in ("forks", "blocks") else ()
        elif not tried.result:
            reply, self._still_wins = stored_reply(puzzle, before, cell)
            self.match = tried.played(reply)
            self._find_threats(tried, reply)

    def _find_threats(self, tried: Match, reply: int) -> None:
        """The one that the reply blocks, or else the one that it makes."""
        game, they = tried.game, tried.turn
        blocked = [
            t for t in threats_in(game, tried.position) if t.side != they and reply in t.squares
        ]
        made = [
            t for t in threats_in(game, self.match.position) if t.side == they and reply in t.marks
        ]
        if blocked:
            self._blocked = blocked[0]
        elif made:
            self._made, self.threats = made[0], made[0].squares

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
        made, blocked = self._made, self._blocked
        if blocked and self.cell in blocked.marks:
            text = N_("That is {threat}, but {they} blocks it at {square}.")
            played = _(text, threat=_(blocked.name), **reply)
        elif blocked:
            played = _("Then {they} has time to block at {square}.", **reply)
        elif made:
            played = _(
                "Then {they} plays {square}, and that is {threat}.", threat=_(made.name), **reply
            )
        else:
            played = _("Then {they} plays {square}.", **reply)
        return paragraph(played, self._consequence())

    def _consequence(self) -> str:
        is_small = self.match.game.is_small
        result = value_of(solved_values(self._before), self.cell).result if is_small else ""
        if result == "win" or self._still_wins:
            return _("You can still win, but there was a quicker way.")
        if result == "draw":
            return _("Now it is only a draw.")
        if is_small:
            return _("That is a fork.") if self._kind == "forks" else _("Now they can force a win.")
        if self._turns_left == 1:
            return _("Your moves are used up.")
        return ngettext(
            "Now your one move left cannot win.",
            "Now your {count} moves left cannot force a win.",
            self._turns_left - 1,
        )


def stored_reply(puzzle: Puzzle, before: Match, cell: int) -> "tuple[int, bool]":
    """And whether the solver can still win after it, more slowly."""
    game, made = before.game, before.moves[len(puzzle.start().moves) :]
    usual, *others = puzzle.replies()[format_moves(game, made, " ")].split()
    prefix = cell_name(game, cell) + ":"
    reply = ([pair[len(prefix) :] for pair in others if pair.startswith(prefix)] + [usual])[0]
    return parse_cell(game, reply.rstrip(STILL_WINS)), reply.endswith(STILL_WINS)
