"""A move as a button in a list, with its grade."""

from engine.rules.match import Match, side_to_move
from engine.rules.notation import cell_name
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel
    from engine.features.coach.judgement import Judgement

_GRADES = {
    "mistake": (" ??", N_("{move} by {piece}, mistake")),
    "slip": (" ?", N_("{move} by {piece}, slip")),
}


def move_row(
    match: Match,
    number: int,
    judgement: "Judgement | None",
    is_current: bool,
    names: "dict[str, str]",
) -> "Panel":
    grade, side = judgement.grade if judgement else "", side_to_move(number - 1)
    sign, speech = _GRADES.get(grade, ("", N_("{move} by {piece}")))
    move = f"{number}. {cell_name(match.game, match.moves[number - 1])}"
    return {
        "number": number,
        "text": move + sign,
        "speech": _(speech, move=move, piece=names[side]),
        "grade": grade,
        "side": side,
        "current": "step" if is_current else None,
        "tab_index": 0 if is_current else -1,  # the list is one stop for the Tab key
    }
