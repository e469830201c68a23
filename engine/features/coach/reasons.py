"""The best move, and why, in words that a child follows. The game itself supplies its tactics."""

from engine.app.values import Value
from engine.app.view import STAR, Note, View
from engine.rules.game import Reason, other_side
from engine.rules.match import Match
from engine.text import N_, _, ngettext, paragraph


class Advice:
    def __init__(self, cell: int, reason: Reason, text: str) -> None:
        self.cell = cell
        self.kind, self.about = reason.kind, reason.about
        self.text = text

    def mark(self, view: View, speech: str) -> None:
        """A star on the move, and a dashed edge on the squares that its reason speaks of."""
        view.add_note(self.cell, Note(STAR, speech, {"data-hint": self.kind}))
        for cell in self.about:
            view.add_note(cell, Note("", _("dashed"), {"data-about": ""}))


def best_move(match: Match, values: "list[Value]", pieces: "dict[str, str]") -> Advice:
    """`values` are best first."""
    game, position = match.game, match.position
    # When all is lost, blocking is still the move to teach.
    sensible = game.sensible_moves(position)
    best = ([v for v in values if v.cell in sensible and v.equals(values[0])] or values)[0]
    tactic = game.reason(position, best.cell, best.result * best.exact, best.plies)
    reason = tactic or _from_value(best, values)
    board = "".join([b.name for b in game.small_boards(position) if best.cell in b.cells])
    text = _(reason.text, me=pieces[match.turn], they=pieces[other_side(match.turn)], board=board)
    if reason.kind == "forces" and best.plies and not tactic:
        length = ngettext(
            "It takes {count} move at most.",
            "It takes {count} moves at most, counting both sides'.",
            best.plies,
        )
        text = paragraph(text, length)
    if not best.exact and reason.kind != "blocks":
        text = paragraph(text, _("This is the search's estimate."))
    return Advice(best.cell, reason, text)


def tally(values: "list[Value]") -> str:
    """The whole board's values in a sentence, for someone who cannot see them at a glance."""
    results = [value.result for value in values]
    counts = {result: results.count(result) for result in ("win", "draw", "loss")}
    if all(value.exact for value in values):
        return _("Squares: {win} to win, {draw} to draw, {loss} to lose.", **counts) * bool(values)
    return _(
        "Squares, by the search's estimate: {win} to win, {draw} to draw, {loss} to lose.", **counts
    )


def _from_value(best: Value, values: "list[Value]") -> Reason:
    if len(values) == 1:
        return Reason("last", N_("It is the only move left."))
    if not best.exact:
        return Reason("estimate", N_("It seems to give {me} the best chances."))
    if best.result == "win":
        return Reason("forces", N_("It lets {me} force a win, whatever {they} does."))
    if best.result == "loss" and best.plies:
        text = N_(
            "{they} can force a win, but this holds out as long as any move. Hope for a slip!"
        )
        return Reason("delays", text)
    if best.result == "loss":
        return Reason("delays", N_("{they} can force a win. Hope for a slip!"))
    if all(value.exact and value.result == "loss" for value in values if value is not best):
        return Reason("holds", N_("It is the only move that holds the draw."))
    return Reason("holds", N_("It holds the draw: with careful play, {me} cannot lose."))
