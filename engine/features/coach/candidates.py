"""The few moves that matter on a large board, where marks on them all would hide the game."""

from engine.app.board.values import signed
from engine.rules.notation import cell_name
from engine.text import _, isolated, listed, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.board.values import Value
    from engine.rules.match import Match

_MOST_MARKED = 5
_FAR_BEHIND = 0.6  # the best move's score, for a move that is then no candidate


def candidates(match: "Match", values: "list[Value]") -> "list[Value]":
    """The wins, or else the best moves that are not lost, or else the last blocks."""
    best, holding = values[0], [value for value in values if not value.is_lost]
    if best.is_won:
        few = [v for v in values if v.is_won and (v.plies == 1 or best.plies != 1)]
    elif holding[_MOST_MARKED:]:
        few = [value for value in holding if best.score - value.score < _FAR_BEHIND]
    elif holding:
        few = holding
    else:
        sensible = match.game.sensible_moves(match.position)
        few = [value for value in values if value.equals(best) and value.cell in sensible]
        few = few[:1] if few[_MOST_MARKED:] else few
    return few[:_MOST_MARKED] or [best]


def in_words(match: "Match", values: "list[Value]") -> str:
    """Both the key to their marks, and what is spoken."""
    few, game = candidates(match, values), match.game
    squares = listed([cell_name(game, value.cell) for value in few])
    if few[0].is_won:
        return _("A forced win: {squares}.", squares=squares)
    if few[0].is_lost:
        return _("Every square loses to best play. Try {squares}.", squares=squares)
    scores = [isolated(cell_name(game, v.cell) + "\u00a0" + signed(v.score)) for v in few]
    others = values[len(few) :]
    return paragraph(
        _("Estimates, from −1 to +1: {squares}.", squares=listed(scores)),
        _("Every other square loses.") if others and all(v.is_lost for v in others) else "",
    )
