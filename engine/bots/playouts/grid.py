"""Random games on a plain square board."""

from functools import cache
from typing import TYPE_CHECKING

from engine.bots.playouts import Random
from engine.rules.game import Game, bits_of
from engine.rules.grid import lines_on

if TYPE_CHECKING:
    from engine.rules.game import Position


@cache
def lines_through(size: int, length: int) -> list[list[int]]:
    """For each cell, as bitboards."""
    lines = lines_on(size, length)
    return [[bits_of(line) for line in lines if cell in line] for cell in range(size * size)]


@cache
def three_by_three() -> tuple[list[bool], list[tuple[int, ...]]]:
    """For each bitboard of nine squares: whether it has a line, and the squares that it leaves."""
    lines = [bits_of(line) for line in lines_on(3, 3)]
    has_line = [any(bits & line == line for line in lines) for bits in range(512)]
    return has_line, [tuple(n for n in range(9) if not bits >> n & 1) for bits in range(512)]


def winner(game: Game, position: "Position", random: Random) -> int | None:
    through = lines_through(game.size, game.line)
    mine, theirs = position
    taken, seat = mine | theirs, 0
    empty = [cell for cell in range(len(through)) if not taken >> cell & 1]
    while empty:
        cell = empty.pop(int(random() * len(empty)))
        mine |= 1 << cell
        for line in through[cell]:
            if mine & line == line:
                return 1 - seat if game.misere else seat
        mine, theirs, seat = theirs, mine, 1 - seat
    return None
