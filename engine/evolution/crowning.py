"""Which network is served as the champion."""

from functools import cache
from typing import Any

from engine.evolution.arrays import Ints
from engine.evolution.audit import audit
from engine.evolution.behaviour import behaviour, tables_of
from engine.evolution.gauntlet import Games
from engine.evolution.history import ChampionGenome
from engine.evolution.problem import Problem
from engine.evolution.tricks import Tricks
from engine.evolution.wiring import from_network
from engine.learning.audit import Audit
from engine.learning.policy import policy_of
from engine.players.audited import first_network


@cache
def first_champion(problem: Problem) -> ChampionGenome:
    """Generation 0 is the opponent that the page plays before any worker has started."""
    network = first_network(problem.game.key)
    return crowned(problem, 0, None, behaviour(from_network(network), network.activation))


def crowned(problem: Problem, generation: int, genome: Any, row: Ints) -> ChampionGenome:
    table = tables_of(row)
    milestones = tuple(Audit(problem.game, policy_of(table.tolist())).milestones())
    return ChampionGenome(generation, genome, row.copy(), audit(problem, table), milestones)


def best_successor(games: Games, tricks: Tricks, size: int) -> int | None:
    """The best network that improves on the served champion, which is last in `games`.

    It may have neither more losing lines nor a higher chance of losing, nor fall for an old trick.
    If level, it must beat a random mover more often.
    """
    merits = list(
        zip(
            games.losing_lines().sum(axis=1).tolist(),
            games.against_random(-1).sum(axis=1).round(9).tolist(),
            (-games.against_random(1).sum(axis=1)).round(9).tolist(),
        )
    )
    served = merits[-1]
    better = [i for i in range(size) if merits[i] < served and merits[i][1] <= served[1]]
    relapsed = tricks.relapsed
    return min((i for i in better if not relapsed[i]), key=merits.__getitem__, default=None)


def gentlest_successor(games: Games, tricks: Tricks, size: int) -> int | None:
    """The weakest network that is still a step forward, so that a beginner keeps a chance.

    Mending the latest trick comes first, then the older ones, then having fewer losing lines.
    """
    lines = games.losing_lines().sum(axis=1).tolist()
    merits = list(zip(tricks.unmended.tolist(), tricks.working.tolist(), lines))
    losses = (games.chances["blocker"] * games.problem.lost).sum(axis=(1, 2)).round(9).tolist()

    def rank(index: int) -> tuple[float, ...]:
        unmended, working, count = merits[index]
        return unmended, bool(tricks.mirrored[index]), count > lines[-1], working, -losses[index]

    return min((i for i in range(size) if merits[i] < merits[-1]), key=rank, default=None)
