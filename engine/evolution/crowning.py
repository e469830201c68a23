"""Which network is served as the champion."""

from functools import cache
from typing import Any

from engine.evolution.arrays import Floats, Ints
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


def gentlest_successor(
    games: Games, tricks: Tricks, size: int, chances: Floats, is_lenient: bool
) -> int | None:
    """The network that leaves a beginner the best `chances`, of those that are a step forward.

    Mending the latest trick comes first. Then come having no more losing lines, unless the run is
    lenient, and mending the older tricks.
    """
    lines = games.losing_lines().sum(axis=1).tolist()
    merits = list(zip(tricks.unmended.tolist(), tricks.working.tolist(), lines))

    def rank(index: int) -> tuple[float, ...]:
        unmended, working, count = merits[index]
        has_more = count > lines[-1] and not is_lenient
        return unmended, bool(tricks.mirrored[index]), has_more, working, -chances[index]

    return min((i for i in range(size) if merits[i] < merits[-1]), key=rank, default=None)


def easier_successor(tricks: Tricks, size: int, chances: Floats) -> int | None:
    """A network that mends as much as the champion, and leaves a beginner better `chances`."""
    ranks = list(zip(tricks.unmended, tricks.mirrored, tricks.working, -chances))
    better = [i for i in range(size) if ranks[i] < ranks[-1]]
    return min(better, key=ranks.__getitem__, default=None)
