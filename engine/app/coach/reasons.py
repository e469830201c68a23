"""The best move, and why, in words that a child follows."""

from engine.app.coach.threats import finishing_cells, fork_threats, forking_cells
from engine.app.coach.values import Value
from engine.app.match import Match
from engine.rules.game import other_side
from engine.rules.grid import Grid
from engine.rules.ultimate import BOARD_NAMES, Ultimate, board_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.rules.game import Position

    # A kind, a sentence in which {me} and {they} stand for the sides, and the cells it is about.
    Found = tuple[str, str, Sequence[int]]


class Reason:
    def __init__(self, cell: int, kind: str, text: str, about: "Sequence[int]") -> None:
        self.cell = cell
        self.kind = kind
        self.text = text
        self.about = about  # other squares that the text speaks of, such as a fork's two threats


def best_move(match: Match, values: "list[Value]", pieces: "dict[str, str]") -> Reason:
    """`values` are best first."""
    game, best = match.game, values[0]
    if isinstance(game, Grid) and not game.misere:
        # When all is lost, blocking is still the move to teach.
        threats = finishing_cells(game, match.position[1], match.position[0])
        best = ([v for v in values if v.cell in threats and v.equals(best)] or [best])[0]

    if isinstance(game, Grid):
        found = (_in_misere if game.misere else _in_a_row)(game, match.position, best)
    else:
        assert isinstance(game, Ultimate)
        found = _in_ultimate(game, match.position, best)
    kind, text, about = found or _from_value(best, values)
    if not best.exact and kind != "blocks":
        text += " This is the search's estimate."
    text = text.format(me=pieces[match.turn], they=pieces[other_side(match.turn)])
    return Reason(best.cell, kind, text, about)


def _in_a_row(game: Grid, position: "Position", best: Value) -> "Found | None":
    mine, theirs = position
    cell, after = best.cell, game.after(position, best.cell)
    if cell in finishing_cells(game, mine, theirs):
        return "wins", "It completes a line and wins now.", ()
    dangers = finishing_cells(game, theirs, mine)
    fork = fork_threats(game, position, cell)
    if cell in dangers:
        others = [danger for danger in dangers if danger != cell]
        if others:
            return (
                "blocks",
                "It blocks one line, but {they} can still win on a dashed square.",
                others,
            )
        if fork:
            return "blocks", "It blocks {they}, and makes a fork: either dashed square wins.", fork
        return "blocks", "It blocks {they}, who could win there next move.", ()
    if fork:
        text = "It makes a fork: two ways to win, dashed here, and {they} can block only one."
        return "forks", text, fork

    threats = finishing_cells(game, after[1], after[0])
    if best.exact and best.result == "win":
        if threats and best.plies == 5:
            text = "{they} has to block on the dashed square, and then {me} can make a fork."
            return "forces", text, threats
        return None
    their_forks = forking_cells(game, (theirs, mine))
    is_lost = best.exact and best.result == "loss"
    if their_forks and not is_lost and not forking_cells(game, after):
        if threats and cell not in their_forks:
            text = "It stops a fork, by keeping {they} busy blocking on the dashed square."
            return "stops-fork", text, threats
        return "stops-fork", "It stops a fork: {they} was about to get two ways to win.", ()
    return None


def _in_misere(game: Grid, position: "Position", best: Value) -> "Found | None":
    after = game.after(position, best.cell)
    if game.outcome(after):
        return "cornered", "Every square left makes a line for {me}, so the game is lost.", ()
    if best.result == "win" and best.plies == 2:
        text = "It leaves {they} only squares that make a line, and a line loses."
        return "traps", text, game.legal_moves(after)
    if best.exact and best.result == "win":
        return "forces", "With careful play, {they} runs out of safe squares first.", ()
    lines = finishing_cells(game, position[0], position[1])
    if lines and not (best.exact and best.result == "loss"):
        start = "It holds the draw, and it" if best.exact else "It"
        return "avoids", start + " makes no line. A dashed square would, and lose.", lines
    return None


def _in_ultimate(game: Ultimate, position: "Position", best: Value) -> "Found | None":
    cell, after = best.cell, game.after(position, best.cell)
    if game.outcome(after) == -1:
        return "wins", "It takes a third board in a row and wins now.", ()
    if best.exact:
        return None
    board = BOARD_NAMES[board_of(cell)]
    if after[3] != position[2]:
        return "takes", f"It wins the {board} board.", ()
    swapped = (position[1], position[0], position[3], position[2]) + position[4:]
    if game.after(swapped, cell)[3] != position[3]:
        return "saves", "It blocks {they}'s line in the " + board + " board.", ()
    # Only worth saying once boards are being won.
    replies = game.legal_moves(after)
    if position[4] and all(game.after(after, reply)[3] == after[2] for reply in replies):
        return "sends", "It sends {they} where no board can be won next move.", ()
    return None


def _from_value(best: Value, values: "list[Value]") -> "Found":
    if len(values) == 1:
        return "last", "It is the only move left.", ()
    if not best.exact:
        return "estimate", "It seems to give {me} the best chances.", ()
    if best.result == "win":
        within = (
            f" It takes {best.plies} moves at most, counting both sides'." if best.plies else ""
        )
        return "forces", "It lets {me} force a win, whatever {they} does." + within, ()
    if best.result == "loss":
        longest = ", but this holds out as long as any move" if best.plies else ""
        return "delays", "{they} can force a win" + longest + ". Hope for a slip!", ()
    if all(value.exact and value.result == "loss" for value in values if value is not best):
        return "holds", "It is the only move that holds the draw.", ()
    return "holds", "It holds the draw: with careful play, {me} cannot lose.", ()
