"""Random games played to their end, with no position made for each move.

Only `random()` is drawn from, since Python keeps just its numbers the same from one version to the
next. Each function gives the winner's seat, 0 for the side that was to move or 1, or None.
"""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from engine.rules import DRAW, Game, other_side
from engine.rules.game import bits_of
from engine.rules.grid import Classic, FiveByFive, FourByFour, lines_on
from engine.rules.ultimate import ANY_BOARD, Ultimate, board_bits
from engine.rules.vanishing import MARKS_EACH, Vanishing

if TYPE_CHECKING:
    from engine.rules.game import Position

Random = Callable[[], float]


def playout(game: Game, position: "Position", random: Random) -> str:
    """X, O or draw, from a position in which the game is not yet over."""
    seat = _QUICK.get(type(game), _by_the_rules)(game, position, random)
    if seat is None:
        return DRAW
    return game.turn(position) if seat == 0 else other_side(game.turn(position))


def _by_the_rules(game: Game, position: "Position", random: Random) -> int | None:
    seat = 0
    while moves := game.legal_moves(position):
        position, seat = game.after(position, moves[int(random() * len(moves))]), 1 - seat
    return {1: seat, -1: 1 - seat, 0: None}[game.outcome(position) or 0]


@cache
def _lines_through(size: int, length: int) -> list[list[int]]:
    """For each cell, as bitboards."""
    lines = lines_on(size, length)
    return [[bits_of(line) for line in lines if cell in line] for cell in range(size * size)]


@cache
def _three_by_three() -> tuple[list[bool], list[tuple[int, ...]]]:
    """For each bitboard of nine squares: whether it has a line, and the squares that it leaves."""
    lines = [bits_of(line) for line in lines_on(3, 3)]
    has_line = [any(bits & line == line for line in lines) for bits in range(512)]
    return has_line, [tuple(n for n in range(9) if not bits >> n & 1) for bits in range(512)]


def _grid(game: Game, position: "Position", random: Random) -> int | None:
    lines_through = _lines_through(game.size, game.line)
    mine, theirs = position
    taken, seat = mine | theirs, 0
    empty = [cell for cell in range(len(lines_through)) if not taken >> cell & 1]
    while empty:
        cell = empty.pop(int(random() * len(empty)))
        mine |= 1 << cell
        for line in lines_through[cell]:
            if mine & line == line:
                return 1 - seat if game.misere else seat
        mine, theirs, seat = theirs, mine, 1 - seat
    return None


def _vanishing(game: Game, position: "Position", random: Random) -> int | None:
    has_line, squares_left = _three_by_three()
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


def _ultimate(game: Game, position: "Position", random: Random) -> int | None:
    has_line, squares_left = _three_by_three()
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


# By exact class, since one that inherits may have changed the rules.
_QUICK: dict[type[Game], Callable[[Game, "Position", Random], int | None]] = {
    Classic: _grid,
    FourByFour: _grid,
    FiveByFive: _grid,
    Vanishing: _vanishing,
    Ultimate: _ultimate,
}
