"""What a bot is asked in Gomoku. Random games there look nothing like real ones, and trying every
reply to every move takes too long, so this goes by fours and threes."""

from typing import TYPE_CHECKING

from engine.bots.playouts.grid import lines_through
from engine.chance import Chance
from engine.rules.game import Game
from engine.rules.gomoku import fives
from engine.rules.gomoku_threats import windows

if TYPE_CHECKING:
    from engine.rules.game import Position

_NOTICED = 10  # squares that a casual player compares
_WORTH = (1, 4, 16, 64, 256)  # of a window that one side alone is in, by its marks


def casual_move(game: Game, position: "Position", chance: Chance) -> int:
    """It sees every four, builds and blocks rows, and often overlooks a three. It has no network,
    so that retraining that changes no question."""
    mine, theirs = position

    def appeal(cell: int) -> int:
        return sum(
            _WORTH[(window & (mine | theirs)).bit_count()]
            for window in lines_through(game.size, game.line)[cell]
            if not (window & mine and window & theirs)
        )

    if urgent := fives(mine, theirs) or fives(theirs, mine):
        return chance.choice(urgent)
    near = game.natural_moves(position)
    return max([chance.choice(near) for _ in range(_NOTICED)], key=appeal)


def right_moves(game: Game, position: "Position") -> dict[str, list[int]]:
    """By the one check that applies, if any does."""
    mine, theirs = position
    if wins := fives(mine, theirs):
        cells = game.legal_moves(position) if len(wins) > 1 else _fours(mine, theirs)
        later = [c for c in cells if c not in wins and _wins_next(mine | 1 << c, theirs)]
        return {"wins": wins + later}

    def is_safe(cell: int) -> bool:
        return not _can_win_in_three(theirs, mine | 1 << cell)

    if blocks := fives(theirs, mine):
        return {"blocks": blocks} if len(blocks) == 1 and is_safe(blocks[0]) else {}
    if _can_win_in_three(mine, theirs) or not _can_win_in_three(theirs, mine):
        return {}
    # A four of its own passes too. But that may only put off the loss, so a block must exist.
    fours = _fours(mine, theirs)
    blocks = [cell for cell in _fours(theirs, mine) if cell not in fours and is_safe(cell)]
    return {"forks": blocks + list(filter(is_safe, fours))} if blocks else {}


def _fours(mine: int, theirs: int) -> list[int]:
    """The squares where `mine` would make one."""
    return sorted({gap for _marks, gaps in windows(mine, theirs, 3) for gap in gaps})


def _wins_next(mine: int, theirs: int) -> bool:
    """Whatever `theirs`, who is to move, does."""
    return len(fives(mine, theirs)) > 1 and not fives(theirs, mine)


def _can_win_in_three(mine: int, theirs: int) -> bool:
    return bool(fives(mine, theirs)) or any(
        _wins_next(mine | 1 << cell, theirs) for cell in _fours(mine, theirs)
    )
