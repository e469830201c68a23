"""A ghost is a game that a person won, as one more opponent for the gauntlet.

It plays the winner's move wherever it knows the position, and wins or blocks elsewhere. So a
network gains nothing by changing its last move in a lost game: the ghost wins just the same.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.evolution.arrays import Flags, Floats, Ints
from engine.evolution.positions import CHILD, NUMBER, OPEN
from engine.evolution.problem import SEATS, Problem
from engine.players.network import CELLS
from engine.rules.match import Match
from engine.rules.symmetry import canonical, symmetries

_HABIT = 0.5  # how often it repeats the winner's square in a position that it does not know


@dataclass(frozen=True, eq=False)
class Ghost:
    seat: int  # the network's: 0 for X
    policy: Floats  # its chance of each move, by position and cell


@lru_cache(maxsize=32)
def ghost_of(problem: Problem, moves: tuple[int, ...]) -> Ghost:
    """Raises ValueError unless the moves are a whole game that somebody won."""
    game, won = problem.game, Match(problem.game, moves)
    if won.result not in SEATS:
        raise ValueError("nobody won that game")
    sensible = problem.policies["blocker"]
    policy = sensible.copy()
    positions = {game.start}  # where the winner's squares so far can lead, whatever the replies
    for count, cell in enumerate(moves):
        if won.first(count).turn != won.result:
            positions = {game.after(p, reply) for p in positions for reply in game.legal_moves(p)}
            continue
        positions = {position for position in positions if cell in game.legal_moves(position)}
        habits = [(p, _HABIT) for p in sorted(positions) if cell in game.sensible_moves(p)]
        for position, habit in [*habits, (won.first(count).position, 1)]:
            image, symmetry = canonical(symmetries(3), position)
            policy[NUMBER[image]] = (1 - habit) * sensible[NUMBER[image]]
            policy[NUMBER[image], symmetry[cell]] += habit
        positions = {game.after(position, cell) for position in positions}
    return Ghost(1 - SEATS.index(won.result), policy)


def mirrors(problem: Problem, tables: Ints, moves: Sequence[int]) -> Flags:
    """Which networks first leave a game by a move that only mirrors the loser's.

    To a ghost that is the same game, but a person finds themselves in a new one.
    """
    won = Match(problem.game, moves)
    follows, mirrored = np.ones(len(tables), dtype=bool), np.zeros(len(tables), dtype=bool)
    for count in range(won.result == "X", len(moves), 2):
        image, symmetry = canonical(symmetries(3), won.first(count).position)
        children, played, cells = (
            CHILD[NUMBER[image]],
            symmetry[moves[count]],
            tables[:, NUMBER[image]],
        )
        mirrored |= follows & (cells != played) & (children[cells] == children[played])
        follows &= cells == played
    return mirrored


def loss_chances(problem: Problem, tables: Ints, ghosts: Sequence[Ghost]) -> Floats:
    """Each network's exact chance of losing, by ghost and network."""
    losses = np.zeros((len(ghosts), len(tables)))
    for seat in {ghost.seat for ghost in ghosts}:
        rows = [row for row, ghost in enumerate(ghosts) if ghost.seat == seat]
        losses[rows] = _follow(problem, tables, np.array([ghosts[r].policy for r in rows]), seat)
    return losses


def _follow(problem: Problem, tables: Ints, policies: Floats, seat: int) -> Floats:
    """Unlike the fixed opponents a ghost has few lines, so only those are followed."""
    size, count = len(tables), len(tables) * len(policies)
    pairing, position, chance = np.arange(count), np.zeros(count, dtype=np.intp), np.ones(count)
    losses = np.zeros(count)
    for stones in range(CELLS):
        if stones % 2 == seat:
            position = CHILD[position, tables[pairing % size, position]]
        else:
            choices = policies[pairing // size, position]
            line, cell = choices.nonzero()
            pairing, position = pairing[line], CHILD[position[line], cell]
            chance = chance[line] * choices[line, cell]
        over = position >= OPEN
        lost = problem.lost[seat, position[over] - OPEN]
        losses += np.bincount(pairing[over], chance[over] * lost, count)
        pairing, position, chance = pairing[~over], position[~over], chance[~over]
    return losses.reshape(len(policies), size)
