"""The best move, and why, in words that a child follows. The game itself supplies its tactics."""

from engine.app.board.layout import is_large
from engine.app.board.speech import place_name
from engine.app.board.values import Value, value_of
from engine.app.view import STAR, Note, View
from engine.features.coach.candidates import in_words
from engine.rules.game import Reason, imported, other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.text import N_, _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.rules.game import Game

LOOKING = N_("Looking for the best move…")
_MOST_KEPT = 16

_said: "dict[tuple[object, ...], Reason | None]" = {}  # since every paint asks again


class Advice:
    def __init__(self, cell: int, reason: Reason, text: str, speech: str) -> None:
        self.cell = cell
        self.kind, self.about = reason.kind, reason.about
        self.text = text
        self.speech = speech  # the same, with squares by their rows and columns

    def mark(self, view: View, speech: str) -> None:
        """A star on the move, and a dashed edge on the empty squares that its reason speaks of."""
        view.add_note(self.cell, Note(STAR, speech, {"data-hint": self.kind}))
        view.dash(self.about)


def best_move(
    match: Match, values: "list[Value]", pieces: "dict[str, str]", cell: "int | None" = None
) -> Advice:
    """`values` are best first. A `cell` that is as good can be explained in its place."""
    game, position = match.game, match.position
    # When all is lost, blocking is still the move to teach.
    sensible = game.sensible_moves(position)
    equals = [v for v in values if v.cell in sensible and v.equals(values[0])] or values
    best = equals[0] if cell is None else value_of(values, cell)
    reason = _tactic(match, best) or _from_value(best, values)

    def worded(name: "Callable[[Game, int], str]") -> str:
        squares = [name(game, cell) for cell in reason.about] or [""]
        return _(
            reason.text,
            n=best.plies,
            me=pieces[match.turn],
            they=pieces[other_side(match.turn)],
            board="".join([b.name for b in game.small_boards(position) if best.cell in b.cells]),
            square=squares[0],
            run=listed([name(game, best.cell)] + squares),
            squares=_("{some} or {last}", some=listed(squares[:-1]), last=squares[-1]),
        )

    return Advice(best.cell, reason, worded(cell_name), worded(place_name))


def fault_in(match: Match, played: Value) -> "Reason | None":
    """What a weak move overlooked, if the game has words for it."""
    return _ask("fault", match, played.cell, played.result if played.exact else "")


def _tactic(match: Match, best: Value) -> "Reason | None":
    return _ask("reason", match, best.cell, best.result if best.exact else "", best.plies)


def function_of(game: "Game", name: str) -> "Any":
    """From its module of reasons, or None."""
    return getattr(imported(game.reasons), name, None) if game.reasons else None


def _ask(name: str, match: Match, *arguments: object) -> "Reason | None":
    key, function = (name, match.key, arguments), function_of(match.game, name)
    if key not in _said:
        if len(_said) == _MOST_KEPT:
            _said.clear()
        _said[key] = function(match.game, match.position, *arguments) if function else None
    return _said[key]


def tally(match: Match, values: "list[Value]") -> str:
    """The whole board's values in a sentence, for someone who cannot see them at a glance."""
    if not values:
        return ""
    if is_large(match.game):
        return in_words(match, values)
    results = [value.result for value in values]
    counts = {result: results.count(result) for result in ("win", "draw", "loss")}
    if all(value.exact for value in values):
        return _("Squares: {win} to win, {draw} to draw, {loss} to lose.", **counts)
    return _(
        "Squares, by the search's estimate: {win} to win, {draw} to draw, {loss} to lose.", **counts
    )


def _from_value(best: Value, values: "list[Value]") -> Reason:
    if len(values) == 1:
        return Reason("last", N_("It is the only possible move."))
    if not best.exact:
        return Reason("estimate", N_("It seems to give {me} the best chances."))
    if best.result == "win" and best.plies:
        return Reason("forces", N_("It forces a win in {n}, counting both sides' moves."))
    if best.result == "win":
        return Reason("forces", N_("It lets {me} force a win, whatever {they} does."))
    if best.result == "loss" and best.plies and best.equals(values[0]):
        text = N_("{they} can force a win, but this holds out as long as any move.")
        return Reason("delays", text)
    if best.result == "loss":
        return Reason("delays", N_("{they} can force a win. Hope for a slip!"))
    if all(value.exact and value.result == "loss" for value in values if value is not best):
        return Reason("holds", N_("It is the only move that holds the draw."))
    return Reason("holds", N_("It holds the draw: with careful play, {me} cannot lose."))
