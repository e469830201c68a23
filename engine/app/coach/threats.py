"""Threats and forks on a square board, read from its lines."""

from engine.rules.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position


def finishing_cells(game: Grid, mine: int, theirs: int) -> "list[int]":
    """The empty cells that would complete a line of `mine`."""
    found = 0
    for mask in game.line_masks:
        missing = mask & ~mine
        if not (mask & theirs or missing & (missing - 1)):
            found |= missing
    return [cell for cell in range(game.size * game.size) if found >> cell & 1] if found else []


def fork_threats(game: Grid, position: "Position", cell: int) -> "list[int]":
    """The two or more ways to win that `cell` gives the mover, if the opponent has none."""
    mine, theirs = position[0] | 1 << cell, position[1]
    threats = finishing_cells(game, mine, theirs)
    return threats if len(threats) > 1 and not finishing_cells(game, theirs, mine) else []


def forking_cells(game: Grid, position: "Position") -> "list[int]":
    return [cell for cell in game.legal_moves(position) if fork_threats(game, position, cell)]
