"""The moves of the position being searched, and the time allowed for them."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from engine.rules.game import Game, bits_of
from engine.rules.symmetry import symmetries, transform
from engine.search.alphabeta import Search, Thinking
from engine.search.tree import WIN_AT, Node, settled

if TYPE_CHECKING:
    from engine.rules.game import Position

Clock = Callable[[], float]
Work = Generator[None, None, None]

SECONDS_BETWEEN_YIELDS = 0.025
STOP = 0.95  # of the time limit; the rest is for the reply to reach the page
MAX_DEPTH = 100


@dataclass(eq=False)
class Move:
    cells: list[int]  # the same move, up to a symmetry of the position
    node: Node  # where it leads
    bonus: int  # decides between moves of about equal value
    value: int = 0
    exact: bool = False  # the value is proven, and so is the length of a win or loss

    def search(self, search: Search, depth: int, alpha: int, beta: int) -> Thinking:
        return -(yield from search.value(self.node, depth, -beta, -alpha))


class Timer:
    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._start = self._last_yield = clock()

    def used(self, share: float) -> bool:
        return self._clock() - self._start >= share * self._seconds

    def run(self, work: Work, share: float | None) -> Work:
        """Does `work` until it ends or `share` of the time has gone, letting the worker breathe."""
        for _ in work:
            if share is not None and self.used(share):
                work.close()
            elif self._clock() - self._last_yield >= SECONDS_BETWEEN_YIELDS:
                yield
                self._last_yield = self._clock()


@lru_cache(maxsize=2)
def search_for(game: Game) -> Search:
    """Kept between requests, so that each move builds on the work done for the last."""
    return Search(import_module("engine.search." + game.search_tree).tree_for(game))


def is_solved_outright(game: Game) -> bool:
    """Whether every position takes so little solving that the clock is never allowed to cut in."""
    return game.is_small or game.key in ("4x4", "4x4-line3", "5x5-line3")


def marks_on(position: "Position") -> int:
    return (position[0] | position[1]).bit_count()


def root_moves(game: Game, position: "Position", search: Search) -> list[Move]:
    legal = game.legal_moves(position)
    pattern = (position[0], position[1], bits_of(legal))
    turns = [
        turn
        for turn in symmetries(game.size)
        if all(transform(bits, turn) == bits for bits in pattern)
    ]
    moves = []
    for cell in legal:
        alike = sorted({turn[cell] for turn in turns})
        if cell == alike[0]:
            after = game.after(position, cell)
            outcome = game.outcome(after)
            end = WIN_AT[marks_on(after)]
            node = search.tree.node(after) if outcome is None else settled(outcome * end)
            moves.append(Move(alike, node, search.tree.appeal(position, cell)))
    return moves


def solve(search: Search, moves: list[Move]) -> Work:
    for move in moves:
        move.value = -(yield from search.exact_value(move.node))
        move.exact = True
