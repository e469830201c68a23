"""The moves of the position being searched, and the time allowed for them."""

from engine.rules.game import Game, bits_of
from engine.rules.symmetry import symmetries_of, transform
from engine.search.alphabeta import Search
from engine.search.tree import WIN_AT, settled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import TypeVar

    from engine.rules.game import Position
    from engine.search.alphabeta import Thinking
    from engine.search.tree import Node

    T = TypeVar("T")
    Clock = Callable[[], float]
    Work = Generator[None, None, None]

SECONDS_BETWEEN_YIELDS = 0.025
STOP = 0.95  # of the time limit; the rest is for the reply to reach the page
MAX_DEPTH = 100


class Move:
    def __init__(self, cells: "list[int]", node: "Node", bonus: int) -> None:
        self.cells = cells  # the same move, up to a symmetry of the position
        self.node = node  # where it leads
        self.bonus = bonus  # decides between moves of about equal value
        self.value = 0
        self.depth = 0  # of the last pass that valued every move, this move included
        self.exact = False  # the value is proven, and so is the length of a win or loss

    def search(self, search: Search, depth: int, alpha: int, beta: int) -> "Thinking":
        return -(yield from search.value(self.node, depth, -beta, -alpha))


class Timer:
    def __init__(self, clock: "Clock", seconds: float) -> None:
        self.clock, self._seconds = clock, seconds
        self._start = self._last_yield = clock()

    def used(self, share: float) -> bool:
        return self.clock() - self._start >= share * self._seconds

    def breathe(self) -> "Work":
        """Lets the worker, or the page, get on with other things if it is time to."""
        if self.clock() - self._last_yield >= SECONDS_BETWEEN_YIELDS:
            yield
            self._last_yield = self.clock()

    def run(self, work: "Work", share: "float | None") -> "Work":
        """Does `work` until it ends or `share` of the time has gone."""
        for _ in work:
            if share is not None and self.used(share):
                work.close()
            else:
                yield from self.breathe()


class Budget(Timer):
    """A limit on the positions searched, so that a slow device plays as a fast one does."""

    def __init__(self, clock: "Clock", search: Search, nodes: int) -> None:
        super().__init__(clock, 0)
        self._search, self._nodes = search, nodes

    def used(self, share: float) -> bool:
        return self._search.nodes >= share * self._nodes


def is_solved_outright(game: Game) -> bool:
    """Whether every position takes so little solving that the clock is never allowed to cut in."""
    return game.key in game.solved_keys


def distinct_moves(game: Game, position: "Position") -> "list[list[int]]":
    """The cells of each: those that a symmetry of the position makes the same."""
    legal = game.legal_moves(position)
    same, *turns = symmetries_of(game)
    leaving = [1 << cell for cell in game.lifetimes(position)]  # each at a time of its own
    for bits in [position[0], position[1], bits_of(legal)] + leaving:
        turns = [turn for turn in turns if transform(bits, turn) == bits]
    if not turns:
        return [[cell] for cell in legal]
    turns.append(same)
    alike = [sorted({turn[cell] for turn in turns}) for cell in legal]
    return [cells for cell, cells in zip(legal, alike) if cell == cells[0]]


def move_to(cells: "list[int]", game: Game, position: "Position", search: Search) -> Move:
    after = game.after(position, cells[0])
    outcome = game.outcome(after)
    end = WIN_AT[game.moves_made(after)]
    node = search.tree.node(after) if outcome is None else settled(outcome * end)
    return Move(cells, node, search.tree.appeal(position, cells[0]))


def root_moves(
    game: Game, position: "Position", search: Search, timer: Timer
) -> "Generator[None, None, list[Move]]":
    moves = []
    for cells in distinct_moves(game, position):
        moves.append(move_to(cells, game, position, search))
        yield from timer.breathe()
    return moves


def ranked(moves: "list[T]", merit: "Callable[[T], int]") -> "list[T]":
    """Highest first. Equals keep their order, which MicroPython's sort does not promise."""
    return [moves[at] for _, at in sorted([(-merit(move), at) for at, move in enumerate(moves)])]


def solve(search: Search, moves: "list[Move]") -> "Work":
    for move in moves:
        move.value = -(yield from search.exact_value(move.node))
        move.exact = True
