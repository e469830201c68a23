"""Threats and forks on a square board, as the reasons that the coach gives for a move."""

from engine.rules.game import Reason
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position
    from engine.rules.grid import Grid


def finishing_cells(game: "Grid", mine: int, theirs: int) -> "list[int]":
    """The empty cells that would complete a line of `mine`."""
    found = 0
    for mask in game.line_masks:
        missing = mask & ~mine
        if not (mask & theirs or missing & (missing - 1)):
            found |= missing
    return [cell for cell in range(game.size * game.size) if found >> cell & 1] if found else []


def fork_threats(game: "Grid", position: "Position", cell: int) -> "list[int]":
    """The two or more ways to win that `cell` gives the mover, if the opponent has none."""
    mine, theirs = position[0] | 1 << cell, position[1]
    threats = finishing_cells(game, mine, theirs)
    return threats if len(threats) > 1 and not finishing_cells(game, theirs, mine) else []


def forking_cells(game: "Grid", position: "Position") -> "list[int]":
    return [cell for cell in game.legal_moves(position) if fork_threats(game, position, cell)]


def reason(
    game: "Grid", position: "Position", cell: int, proven: str, plies: "int | None"
) -> "Reason | None":
    return (_in_misere if game.misere else _in_a_row)(game, position, cell, proven, plies)


def _in_a_row(
    game: "Grid", position: "Position", cell: int, proven: str, plies: "int | None"
) -> "Reason | None":
    mine, theirs = position
    after = game.after(position, cell)
    if cell in finishing_cells(game, mine, theirs):
        return Reason("wins", N_("It completes a line and wins now."))
    if game.outcome(after) == 0:
        return None  # there is no next move
    dangers = finishing_cells(game, theirs, mine)
    fork = fork_threats(game, position, cell)
    if cell in dangers:
        others = [danger for danger in dangers if danger != cell]
        if others:
            text = N_("It blocks one line, but {they} can still win at {square}.")
        elif fork:
            text = N_("It blocks {they}, and makes a fork: {me} can win at {squares}.")
        else:
            text = N_("It blocks {they}, who could win there next move.")
        return Reason("blocks", text, others or fork)
    if fork:
        text = N_("It makes a fork: {me} can win at {squares}.")
        return Reason("forks", text, fork)
    threats = finishing_cells(game, after[1], after[0])
    if proven == "win":
        text = N_("{they} has to block at {square}, and then {me} can make a fork.")
        return Reason("forces", text, threats) if threats and plies == 5 else None
    their_forks = forking_cells(game, (theirs, mine))
    if not their_forks or proven == "loss" or forking_cells(game, after):
        return None
    if threats and cell not in their_forks:
        text = N_("It holds off a fork: {they} has to block at {square}.")
        return Reason("stops-fork", text, threats)
    return Reason("stops-fork", N_("It stops a fork: {they} was about to get two ways to win."))


def _in_misere(
    game: "Grid", position: "Position", cell: int, proven: str, plies: "int | None"
) -> "Reason | None":
    after = game.after(position, cell)
    if game.outcome(after):
        text = N_("Every square left makes a line for {me}, so the game is lost.")
        return Reason("cornered", text)
    if proven == "win" and plies == 2:
        text = N_("It leaves {they} only squares that make a line, and a line loses.")
        return Reason("traps", text, game.legal_moves(after))
    if proven == "win":
        return Reason("forces", N_("With careful play, {they} runs out of safe squares first."))
    lines = finishing_cells(game, position[0], position[1])
    if not lines or proven == "loss":
        return None
    if proven:
        text = N_("It holds the draw. Playing {square} would make a line, and lose.")
    else:
        text = N_("It makes no line. Playing {square} would, and lose.")
    return Reason("avoids", text, lines)
