"""Random games of Vanishing."""

from typing import TYPE_CHECKING

from engine.bots.playouts import Random
from engine.bots.playouts.grid import three_by_three
from engine.rules.game import Game
from engine.rules.vanishing import MARKS_EACH

if TYPE_CHECKING:
    from engine.rules.game import Position


def winner(game: Game, position: "Position", random: Random) -> int | None:
    has_line, squares_left = three_by_three()
    mine, theirs, moves_made, *oldest_first = position
    for move in range(game.move_limit - moves_made):
        empty = squares_left[mine | theirs]
        cell = empty[int(random() * len(empty))]
        mine |= 1 << cell
        oldest_first.append(cell)
        if len(oldest_first) > 2 * MARKS_EACH:
            mine ^= 1 << oldest_first.pop(0)
        if has_line[mine]:
            return move % 2
        mine, theirs = theirs, mine
    return None
