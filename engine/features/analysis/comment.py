"""What the coach says of a move, and of a whole game. An estimate is called one, once."""

from engine.app.board.speech import place_name
from engine.app.view import STAR
from engine.features.analysis.judgement import wins_at_once
from engine.features.coach import best_move, fault_in
from engine.rules.game import other_side
from engine.rules.notation import cell_name
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.analysis.judgement import Judgement
    from engine.features.analysis.report import Report
    from engine.rules.match import Match

_CHANGES = {
    ("win", "draw"): N_("{move} turned a win into a draw."),
    ("win", "loss"): N_("{move} turned a win into a loss."),
    ("draw", "loss"): N_("{move} turned a draw into a loss."),
}
_FAR = 0.34  # a move that falls this far and is not weak was made by a side that is winning
_ESTIMATES = {
    "best": N_("{move} was the search's own choice."),
    "good": N_("{move} was close to the search's choice."),
    "slip": N_("{move} looks like a slip."),
    "mistake": N_("{move} looks like a mistake."),
}


def comment_on(
    before: "Match",
    judgement: "Judgement",
    pieces: "dict[str, str]",
    aloud: bool = False,
    has_star: bool = False,
) -> str:
    """Aloud, the move has been described already, and squares go by their rows and columns."""
    # Translators: it stands for {move} at the start of sentences such as "{move} held the draw."
    move = _("That move") if aloud else cell_name(before.game, judgement.played.cell)
    verdict = _(_verdict(judgement), move=move, they=pieces[other_side(before.turn)])
    if not judgement.is_weak:
        return verdict
    better = best_move(before, judgement.values, pieces)
    name, fault = place_name if aloud else cell_name, fault_in(before, judgement.played)
    if fault:
        at = name(before.game, fault.about[0]) if fault.about else ""
        verdict = _(fault.text, move=move, square=at)
    square = (STAR + "\u00a0" if has_star else "") + name(before.game, better.cell)
    if wins_at_once(judgement.best):
        return paragraph(verdict, _("{square} would have won at once.", square=square))
    instead = N_("Better was {square}.") if judgement.exact else N_("The search prefers {square}.")
    is_plain = better.kind == "estimate" or (fault and better.kind == "stops")
    reason = "" if is_plain else better.speech if aloud else better.text
    return paragraph(verdict, _(instead, square=square), reason)


def _verdict(judgement: "Judgement") -> str:
    """Untranslated."""
    best, played = judgement.best, judgement.played
    if wins_at_once(played):
        return N_("{move} won the game.")
    if len(judgement.values) == 1:
        return N_("{move} was the only possible move.")
    if not judgement.exact and played.is_lost:
        return N_("{move} leaves {they} a forced win.")
    if not (judgement.exact or judgement.is_weak) and best.score - played.score >= _FAR:
        return N_("{move} kept a clear lead.")
    if not judgement.exact:
        return _ESTIMATES[judgement.grade]
    if judgement.grade == "mistake":
        return _CHANGES[best.result, played.result]
    if played.result == "loss":
        return N_("{move} could not save the game: it was already lost.")
    if played.result == "draw":
        return N_("{move} held the draw.")
    if best.plies and played.plies and best.plies < played.plies and not judgement.is_weak:
        return N_("{move} kept the win, though there was a quicker one.")
    return N_("{move} kept the win.")


def summary_of(report: "Report", start: "Match", names: "dict[str, str]") -> str:
    """What decided the game, once every move has been judged."""
    judged, point = report.judgements, report.turning_point()
    if point and judged[point].exact:
        return _("Move {n} changed the result.", n=point)
    if point:
        return _("Move {n} probably changed the result.", n=point)
    first = judged.get(len(start.moves) + 1)
    is_whole = len(judged) == max(list(judged) + [0]) - len(start.moves)
    is_clean = not report.graded("mistake") and all(each.exact for each in judged.values())
    if not (first and is_whole and is_clean):
        return _("The search found no one move that changed the result.")
    if first.best.result == "draw":
        return _("No move changed the result: neither side went wrong.")
    piece = names[start.turn if first.best.result == "win" else other_side(start.turn)]
    return _("No move changed the result: {piece} could force a win from the start.", piece=piece)
