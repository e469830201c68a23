"""Games and squares, as a program names them."""

import operator
import reprlib
from collections.abc import Iterable, Set
from functools import cache
from typing import SupportsIndex

from engine.rules import Game, MalformedMove, UnknownGame, cell_name, game_from_key
from engine.rules.catalog import all_games
from engine.rules.match import Match
from engine.rules.records import read_record

# A name such as "b2", or a row and a column that count from 0.
Square = str | tuple[SupportsIndex, SupportsIndex] | list[int]


def game_named(key: str) -> Game:
    """In any letter case. Raises UnknownGame, which lists the keys."""
    try:
        return game_from_key(str(key).strip().lower())
    except UnknownGame:
        keys = ", ".join(game.key for game in all_games())
        raise UnknownGame(f"{reprlib.repr(key)} is not a game; the games are {keys}") from None


@cache
def names_of(game: Game) -> tuple[str, ...]:
    return tuple(cell_name(game, cell) for cell in range(game.size**2))


@cache
def _cells_by_name(game: Game) -> dict[str, int]:
    return {name: cell for cell, name in enumerate(names_of(game))}


def whole_number(value: object) -> int | None:
    """An int or one of numpy's. True and False are more likely a slip than a row."""
    try:
        return None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def cell_of(game: Game, square: object) -> int | None:
    """The cell that a name or a (row, column) stands for, or None for anything else."""
    if isinstance(square, str):
        cells = _cells_by_name(game)
        return cells[square] if square in cells else cells.get(square.strip().lower())
    if getattr(square, "shape", None) == (2,):  # as from numpy.argwhere
        square = tuple(square)  # type: ignore[arg-type]
    if not isinstance(square, tuple | list) or len(square) != 2:
        return None
    row, column = whole_number(square[0]), whole_number(square[1])
    if row is None or column is None or not (0 <= row < game.size and 0 <= column < game.size):
        return None
    return row * game.size + column


def not_a_square(game: Game, square: object) -> str:
    last = game.size - 1
    return (
        f"{reprlib.repr(square)} is not a square; they run from 'a1' to {names_of(game)[-1]!r}, "
        f"or as (row, column) from (0, 0) to ({last}, {last})"
    )


def match_after(game: Game, moves: str | Iterable[Square]) -> Match:
    """Raises a MoveError that names the first bad move."""
    if isinstance(moves, str):
        return read_record(game, moves)
    if isinstance(moves, Set) or not isinstance(moves, Iterable):
        shown = reprlib.repr(moves)
        raise TypeError(f"the moves must be text such as 'b2 a1', or squares in order, not {shown}")
    cells: list[int] = []
    for square in moves:
        cell = cell_of(game, square)
        if cell is None:
            Match(game, cells)  # an illegal move before this one is the first bad move
            raise MalformedMove(f"move {len(cells) + 1}: {not_a_square(game, square)}")
        cells.append(cell)
    return Match(game, cells)
