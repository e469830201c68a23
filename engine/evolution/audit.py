"""The exact strength of one network."""

from dataclasses import dataclass

import numpy as np

from engine.evolution.arrays import Ints
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.positions import OPEN, POSITIONS
from engine.evolution.problem import Problem
from engine.learning.audit import SeatAudit
from engine.learning.policy import policy_of
from engine.players.network import CELLS, Network
from engine.rating.anchors import ANCHORS, anchored_rating
from engine.rules.game import Game
from engine.rules.match import Match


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


def losing_games(game: Game, table: Ints, seat: str) -> tuple[list[int] | None, list[list[int]]]:
    """The moves of a shortest game that it loses from `seat`, and all such games counted by the
    opponent's first square and its second."""
    found = SeatAudit(game, policy_of(table.tolist()), seat)

    def replied(match: Match) -> Match:
        return match.played(found.moves(match)[0]) if match.turn == seat else match

    counts = [[0] * CELLS for _first in range(CELLS)]
    start = replied(Match(game))
    for first in start.legal_moves():
        match = replied(start.played(first))
        for second in match.legal_moves():
            counts[first][second] = found.lines_from(match.played(second))
    loss = found.shortest_loss(Match(game))
    return list(loss.moves) if loss else None, counts
