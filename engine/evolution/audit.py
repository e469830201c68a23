"""The exact strength of one network."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.evolution.arrays import Ints
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.positions import NUMBER, OPEN, POSITIONS
from engine.evolution.problem import SEATS, Problem
from engine.players.network import CELLS, Network
from engine.rating.anchors import ANCHORS, anchored_rating
from engine.rules.game import Game, other_side
from engine.rules.symmetry import canonical


@dataclass(frozen=True)
class Audit:
    """Pairs are as X and as O. A losing line is a whole game that the network loses."""

    losing_lines: tuple[int, int]
    loss_chance: tuple[float, float]  # against a uniformly random mover
    win_chance: tuple[float, float]
    rating: int

    @property
    def unbeatable(self) -> bool:
        return not any(self.losing_lines)


def audit(problem: Problem, table: Ints) -> Audit:
    anchors = ANCHORS[problem.game.key]
    games = play_gauntlet(problem, table[None], list(anchors))
    rating = anchored_rating({anchors[name]: float(games.score(name)[0]) for name in anchors})
    return Audit(
        losing_lines=tuple(games.losing_lines()[0].tolist()),
        loss_chance=tuple(games.against_random(-1)[0].tolist()),
        win_chance=tuple(games.against_random(1)[0].tolist()),
        rating=round(rating),
    )


def table_of(network: Network) -> Ints:
    """A network's moves by the plain forward pass."""
    return np.array([network.move(position) for position in POSITIONS[:OPEN]], dtype=np.uint8)


def losing_openings(game: Game, table: Ints, seat: str) -> list[list[int]]:
    """The losing lines from `seat`, counted by the opponent's first square and its second."""

    def reply(position: tuple[int, ...]) -> tuple[int, ...]:
        if game.result(position) or game.turn(position) != seat:
            return position
        return game.after(position, _move(table, position))

    @cache
    def lines(position: tuple[int, ...]) -> int:
        if game.result(position):
            return int(game.result(position) == other_side(seat))
        return sum(lines(reply(game.after(position, c))) for c in game.legal_moves(position))

    counts = [[0] * CELLS for _first in range(CELLS)]
    start = reply(game.start)
    for first in game.legal_moves(start):
        position = reply(game.after(start, first))
        for second in game.legal_moves(position):
            counts[first][second] = lines(reply(game.after(position, second)))
    return counts


def _move(table: Ints, position: tuple[int, ...]) -> int:
    number, symmetry = _turned(position)
    return symmetry.index(int(table[number]))


@cache
def _turned(position: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    image, symmetry = canonical(3, position)
    return NUMBER[image], symmetry


def losing_line(game: Game, table: Ints, seat: str) -> list[int] | None:
    """The moves, X's first, of a shortest game that the network loses from `seat`."""
    games: dict[tuple[int, ...], list[int]] = {game.start: []}
    while games:
        longer = {}
        for position, moves in games.items():
            if game.result(position) in SEATS and game.result(position) != seat:
                return moves
            cells = game.legal_moves(position)
            if cells and game.turn(position) == seat:
                cells = [_move(table, position)]
            for cell in cells:
                longer[game.after(position, cell)] = [*moves, cell]
        games = longer
    return None
