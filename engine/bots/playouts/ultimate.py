"""Random games of Ultimate."""

from typing import TYPE_CHECKING

from engine.bots.playouts import Random
from engine.bots.playouts.grid import three_by_three
from engine.rules.game import Game
from engine.rules.ultimate import ANY_BOARD, board_bits

if TYPE_CHECKING:
    from engine.rules.game import Position


def winner(game: Game, position: "Position", random: Random) -> int | None:
    has_line, squares_left = three_by_three()
    mine = [board_bits(position[0], board) for board in range(9)]
    theirs = [board_bits(position[1], board) for board in range(9)]
    boards_won, closed, board = [position[2], position[3]], position[4], position[5]
    # Each small board's playable squares. A closed one has none.
    empty = [[] if closed >> n & 1 else [*squares_left[mine[n] | theirs[n]]] for n in range(9)]
    squares, seat = [] if board == ANY_BOARD else empty[board], 0
    while True:
        if squares:
            index = int(random() * len(squares))
        else:  # any board will do, and each of their squares is as likely as another
            total = sum(map(len, empty))
            if not total:
                return None
            board, index = 0, int(random() * total)
            while index >= len(empty[board]):
                board, index = board + 1, index - len(empty[board])
            squares = empty[board]
        square = squares.pop(index)
        mine[board] = marks = mine[board] | 1 << square
        if has_line[marks]:
            squares.clear()
            boards_won[seat] |= 1 << board
            if has_line[boards_won[seat]]:
                return seat
        board, squares = square, empty[square]
        mine, theirs, seat = theirs, mine, 1 - seat
