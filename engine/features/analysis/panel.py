"""What stands around the board: the scorecard with its graph, the comment, and the moves."""

from engine.features.analysis.graph import graph_of
from engine.features.analysis.variations import shared
from engine.features.coach import has_tree
from engine.rules.match import side_to_move
from engine.rules.notation import cell_name
from engine.text import N_, _, listed, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.analysis import panels
    from engine.features.analysis.board import Analysis
    from engine.features.analysis.report import Report
    from engine.features.coach.evaluation import Evaluation

_BEST_MOVES_SHOWN = 9
_MOVES_NAMED = 3  # of a variation
_GRADES = {
    "mistake": (" ??", N_("{move} by {piece}, mistake")),
    "slip": (" ?", N_("{move} by {piece}, slip")),
}


def scorecard_of(analysis: "Analysis") -> "panels.Scorecard":
    """What is said of the main line as a whole."""
    report, main, own = analysis.report, analysis.main, analysis.side
    labels, pieces = analysis.players.labels(), analysis.pieces()
    has_mistakes = report.is_complete and bool(report.graded("mistake", own))
    if report.is_complete:
        is_clean = not has_mistakes and (analysis.is_game or main[-1].result)
        note = (_("You made no mistakes") if own else _("No mistakes")) if is_clean else ""
    elif analysis.evaluations.has_failed:
        note = ""
    else:
        note = _("Analysing: {n} of {total}", n=len(report.judgements), total=len(main) - 1)
    return {
        "sides": [_side(report, side, labels.get(side, ""), pieces[side]) for side in "XO"],
        "graph": graph_of(report, len(main[0].moves), len(main[-1].moves)),
        "note": "" if analysis.branch else note,
        "offers_mistakes": has_mistakes and not analysis.branch,
        "offer_style": "primary" if analysis.is_game else "",
        "way_back": _way_back(analysis),
    }


def _way_back(analysis: "Analysis") -> str:
    if not analysis.branch:
        return ""
    return _("Back to the game") if analysis.is_game else _("Back to the main line")


def _side(report: "Report", side: str, label: str, piece: str) -> "panels.Side":
    accuracy = report.accuracy(side) if report.is_complete else None
    mistakes, slips = len(report.graded("mistake", side)), len(report.graded("slip", side))
    counts = [
        ("mistake", mistakes, ngettext("{count} mistake", "{count} mistakes", mistakes)),
        ("slip", slips, ngettext("{count} slip", "{count} slips", slips)),
    ]
    if accuracy is not None:
        figure, words = _("{n}%", n=accuracy), _("{n}% accuracy", n=accuracy)
    elif report.is_complete:
        figure, words = "–", _("nothing to lose")
    else:
        figure, words = "…", _("Searching…")
    name = f"{label} ({piece})" if label else piece
    return {
        "side": side,
        "name": label,
        "accuracy": figure,
        "speech": listed([name, words] + [each[2] for each in counts]),
        "counts": [
            {"value": f"{side} {grade}", "grade": grade, "text": text, "is_none": not count}
            for grade, count, text in counts
        ],
    }


def panel_of(analysis: "Analysis") -> "panels.Analysis":
    cursor, match, pieces = analysis.cursor, analysis.match, analysis.pieces()
    shown = None if analysis.advice_refusal() else analysis.evaluations.of(match)
    words = (shown.words(pieces) or shown.label(pieces)) if shown else _("No evaluation")
    step, last = analysis.main_step, len(analysis.main[-1].moves)
    is_played = analysis.is_game and analysis.is_on_main_line
    how = _("Move for both sides. Step back and play something else to start a variation.")
    return {
        "comment": analysis.comment() or ("" if analysis.is_game else how),
        "moves": _moves(analysis),
        "lines": _lines(analysis),
        "first": cursor.first,
        "last": last,
        "step": step,
        "place": (step - cursor.first) / max(last - cursor.first, 1),
        "is_aside": not analysis.is_on_main_line,
        "step_words": paragraph(
            _("After move {n} of {total}.", n=step, total=last),
            analysis.comment(aloud=True) if analysis.is_on_main_line else "",
        ),
        "lead": (1 + shown.score) / 2 if shown else 0.5,
        "label": shown.label(pieces) if shown else "…",
        "words": words,
        "search": analysis.search_state(),
        "best": _best_line(shown) if shown else [],
        "has_best": bool(shown and shown.values),
        "is_at_start": cursor.is_at_start,
        "is_at_end": cursor.is_at_end,
        "is_over": analysis.is_over,
        "can_watch": has_tree(match.game) and not match.result,
        "can_set_up": match.game.can_be_set_up,
        "can_promote": bool(analysis.branch) and not analysis.is_game,
        "can_delete": not (is_played or cursor.is_at_start),
        "can_clear": cursor.last > 0 and not analysis.is_game,
    }


def _best_line(evaluation: "Evaluation") -> "list[panels.BestMove]":
    match = evaluation.match
    return [
        {
            "count": index + 1,
            "text": cell_name(match.game, cell),
            "side": side_to_move(len(match.moves) + index),
        }
        for index, cell in enumerate(evaluation.line()[:_BEST_MOVES_SHOWN])
    ]


def _moves(analysis: "Analysis") -> "list[panels.Move]":
    """Of the line on show."""
    cursor, judgements, names = analysis.cursor, analysis.line_report.judgements, analysis.names()
    game, moves = cursor.line.game, cursor.line.moves
    on_main, stop = shared(moves, analysis.main[-1].moves), max(cursor.step, cursor.first + 1)
    # A long game has many rows, and an event changes few of them.
    made: "dict[tuple[object, ...], panels.Move]" = analysis.move_rows.get((names,), dict)
    rows = []
    for number in range(cursor.first + 1, cursor.last + 1):
        cell, grade = moves[number - 1], judgements[number].grade if number in judgements else ""
        key = (number, cell, grade, number > on_main, number == cursor.step, number == stop)
        if key not in made:
            sign, speech = _GRADES.get(grade, ("", N_("{move} by {piece}")))
            move, side = f"{number}. {cell_name(game, cell)}", side_to_move(number - 1)
            made[key] = {
                "number": number,
                "text": move + sign,
                "speech": _(speech, move=move, piece=names[side]),
                "grade": grade,
                "side": side,
                "is_aside": number > on_main,
                "current": "step" if number == cursor.step else None,
                "tab_index": 0 if number == stop else -1,  # one stop
            }
        rows.append(made[key])
    return rows


def _lines(analysis: "Analysis") -> "list[panels.Line]":
    """Each variation by its first moves."""
    variations, game = analysis.variations, analysis.match.game
    rows: "list[panels.Line]" = []
    for branch in range(1, len(variations.lines)):
        start = variations.start_of(branch)
        moves = variations.lines[branch][start:]
        names = [cell_name(game, cell) for cell in moves[:_MOVES_NAMED]]
        text = f"{start + 1}. " + " ".join(names + (["…"] if moves[_MOVES_NAMED:] else []))
        rows.append({"branch": branch, "text": text, "is_shown": branch == analysis.branch})
    return rows
