"""What stands around the analysis board: the bar, the best line, the graph and the moves."""

from engine.features.analysis.graph import graph_of
from engine.features.coach import Judgement, move_row
from engine.rules.match import side_to_move
from engine.rules.notation import cell_name
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel
    from engine.features.analysis.board import Analysis
    from engine.features.analysis.evaluation import Evaluation

_BEST_MOVES_SHOWN = 9


def panel_of(analysis: "Analysis") -> "Panel":
    match, pieces, first = analysis.match, analysis.pieces(), analysis.start.set_up
    step, last = len(match.moves), len(analysis.line)
    shown = None if analysis.refusal else analysis.evaluation(match.moves)
    along = [analysis.evaluation(moves) for moves in analysis.points()]
    scores = [each.score if each else None for each in along]
    if not shown:
        scores[step - first] = None
    words = (shown.words(pieces) or shown.label(pieces)) if shown else _("No evaluation")
    return dict(
        graph_of(scores, step - first),
        lead=(1 + shown.score) / 2 if shown else 0.5,
        label=shown.label(pieces) if shown else "…",
        words=words,
        search=_state_of_search(analysis, shown),
        best=_best_line(shown) if shown else [],
        has_best=bool(shown and shown.values),
        has_failed=analysis.has_failed,
        first=first,
        last=last,
        step=step,
        step_words=paragraph(_("After move {n} of {total}.", n=step, total=last), words),
        has_moves=last > first,
        has_no_moves=last == first,
        lines=_lines(analysis),
        can_clear=last > 0,
        can_promote=bool(analysis.branch),
        can_set_up=match.game.can_be_set_up,
        is_at_start=step == first,
        is_at_end=step == last,
        is_over=bool(match.result),
    )


def _state_of_search(analysis: "Analysis", shown: "Evaluation | None") -> str:
    if not shown:
        return analysis.refusal or _("Searching…") * (not analysis.has_failed)
    if shown.is_proven or not shown.depth:
        return ""
    if shown.can_deepen and not analysis.has_failed:
        return _("An estimate at depth {n}, and going deeper…", n=shown.depth)
    return _("An estimate at depth {n}.", n=shown.depth)


def _best_line(evaluation: "Evaluation") -> "list[Panel]":
    match = evaluation.match
    return [
        {
            "count": index + 1,
            "text": cell_name(match.game, cell),
            "side": side_to_move(len(match.moves) + index),
        }
        for index, cell in enumerate(evaluation.line()[:_BEST_MOVES_SHOWN])
    ]


def _lines(analysis: "Analysis") -> "list[Panel]":
    """A row for each line, from where it branches, indented under the one that it leaves."""
    variations, pieces, rows = analysis.variations, analysis.pieces(), []
    starts: "list[int]" = []  # of the variations that the next may lie within
    for branch, line in enumerate(variations.lines):
        start = max(variations.start_of(branch), analysis.start.set_up)
        starts = [each for each in starts if each < start] + [start] * bool(branch)
        whole, moves = analysis.match_at(line), []
        for number in range(start + 1, len(line) + 1):
            before = analysis.evaluation(line[: number - 1])
            judgement = Judgement(before.values, line[number - 1]) if before else None
            row = move_row(whole, number, judgement, line[:number] == analysis.match.moves, pieces)
            # A move that the line on show shares is stepped to without leaving that line.
            is_shared = line[:number] == analysis.line[:number]
            moves.append(dict(row, number=number if is_shared else f"{branch}.{number}"))
        label = _("Variation {n}", n=branch) if branch else _("Main line")
        rows.append({"label": label, "indent": len(starts), "moves": moves})
    return rows
