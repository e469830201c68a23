"""The exact strength of one network."""

from dataclasses import dataclass

import numpy as np

from engine.evolution.arrays import Ints
from engine.evolution.gauntlet import SEATS, play_gauntlet
from engine.evolution.positions import GAME, NUMBER, OPEN, POSITIONS
from engine.players.network import Network
from engine.rating.anchors import ANCHORS, anchored_rating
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


def audit(table: Ints) -> Audit:
    games = play_gauntlet(table[None], list(ANCHORS))
    rating = anchored_rating({name: float(games.score(name)[0]) for name in ANCHORS})
    return Audit(
        losing_lines=tuple(games.losing_lines()[0].tolist()),
        loss_chance=tuple(games.against_random(-1)[0].tolist()),
        win_chance=tuple(games.against_random(1)[0].tolist()),
        rating=round(rating),
    )


def table_of(network: Network) -> Ints:
    """A network's moves by the plain forward pass."""
    return np.array([network.move(position) for position in POSITIONS[:OPEN]], dtype=np.uint8)


def losing_line(table: Ints, seat: str) -> list[int] | None:
    """The moves, X's first, of a shortest game that the network loses from `seat`."""
    games: dict[tuple[int, ...], list[int]] = {GAME.start: []}
    while games:
        longer = {}
        for position, moves in games.items():
            if GAME.result(position) in SEATS and GAME.result(position) != seat:
                return moves
            cells = GAME.legal_moves(position)
            if cells and GAME.turn(position) == seat:
                image, symmetry = canonical(3, position)
                cells = [symmetry.index(int(table[NUMBER[image]]))]
            for cell in cells:
                longer[GAME.after(position, cell)] = [*moves, cell]
        games = longer
    return None
